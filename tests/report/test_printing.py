"""The report on paper."""

import io
import re

import pytest


def test_print_has_every_author_in_the_chosen_order(tab, report_of, tmp_path):
    pypdf = pytest.importorskip("pypdf")
    counts = {f"member{number:02}": 2 + number for number in range(20)}
    authors = [name for name, count in counts.items() for _ in range(count)]
    texts = ["attack" if name < "member05" else "so so" for name in authors]
    report_of(author=authors, text=texts).save(tmp_path / "report.html")
    tab.goto((tmp_path / "report.html").as_uri())
    tab.locator("#groups .orders label", has_text="Messages").click()
    tab.locator("#all-groups").click()
    rows = []
    # Playwright gives Firefox its inches as if they were centimetres.
    inches = 2.54 if tab.context.browser.browser_type.name == "firefox" else 1
    printed = tab.pdf(width=f"{8.5 * inches}in", height=f"{11 * inches}in")
    for page in pypdf.PdfReader(io.BytesIO(printed)).pages:
        lines = page.extract_text(extraction_mode="layout").splitlines()
        rows += [found[1] for line in lines if (found := re.match(r"[\s\d]*(member\d\d)", line))]
    assert rows[: len(counts)] == sorted(counts, key=counts.get, reverse=True)
