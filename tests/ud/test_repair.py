from hypothesis import given, settings
from hypothesis import strategies as st

from kanaseg.tokens import Token
from kanaseg.ud.labels import Node
from kanaseg.ud.repair import repaired

FUNCTIONAL = {"aux", "case", "cc", "cop", "fixed", "mark", "punct"}


def tree(text):
    rows = [word.split("/") for word in text.split()]
    return [Node(Token("あ", 0, 1, *[""] * 7, pos), int(head), dep) for pos, head, dep in rows]


def test_a_sound_tree_is_left_alone():
    sound = tree("NOUN/3/nsubj ADP/1/case VERB/0/root SCONJ/3/mark VERB/4/fixed AUX/3/aux PUNCT/3/punct")
    assert repaired(sound) == sound
    sound = tree("CCONJ/4/cc ADP/1/fixed PUNCT/1/punct VERB/0/root")
    assert repaired(sound) == sound


def test_a_verb_is_no_punctuation_and_nothing_hangs_from_a_comma():
    broken = tree("NOUN/2/obj VERB/5/punct NOUN/4/obl PUNCT/5/punct VERB/0/root")
    assert repaired(broken) == tree("NOUN/2/obj VERB/5/dep NOUN/5/obl PUNCT/5/punct VERB/0/root")


def test_punctuation_is_the_root_only_when_it_is_all_there_is():
    assert repaired(tree("NOUN/3/nsubj ADP/3/case PUNCT/0/root")) == tree("NOUN/0/root ADP/1/case PUNCT/1/punct")
    assert repaired(tree("PUNCT/0/root PUNCT/1/dep")) == tree("PUNCT/0/root PUNCT/1/punct")


@settings(max_examples=400)
@given(st.data(), st.integers(1, 7))
def test_any_tree_comes_to_obey_the_rules(data, size):
    order = data.draw(st.permutations(range(1, size + 1)))
    heads = {word: data.draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    pos, dep = st.sampled_from(["VERB", "PROPN", "ADP", "AUX", "PUNCT"]), st.sampled_from([*sorted(FUNCTIONAL), "obj"])
    rows = [f"{data.draw(pos)}/{head}/{data.draw(dep) if head else 'root'}" for _, head in sorted(heads.items())]
    found = repaired(tree(" ".join(rows)))
    assert [node.dep for node in found if not node.head] == ["root"]
    for number, node in enumerate(found, 1):
        if node.head:
            assert (node.dep == "punct") == (node.token.pos == "PUNCT")
            assert node.token.pos == "AUX" or node.dep not in ("aux", "cop")
            if node.dep == "fixed":
                assert {(word.head, word.dep) for word in found[node.head : number]} == {(node.head, "fixed")}
            elif (node.dep, found[node.head - 1].dep) != ("punct", "cc"):
                assert found[node.head - 1].dep not in FUNCTIONAL
        for _ in found:
            node = found[node.head - 1] if node.head else node
        assert node.dep == "root"
    assert repaired(found) == found
