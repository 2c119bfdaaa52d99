import json

import language_tool_python
import pytest

TEXT = "🐈 わたしわがくせいです。\nまいにちべんきょします。"


def underlined(source, answer):
    data = source.encode("utf-16-le")
    return [
        data[2 * m["offset"] : 2 * (m["offset"] + m["length"])].decode("utf-16-le") for m in answer.json()["matches"]
    ]


def test_a_real_client(address, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with language_tool_python.LanguageTool("ja-JP", remote_server=address) as tool:
        assert [(match.rule_id, TEXT[match.offset :][: match.error_length]) for match in tool.check(TEXT)] == [
            ("PARTICLE", "わ"),
            ("LONG_VOWEL_DROPPED", "べんきょ"),
        ]
        assert tool.correct(TEXT) == "🐈 わたしはがくせいです。\nまいにちべんきょうします。"
        tool.disabled_rules.add("PARTICLE")
        assert [match.category for match in tool.check(TEXT)] == ["SPELLING"]


def test_a_query_and_a_form_as_curl_sends_it(client):
    assert underlined(TEXT, client.get("v2/check", params={"text": TEXT, "language": "auto"})) == ["わ", "べんきょ"]
    answer = client.post("v2/check", content=f"text={TEXT}&enabledOnly=true&enabledCategories=GRAMMAR")
    assert underlined(TEXT, answer) == ["わ"]
    assert answer.json()["matches"][0]["sentence"] == "🐈 わたしわがくせいです。"


def test_offsets_hold_from_piece_to_piece(client):
    assert underlined(TEXT * 40, client.post("v2/check", data={"text": TEXT * 40})) == ["わ", "べんきょ"] * 40


def test_offsets_count_the_markup_which_no_replacement_destroys(client):
    parts = [
        {"markup": "<p title='🐈'>", "interpretAs": "\n\n"},
        {"text": "わたし"},
        {"markup": "<b>"},
        {"text": "わ"},
        {"markup": "</b>"},
        {"text": "がくせいです。まいにちべん"},
        {"markup": "<i>"},
        {"text": "きょします。"},
    ]
    answer = client.post("v2/check", data={"data": json.dumps({"annotation": parts}), "language": "ja"})
    assert underlined("".join(part.get("text") or part["markup"] for part in parts), answer) == ["わ", "べん<i>きょ"]
    assert [match["replacements"][:1] for match in answer.json()["matches"]] == [[{"value": "は"}], []]


def test_data_may_hold_plain_text(client):
    assert underlined(TEXT, client.post("v2/check", data={"data": json.dumps({"text": TEXT})})) == ["わ", "べんきょ"]


@pytest.mark.parametrize("data", ["{", "[]", '{"annotation": [{"text": 1}]}', '{"annotation": [{}]}', "[" * 9999])
def test_bad_data(client, data):
    assert client.post("v2/check", data={"data": data}).status_code == 400


def test_other_languages_are_refused(client):
    answer = client.post("v2/check", data={"text": "Hello", "language": "en-US"})
    assert answer.status_code == 400 and "only Japanese" in answer.text
