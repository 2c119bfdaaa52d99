import gc
import multiprocessing
import pickle
import resource
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

from kanaseg import Segmenter

TEXTS = ["あさごはんをたべる", "ここではきものをぬぐ", "もふりんがべんきょする", "きのうかわでかめをみた。"] * 25


def test_threads_share_one_segmenter():
    segmenter = Segmenter(words=["もふりん"])
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(segmenter.analyze, TEXTS * 8)) == list(map(segmenter.analyze, TEXTS)) * 8


def test_a_segmenter_and_its_tokens_pickle():
    segmenter = Segmenter(method="lattice", words=["もふりん"], spelling=False)
    tokens = segmenter.analyze(TEXTS[2])
    assert pickle.loads(pickle.dumps(segmenter)).analyze(TEXTS[2]) == pickle.loads(pickle.dumps(tokens)) == tokens


def test_spawned_processes_get_the_same_results():
    segmenter = Segmenter(words=["もふりん"])
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(segmenter.analyze, TEXTS[:10]) == list(map(segmenter.analyze, TEXTS[:10]))


def test_segmenters_share_their_model_and_leave_nothing_behind():
    assert Segmenter().analyser.lattice is Segmenter().analyser.lattice
    tracemalloc.start()
    for _ in range(1000):
        Segmenter().segment("ねこ")
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000


def test_mecab_s_lattices_are_freed():
    segmenter, faults = Segmenter(), resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(5000):
        segmenter.segment("ねこがいる")
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - faults < 10_000  # a leaked one takes 15 new pages
