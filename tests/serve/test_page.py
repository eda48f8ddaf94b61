"""The server's page in a browser."""

import threading

import pytest

import moodring
from moodring.serve import answers
from moodring.serve.settings import Settings

TEXT = "🎉🎉 <img src=x onerror=alert(1)> I love this, it is wonderful"
DROP = """([files, isFolder]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of Object.entries(files)) dataTransfer.items.add(new File([content], name));
  DataTransferItem.prototype.webkitGetAsEntry = () => ({ isDirectory: isFolder }); // no script can drag one
  const drop = new Event("drop", { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(drop, { dataTransfer }));
}"""
QUESTION = "What should we do better,\nin your own words? " + "Please be frank. " * 5
SURVEY = (
    f'id,What did you like?,"{QUESTION}"\n' + "1,what a lovely day it was,this is so very <b>bad</b>\n" * 9
)


def drop(tab, files, is_folder=False):
    tab.evaluate(DROP, [files, is_folder])


def said(tab, selector, words=""):
    found = tab.locator(f"{selector}:not(:empty)", has_text=words).first
    found.wait_for(state="attached")
    return found.text_content()


def is_in_view(tab, selector):
    box = tab.locator(selector).bounding_box()
    return 0 <= box["y"] <= tab.viewport_size["height"] - box["height"]


def test_typing_shows_each_answer_and_the_words_behind_it(tab, server):
    tab.goto(server.url)
    tab.keyboard.insert_text(TEXT)  # the box has the focus already
    tab.wait_for_selector("#answers section")
    for task, answer in moodring.load().predict_one(TEXT).items():
        assert tab.text_content(f"[data-task={task}] .verdict") == answer.label
    assert "read as English. The marked words" in tab.text_content("#legend")
    words = tab.locator("[data-task=sentiment] .words")
    assert words.text_content() == TEXT
    assert moodring.load().explain(TEXT).spans[0].text in words.locator("mark").all_text_contents()
    assert tab.locator("img").count() == 0
    assert all(url.startswith(server.url) for url in tab.requested)
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    tab.locator("#message").evaluate("(box) => (box.value = 'so good '.repeat(3750))")
    tab.keyboard.insert_text("!")
    assert "up to 20,000 characters, and this has 30,001" in said(tab, "#status")
    for text, words in (("καλημέρα σε όλους", "not English"), ("\u200b", "nothing here to read")):
        tab.fill("#message", text)
        said(tab, "#status", words)
        assert tab.locator("#answers section").count() == 0


@pytest.mark.parametrize("family", ["fast", "careful"])
def test_harm_and_a_language_task_are_shown(tab, server_of, moderator, family):
    scorer = type(moderator.scorer)([*moderator.scorer.labels, "en", "de"])
    scorer.family, language = family, moodring.Task("language", ("en", "de"), default=False)
    tab.goto(server_of(moodring.Model(scorer, [*moderator.tasks.values(), language])).url)
    tab.fill("#message", "de threat")
    assert said(tab, "[data-task=harm] mark") == "threat"
    assert tab.locator(".verdict").all_text_contents() == ["none", "threat", "German"]


def test_stalled_server_shows_waiting_and_not_the_old_answer(tab, server, monkeypatch):
    tab.goto(server.url)
    tab.fill("#message", "I love this")
    said(tab, ".verdict", "positive")
    released, explanation = threading.Event(), answers.explanation
    monkeypatch.setattr(answers, "explanation", lambda *given: released.wait(60) and explanation(*given))
    tab.fill("#message", "I hate this")
    said(tab, "#waiting")
    assert tab.locator(".verdict").count() == 0 and not tab.text_content("#spoken")
    released.set()
    said(tab, ".verdict", "negative")
    assert not tab.text_content("#waiting")


def test_page_recovers_when_the_server_is_back_with_another_model(tab, serving, moderator):
    with serving(Settings()) as first:
        tab.goto(first.url)
    tab.fill("#message", "threat")
    said(tab, "#message-error", "cannot be reached")
    with serving(Settings(), moderator, first.port):
        said(tab, "[data-task=harm] .verdict", "threat")
        assert not tab.text_content("#message-error")


def test_column_is_picked_from_a_list_and_bad_rows_can_be_left_out(tab, server):
    tab.goto(server.url)
    drop(tab, {"опрос.csv": SURVEY + "2,one cell,too,many here\n"})
    assert is_in_view(tab, "#progress")
    for _ in range(2):  # in whichever order the reader meets the two
        error = said(tab, "#file-error")
        assert "--" not in error and is_in_view(tab, "#file-error")
        if "“Column of messages”" in error:
            tab.select_option("[name=column]", index=3)
        else:
            tab.get_by_label("Leave out bad rows").check()
        tab.click("#options button")
    assert "опрос.csv is ready" in said(tab, "#progress", "ready") and is_in_view(tab, "#download")
    report = tab.frame_locator("#report")
    assert report.locator("h1").text_content() == "опрос.csv"
    assert "<b>bad</b>" in report.locator("body").text_content()
    assert "name one with “Column of times”" in report.locator(".notice").text_content()
    assert tab.get_attribute("#download", "download") == "опрос-report.html"
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    drop(tab, {"next.csv": SURVEY})
    assert "“Column of messages”" in said(tab, "#file-error")
    assert not tab.is_checked("[name=skip_bad]")


def test_what_cannot_be_sent_is_named(tab, server, tmp_path):
    tab.goto(server.url)
    drop(tab, {"a.csv": "text", "b.csv": "text"})
    assert "2 files" in said(tab, "#file-error")
    drop(tab, {"export": ""}, is_folder=True)
    assert "export is a folder" in said(tab, "#file-error")
    (survey := tmp_path / "survey.csv").write_text(SURVEY)
    tab.set_input_files("#file", survey)
    said(tab, "#file-error", "Column of messages")
    survey.write_text(SURVEY * 2)
    tab.click("#options button")
    assert "survey.csv has changed" in said(tab, "#file-error")


def test_late_key_lets_all_go_on_and_the_report_leaves_the_typing_alone(tab, locked):
    tab.goto(locked.url)
    tab.fill("#key", "wrong ключ")
    tab.keyboard.press("Enter")
    said(tab, "#key-error", "not right")
    tab.fill("#message", "so proud of you")
    drop(tab, {"notes.csv": "text\nwhat a lovely day\n"})
    said(tab, "#file-error", "key")
    tab.fill("#key", "open-sesame")
    tab.keyboard.press("Enter")
    said(tab, "[data-task=sentiment] .verdict", "positive")
    tab.keyboard.type("!")
    said(tab, "#progress", "ready")
    assert tab.evaluate("document.activeElement.id") == "message" and is_in_view(tab, "#message")
    assert not any(tab.locator(".error").all_text_contents()) and tab.is_hidden("#unlock")
    if tab.context.browser.browser_type.name == "chromium":  # Playwright is not told of Firefox's downloads
        with tab.expect_download() as download:
            tab.click("#download")
        assert download.value.suggested_filename == "notes-report.html"


def test_page_of_an_allowed_origin_reads_answers(tab, server, server_of, moderator):
    other = server_of(moderator, key="k", origins=(server.url.rstrip("/"),))
    tab.goto(f"{server.url}metrics")  # a document with no policy of its own
    ask = "async (url) => (await fetch(url, { headers: { Authorization: 'Bearer k' } })).status"
    assert tab.evaluate(ask, f"{other.url}v1/model") == 200
