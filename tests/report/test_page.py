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
    assert set(page.requested) <= {page.url}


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


def leaders(page):
    """The groups that can be seen, from the top."""
    boxes = [
        (name.bounding_box(), name.text_content()) for name in page.locator("#groups th bdi:visible").all()
    ]
    return [name for _, name in sorted(boxes, key=lambda item: item[0]["y"])]


def test_worst_store_leads_and_each_order_starts_from_its_top(show, report_of):
    stores = {f"store {at}": ["positive", "negative", "x"] * 10 for at in range(40)} | {
        "zed": ["negative"] * 8
    }
    rows = [(store, text) for store, texts in stores.items() for text in texts]
    page = show(report_of({"by": "store"}, store=[row[0] for row in rows], text=[row[1] for row in rows]))
    assert (leaders(page)[0], len(leaders(page))) == ("zed", 12)
    page.click("#all-groups")
    page.click("#groups label:has-text('Messages')")
    first = page.locator("#groups tbody tr", has_text="store 0")
    assert 0 < first.bounding_box()["y"] < page.viewport_size["height"] + 200
    assert first.evaluate("row => getComputedStyle(row).counterSet") == "rank 1"


@pytest.mark.parametrize(
    ("link", "wanted"),
    [
        ("#topics h3 a:has-text('parcels')", {"topic": "parcels"}),
        ("#groups th a:has-text('south')", {"group": "south"}),
        ("#timeline .extreme.negative a", {"period": "2024-03-06"}),
        ("#group-periods .row:has-text('south') div a", {"group": "south", "period": "2024-03-01"}),
        ("#answer-first a:has-text('ann')", {"author": "ann"}),
    ],
)
def test_link_leads_to_its_messages_and_back(show, week, link, wanted):
    page = show(week)
    page.locator(link).first.click()
    assert sorted(page.locator("#messages blockquote:visible").all_text_contents()) == sorted(
        week.messages(**wanted)["text"].to_pylist()
    )
    page.click("text=Back to the report")
    assert not page.is_visible("#messages")


def test_nothing_is_cut_off_on_a_phone(show, week):
    page = show(week)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    cut = """parts => parts.filter(part => part.getBoundingClientRect().right > innerWidth
        || (part.matches('blockquote') && part.scrollHeight > part.clientHeight + 1)).length"""
    assert page.eval_on_selector_all("main :is(td, th, blockquote, small, a)", cut) == 0


def test_notebook_shows_the_page_and_its_links_stay_inside(tab, week):
    tab.set_content(week._repr_html_())
    frame = tab.frame_locator("iframe")
    frame.locator("#topics h3 a").first.click()
    frame.locator("#messages blockquote:visible").first.wait_for()
    assert frame.locator("#messages :target").text_content() == "44 messages"


def test_page_leaves_out_what_the_messages_lack(show, report_of):
    page = show(report_of(text=["positive", ""]))
    assert page.locator("#timeline, #groups, #review").count() == 0
    assert "1 of 2 messages" in page.inner_text("#coverage")
