from collections import Counter

from kanaseg import memo


def test_it_keeps_what_is_in_use_and_forgets_the_rest(monkeypatch):
    monkeypatch.setattr(memo, "_LIMIT", 10)
    calls = Counter()
    doubled = memo.Memo(lambda number: calls.update([number]) or 2 * number)
    for number in [*range(1, 100), 1]:
        assert (doubled[0], doubled[number]) == (0, 2 * number)
    assert (calls[0], calls[1]) == (1, 2)
    assert len(doubled) <= 10
