import pytest

from kanaseg import Segmenter
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.rerank.paper import PaperReranker
from kanaseg.search.chunks import widened
from kanaseg.search.paths import words_of

TEXT = "きのうはともだちとえいがをみにいきました"


def ranked(margin, extra_words):
    segmenter = Segmenter(spelling=False)
    model, search = Model(segmenter.model), segmenter.analyser.search
    model.settings = model.settings._replace(
        paper=model.settings.paper._replace(margin=margin), extra_words=extra_words
    )
    [sentence] = search.sentences(TEXT)
    chunk = widened(sentence.chunks[0], 32, search.lattice, None)
    reranker = PaperReranker(model, "word", backward=False)
    return chunk, reranker.weighed(chunk), reranker.rank([sentence.with_chunks([chunk])], False)[chunk], model


def test_a_paths_cost_is_its_mean_log_probability_per_word():
    chunk, weighed, after, model = ranked(1e9, 256)
    assert weighed == chunk.paths
    size = len(words_of(chunk.paths[0].steps)) + 1
    for path in after.paths:
        [(forward, _)] = model.network("word").scores([[0, *(step.symbol for step in path.steps), 0]])
        mean = (forward + sum(step.share for step in path.steps)) / (len(words_of(path.steps)) + 1)
        assert path.cost == pytest.approx(-NAT * size * mean)


@pytest.mark.parametrize("margin", [0, 2, 1e9])
def test_only_a_path_within_the_limits_can_win_and_none_is_lost(margin):
    chunk, weighed, after, _ = ranked(margin, 0)
    best = chunk.paths[0]
    assert len(weighed) < len(chunk.paths) == len(after.paths)
    assert all(path.cost <= best.cost + NAT * margin for path in weighed)
    assert all(len(words_of(path.steps)) <= len(words_of(best.steps)) for path in weighed)
    assert after.paths[0].steps in [path.steps for path in weighed]
