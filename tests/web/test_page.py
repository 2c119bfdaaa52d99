"""The live page, in the Chromium that is on PATH."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[f"--{flag}" for flag in OFFLINE.split()])


@pytest.fixture
def page(browser, address):
    """The page, which may neither fail nor load anything from elsewhere."""
    with browser.new_context(locale="en-GB") as context:
        tab, trouble = context.new_page(), []
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
        tab.goto(address, wait_until="networkidle")
        yield tab
        assert not trouble


def click_on(page, mark):
    """The textarea lies over the marks, and takes the click."""
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)


def test_a_mistake_is_explained_corrected_and_brought_back(page):
    text = page.get_by_label("Write here")
    text.fill("🐈<b>まいにちべんきょします。")
    expect(page.locator("mark")).to_have_text(["べんきょ"])
    click_on(page, page.locator("mark"))
    expect(page.locator("#card .message")).to_contain_text("long vowel")
    page.get_by_role("button", name="べんきょう").click()
    expect(text).to_have_value("🐈<b>まいにちべんきょうします。")
    expect(page.locator("#count")).to_contain_text("No mistakes")
    page.get_by_role("button", name="Undo").click()
    expect(text).to_have_value("🐈<b>まいにちべんきょします。")
    expect(page.locator("mark")).to_have_text(["べんきょ"])


def test_the_keyboard_alone_will_do(page):
    page.keyboard.insert_text("わたしわがくせいです。")
    expect(page.locator("mark")).to_have_text(["わ"])
    for key in "Tab", "Enter", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#text")).to_have_value("わたしはがくせいです。")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#text")).to_have_value("わたしわがくせいです。")


def test_composing_is_left_in_peace(page):
    page.keyboard.insert_text("わたしわがくせいです。")
    expect(page.locator("mark")).to_have_text(["わ"])
    page.keyboard.press("Home")
    page.clock.install()
    sent, ime = [], page.context.new_cdp_session(page)
    page.on("request", lambda request: sent.append(request))
    ime.send("Input.imeSetComposition", {"text": "はい", "selectionStart": 2, "selectionEnd": 2})
    page.clock.run_for(5000)
    expect(page.locator("mark")).to_have_text(["わ"])
    assert not sent
    with page.expect_response("**/api/review"):
        ime.send("Input.insertText", {"text": "はい、"})
    page.keyboard.insert_text("あの、")
    expect(page.locator("#text")).to_have_value("はい、あの、わたしわがくせいです。")


def test_hints_in_easy_japanese(page):
    page.get_by_label("にほんご").check()
    page.locator("#pupil").get_by_label("ヒントだけ").check()
    page.get_by_label("ここに かいてね").fill("べんきょします。")
    page.locator("#mistakes button").click()
    expect(page.locator("#card")).to_contain_text("のばす おとが ない")
    assert "べんきょう" not in page.content() and "勉強" not in page.content()


def test_a_word_is_looked_up_and_the_text_is_viewed_on_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.fill("#text", "山でみずをのまなかった")
    expect(page.locator("#view")).to_have_text("山で みずを のまなかった")
    page.keyboard.press("ArrowLeft")
    for part in "飲む", "のむ", "N5", "negative", "past", "drink":
        expect(page.locator("#card")).to_contain_text(part)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.keyboard.press("Escape")
    for view, shown in ("Furigana", "山やまでみずを"), ("Romaji", "yama de mizu o"), ("Kanji", "山で水を飲まなかった"):
        page.get_by_label(view, exact=True).check()
        expect(page.locator("#view")).to_contain_text(shown)
    page.select_option("#grade", "1")
    expect(page.locator("#view")).to_have_text("山で水をのまなかった")


def test_the_class_report_is_shown_printed_and_saved(page):
    files = {"<img src=x>.txt": "わたしわがくせいです。".encode(), "Ben.txt": "ねこ".encode(), "me.jpg": b"\xff\xd8\0"}
    page.set_input_files("#files", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    expect(page.locator("#report h1")).to_have_text(["Class report", "<img src=x>", "Ben"])
    expect(page.locator("#report .unread")).to_contain_text("me.jpg is not text")
    assert page.pdf().count(b"/Type /Page\n") == 3
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert "<h1>Ben</h1>" in download.value.path().read_text("utf-8")


def test_files_can_be_dropped_anywhere(page):
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['ねこ'], 'Cho.txt')); return d }"
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": dropped})
    expect(page.locator("#report h1")).to_have_text(["Class report", "Cho"])
