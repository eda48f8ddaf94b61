"""Make docs/report.png from the example chat: `python examples/screenshot.py`. It needs Chromium on PATH.

Without a font of emoji, such as Noto Color Emoji, they are drawn as boxes.
"""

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
    top = {"x": 0, "y": 0, "width": 1000, "height": 1600}
    page.screenshot(path=HERE.parent / "docs" / "report.png", full_page=True, clip=top)
