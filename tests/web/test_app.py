import asyncio
import io
import re
import time
import zipfile
from http.client import HTTPConnection
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import ClientDisconnect

from kanaseg.grammar import conjugation
from kanaseg.web import app, turns


def review(client, text, **fields):
    (piece,) = client.post("api/review", data={"text": text, **fields}).raise_for_status().json()
    return piece


def test_a_review_counts_as_javascript_does(client):
    found = review(client, "🐈 べんきょしました。")
    assert [(m["start"], m["end"], m["replacements"][0]) for m in found["mistakes"]] == [(3, 7, "べんきょう")]
    assert [(w["start"], w["end"], w["reading"][:5]) for w in found["words"]] == [(3, 11, "べんきょう")]


def test_a_server_for_hints_never_gives_the_answer(serving):
    text = "べんきょします。やまがすきです。"
    with serving("--hints") as address, httpx.Client(base_url=address, trust_env=False, timeout=120) as client:
        answers = [client.post("api/review", data={"text": text, "view": view}).text for view in ("kanji", "romaji")]
        answers.append(client.post("v2/check", data={"text": text}).text)
        answers.append(client.post("api/report", files={"files": ("a.txt", text.encode())}).text)
    assert "山が好きです" in answers[0]
    assert all("missing long vowel" in answer and not re.search("べんきょう|勉強|benkyō", answer) for answer in answers)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "school.example"}, 400),
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Origin": "https://school.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "moz-extension://4f2a"}, 200),
    ],
)
def test_only_the_page_and_add_ons_are_answered(client, headers, status):
    answer = client.post("v2/check", data={"text": "ねこ"}, headers=headers)
    assert answer.status_code == status
    assert answer.headers.get("access-control-allow-origin") == (headers.get("Origin") if status == 200 else None)


@pytest.mark.parametrize("path", ["/api/review", "/api/report", "/v2/check"])
def test_a_large_request_is_refused_before_it_is_sent(client, path):
    connection = HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)
    connection.request("POST", path, headers={"Content-Length": "20000001"})
    assert connection.getresponse().status == 413
    connection.close()


def test_too_much_text_is_refused_however_it_comes(client):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(20_000_001))
    answers = [
        client.post("v2/check", data={"text": "あ" * 333_334}),
        client.post("api/review", content=iter([b"text=", *[b"a" * 100_000] * 11])),
        client.post("api/report", files=[("files", (name, b"a" * 600_000)) for name in "ab"]),
        client.post("api/report", files={"files": ("a.docx", packed.getvalue())}),
    ]
    assert [answer.status_code for answer in answers] == [413] * 4


@pytest.mark.parametrize("body", ["", "text=%ff", "text=a&language=fr", "text=a&view=x", "text=a&view=kanji&grade=99"])
def test_a_bad_request_gets_one_line(client, body):
    answer = client.post("api/review", content=body)
    assert answer.status_code == 400 and len(answer.text.splitlines()) == 1


def test_bad_files_do_not_lose_the_rest(client):
    files = {
        "b.txt": "ねこ\r\nいぬ".encode("utf-8-sig"),
        "c.docx": b"PK",
        "d.txt": "ねこ".encode("cp932"),
        ".x": b"\xff",
    }
    page = client.post("api/report", files=[("files", item) for item in files.items()]).text
    assert re.findall("<h1>(.*)</h1>", page) == ["Class report", "b"]
    assert "c.docx is damaged" in page and "d.txt is not in utf-8" in page and ".x " not in page


@pytest.mark.parametrize("long", ["ながい。" * 2000, "ながい" * 2000], ids=["sentences", "one"])
def test_long_texts_do_not_hold_up_a_short_one(long):
    async def connected():
        return False

    async def ask(text):
        await shared.each_piece(SimpleNamespace(is_disconnected=connected), text, work)
        done.append(text)
        answered.set()

    def work(piece):
        if len(piece) == len(long):  # it cannot be divided, and takes longer than the short one will wait
            assert answered.wait(60)

    async def ask_all():
        await asyncio.gather(*map(ask, [long] * 4 + ["ねこ"]))

    shared, done, answered = turns.Turns(), [], Event()
    asyncio.run(ask_all())
    assert done == ["ねこ"] + [long] * 4


def test_the_rest_of_a_long_text_waits_while_a_short_one_is_worked_on():
    async def connected():
        return False

    async def ask_both():
        request = SimpleNamespace(is_disconnected=connected)
        await asyncio.gather(*(shared.each_piece(request, text, work) for text in ("ねこ", "ながい。" * 2000)))

    def work(piece):
        time.sleep(0.3 * (piece == "ねこ"))
        done.append(piece)

    shared, done = turns.Turns(), []
    asyncio.run(ask_both())
    assert len(done) == 17 and done.index("ねこ") <= 4


def test_work_stops_when_the_client_leaves():
    async def has_left():
        return len(done) == 2

    done = []
    with pytest.raises(ClientDisconnect):
        asyncio.run(turns.Turns().each_piece(SimpleNamespace(is_disconnected=has_left), "ながい。" * 2000, done.append))
    assert len(done) == 2


@given(st.lists(st.sampled_from(["あ" * 300, "。", "\n", " "]), max_size=12).map("".join))
def test_pieces_add_up_and_divide_no_word(text):
    pieces = list(turns.pieces(text))
    assert "".join(pieces) == text
    assert not any(piece.endswith(("あ", "あ\n")) for piece in pieces[:-1])


def test_a_port_in_use_gets_one_line(command, client):
    error = command("kanaseg-serve", "--port", client.base_url.port, ok=False).stderr
    assert error.count("\n") == 1 and f"port {client.base_url.port}: Address already in use" in error


def test_the_page_has_a_japanese_name_for_every_form():
    labels = Path(app.__file__).with_name("static").joinpath("labels.js").read_text("utf-8")
    names = {*conjugation._ENDINGS, *conjugation._AFTER_TE.values(), *conjugation._BY_FORM.values()}
    assert names <= set(re.findall('"(.*)": "', labels))
