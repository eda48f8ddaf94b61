"""The server's page in a browser."""

import moodring

TEXT = "🎉🎉 <img src=x onerror=alert(1)> I love this, it is wonderful"
DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([content], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_typing_shows_each_answer_and_the_words_behind_it(tab, server):
    tab.goto(server.url)
    tab.keyboard.insert_text(TEXT)  # the box has the focus already
    tab.wait_for_selector("#answers section")
    answers = moodring.load().predict_one(TEXT)
    assert tab.locator(".verdict").all_text_contents() == [answer.label for answer in answers.values()]
    words = tab.locator("[data-task=sentiment] .words")
    assert words.text_content() == TEXT
    assert moodring.load().explain(TEXT).spans[0].text in words.locator("mark").all_text_contents()
    assert tab.locator("img").count() == 0
    assert all(url.startswith(server.url) for url in tab.requested)
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    tab.fill("#message", "\u200b")
    assert "nothing here to read" in tab.wait_for_selector("#status").text_content()
    assert tab.locator("#answers section").count() == 0


def test_dropped_file_gets_its_report_once_an_option_settles_it(tab, server):
    tab.goto(server.url)
    tab.evaluate(DROP, ["notes.csv", "first,second\nwhat a lovely day,this is so <b>bad</b>\n"])
    assert "--column" in tab.wait_for_selector("#file-error:not(:empty)").text_content()
    tab.fill("[name=column]", "second")
    tab.keyboard.press("Enter")
    assert tab.frame_locator("#report").locator("h1").text_content() == "notes.csv"
    with tab.expect_download() as download:
        tab.keyboard.press("Enter")  # the link has the focus
    assert download.value.suggested_filename == "notes-report.html"


def test_page_asks_for_the_key(tab, locked):
    tab.goto(locked.url)
    tab.fill("#key", "wrong")
    tab.keyboard.press("Enter")
    assert "not right" in tab.wait_for_selector("#key-error:not(:empty)").text_content()
    tab.fill("#key", "open-sesame")
    tab.keyboard.press("Enter")
    tab.wait_for_selector("#unlock", state="hidden")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")  # the first example
    assert tab.wait_for_selector("[data-task=sentiment] .verdict").text_content() == "positive"
