from hypothesis import given, settings
from hypothesis import strategies as st

from kanaseg.grammar.pos import UNIVERSAL, provisional_pos
from kanaseg.tokens import Token
from kanaseg.ud.labels import PIECE, Arc, Node, embed, restore

NOUN, SURU = "名詞-普通名詞-一般", "名詞-普通名詞-サ変可能"


def token(surface, start, tag=NOUN, pos="NOUN"):
    return Token(surface, start, start + len(surface), tag, "", surface, surface, surface, surface, surface, pos)


TREE = [
    Node(token("ねこ", 0), 4, "nsubj"),
    Node(token("たま", 2, pos="PROPN"), 1, "appos"),
    Node(token("さんぽ", 4, SURU), 4, "obj"),
    Node(token("かいし", 7, SURU, "VERB"), 0, "root"),
]


def test_the_longest_prefix_of_a_tag_gives_its_provisional_pos():
    tags = [SURU, "名詞-固有名詞-人名-姓", "助詞-接続助詞", "助詞-格助詞", "", "NN"]
    assert list(map(provisional_pos, tags)) == ["NOUN", "PROPN", "SCONJ", "ADP", "X", "X"]


def test_pos_is_embedded_where_it_is_open_or_wrong_and_at_the_root():
    assert embed(TREE) == [(3, "nsubj"), (0, "appos_as_PROPN"), (3, "obj_as_NOUN"), (4, "root_as_VERB")]
    assert restore([node.token._replace(pos="X") for node in TREE], embed(TREE)) == TREE


def test_without_embedding_the_table_decides():
    tree = restore([node.token for node in TREE], embed(TREE, with_pos=False))
    assert [(node.token.pos, *node[1:]) for node in tree] == [("NOUN", *node[1:]) for node in TREE]


def test_pieces_are_merged_and_keep_their_corrections():
    misspelt = token("としよ", 0)._replace(suggestion="としょ", mistake="small", kanji="図書", confidence=0.5)
    tokens = [misspelt, token("かん", 3)._replace(lemma="館"), token("だ", 5, "助動詞")]
    assert embed([Node(misspelt, 2, PIECE), Node(tokens[1], 0, "root")])[0] == (1, "as_NOUN")
    word, copula = restore(tokens, [Arc(1, "as_PROPN"), Arc(3, "root_as_NOUN"), Arc(1, "cop")])
    assert word.token[:3] == ("としよかん", 0, 5)
    assert (word.token.pos, word.token.lemma, word.token.suggestion) == ("PROPN", "図書館", "としょかん")
    assert (word.token.confidence, word.head, copula.head) == (0.5, 0, 1)


def test_pieces_are_not_merged_across_a_space():
    tree = restore([token("あ", 0), token("い", 2)], [Arc(1, "as_NOUN"), Arc(2, "root_as_NOUN")])
    assert [node[1:] for node in tree] == [(2, "dep"), (0, "root")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.data(), st.integers(1, 8))
def test_any_arcs_without_a_cycle_give_one_clean_tree(data, size):
    order = data.draw(st.permutations(range(size)))
    heads = {i: data.draw(st.sampled_from([*order[: at + 1], size])) for at, i in enumerate(order)}
    labels = st.sampled_from(["ROOT", "root_as_VERB", "root_as_", "as_NOUN", "as_", "case", "obl_as_ADV"])
    tree = restore([token("あ", i) for i in range(size)], [Arc(heads[i], data.draw(labels)) for i in range(size)])
    assert "".join(node.token.surface for node in tree) == "あ" * size
    assert [node.dep for node in tree if not node.head] == ["root"]
    assert all(node.dep in ("case", "obl", "dep") for node in tree if node.head)
    for node in tree:
        assert node.token.pos in UNIVERSAL
        for _ in tree:
            node = tree[node.head - 1] if node.head else node
        assert node.dep == "root"
