"""Make docs/report.png from the example chat: `python examples/screenshot.py`. It needs Chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import moodring

HERE = Path(__file__).parent

page_source = moodring.build_report(HERE / "chat.csv").html()
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
    page = browser.new_page(viewport={"width": 1000, "height": 800})
    page.set_content(page_source)
    last = page.locator("#groups tbody tr").nth(2).bounding_box()
    top = {"x": 0, "y": 0, "width": 1000, "height": last["y"] + last["height"]}
    page.screenshot(path=HERE.parent / "docs" / "report.png", full_page=True, clip=top)
