from hypothesis import given
from hypothesis import strategies as st

from kanaseg.dictionary.sorted_text import SortedText, pack

KEYS = st.text("あい𠮷a", min_size=1, max_size=3)


@given(st.lists(st.tuples(KEYS, st.text("あx", max_size=3))), KEYS, st.integers(1, 40))
def test_it_finds_what_a_plain_search_finds(rows, key, block_size):
    table = SortedText(pack(rows, block_size))
    assert table.rows(key) == [[value] for own, value in rows if own == key]
    assert table.has_prefix(key) == any(own.startswith(key) for own, _ in rows)
