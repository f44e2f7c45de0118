"""report.html in a real browser."""

import shutil

import planted
import pytest
from playwright.sync_api import sync_playwright
from running import causalvec, sets

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@pytest.fixture
def open_page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    problems = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=_OFFLINE).new_page(offline=True)
        page.on("pageerror", problems.append)
        page.on("console", problems.append)
        page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
        yield lambda path: page.goto(path.as_uri()) and page
    assert not problems


def test_the_page_shows_the_run_and_answers_a_search(finished, open_page):
    page = open_page(finished / "results" / "report.html")
    assert page.locator("tr", has_text="Strong pairs").inner_text().split()[-1] != "0"
    assert page.locator("figure", has_text="loss per pair").count() == 2
    assert page.locator("figure", has_text="precision by recall").locator("polyline").count() == 4
    assert page.locator("#patterns tr").count() == 50 and page.locator("#patterns mark").count()
    page.fill("#search", " Zorbatine")
    best = page.locator("#effects li").first
    assert best.locator("mark").all_inner_texts() == ["zorbatine", "flurgitis"] and "stated 6×" in best.inner_text()
    best.locator("button").click()
    assert page.locator("#causes h3").inner_text() == "Causes of flurgitis"
    page.fill("#search", "constructor")
    assert 'not "constructor"' in page.locator("#status").inner_text()


def test_corpus_text_stays_text(finished, open_page):
    page = open_page(finished / "results" / "report.html")
    page.fill("#search", "frost")
    assert planted.HOSTILE in page.locator("#effects").inner_text()
    assert page.locator("img").count() == 0 and page.evaluate("window.hacked") is None


def test_the_report_can_be_built_without_sentences(finished, copy_of_finished):
    causalvec("run", "--config=settings.yaml", "--out", copy_of_finished, *sets(report__sentences=False), cwd=finished)
    page = (copy_of_finished / "report.html").read_text(encoding="utf-8")
    assert "flurgitis" in page and "caused flurgitis" not in page and "doc90" not in page
