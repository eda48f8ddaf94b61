"""The report in a browser."""

import pytest

import moodring

HOSTILE = """<script>alert(1)</script><img src=x onerror=alert(2)>"'></style>{{ 7*7 }}\u202e"""


@pytest.fixture
def show(tab, tmp_path):
    def show(report):
        report.save(tmp_path / "report.html")
        tab.goto((tmp_path / "report.html").as_uri())
        return tab

    return show


@pytest.fixture
def hostile(report_of):
    return report_of(
        {"by": HOSTILE},
        author=[HOSTILE, "w" * 500, "c"],
        time=["2024-01-01", "2024-01-05", HOSTILE],
        text=[f"attack {HOSTILE}", "positive " + "w" * 500, f"negative attack {HOSTILE}"],
        **{HOSTILE: [HOSTILE, "w" * 500, "c"]},
    )


def test_users_text_stays_text_and_nothing_is_fetched(show, hostile):
    page = show(hostile)
    assert page.locator("script, img").count() == 0
    assert page.locator("#review blockquote").first.text_content() == f"attack {HOSTILE}"
    assert page.locator("#review mark").first.text_content() == "attack"
    assert page.locator("#groups tbody th bdi").first.text_content() == HOSTILE
    assert page.requested == [page.url]


def test_labels_of_an_own_model_stay_text(show, report_of, model_of):
    model = model_of(moodring.Task(HOSTILE, (HOSTILE, "b")))
    page = show(
        report_of({"model": model}, author=["a", "b"], time=["2024-01-01", "2024-01-05"], text=[HOSTILE, "b"])
    )
    assert page.locator("script, img").count() == 0
    assert page.locator("#overall h2").text_content() == HOSTILE


@pytest.mark.parametrize("width", [320, 760, 1280])
def test_page_never_scrolls_sideways(show, hostile, width):
    page = show(hostile)
    page.set_viewport_size({"width": width, "height": 700})
    page.click("#timeline summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_keyboard_reorders_the_authors(show, report_of):
    texts = {
        "rude": ["attack"] * 10,
        "busy": ["so so"] * 50,
        "glum": ["negative"] * 40,
        "glad": ["positive"] * 40,
    }
    authors = [name for name, own in texts.items() for _ in own]
    page = show(report_of(author=authors, text=[text for own in texts.values() for text in own]))
    page.focus("#groups input:checked")
    for expected in texts:
        names = page.locator("#groups tbody th bdi").all()
        assert min(names, key=lambda name: name.bounding_box()["y"]).text_content() == expected
        page.keyboard.press("ArrowRight")


def test_page_leaves_out_what_the_messages_lack(show, report_of):
    page = show(report_of(text=["positive", ""]))
    assert page.locator("#timeline, #groups, #review").count() == 0
    assert "1 of 2 messages" in page.inner_text("#coverage")
