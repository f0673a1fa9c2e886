import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import enter, settled


def chip(page, word):
    return page.locator(".groups").get_by_role("link", name=word, exact=True)


def test_a_sense_changes_everything_and_survives_reload_and_back(page, url):
    page.goto(f"{url}/word?word=crane")
    expect(page.locator(".lead")).to_contain_text("a tall bird that wades")
    expect(page.get_by_text("In Japanese: 鶴")).to_be_visible()
    page.get_by_test_id("stRadio").get_by_text("a machine that lifts").click()
    expect(chip(page, "hoist")).to_have_class("chip recorded")
    page.reload()
    expect(page.locator(".lead")).to_contain_text("a machine that lifts")
    chip(page, "tool").click()
    expect(page.get_by_label("Your trail")).to_have_text("crane › tool")
    page.go_back()
    expect(page.locator(".lead")).to_contain_text("a machine that lifts")
    enter(page, "A word or phrase", "zzzxqy")
    expect(page.locator(".problem")).to_contain_text("zzzxqy")
    enter(page, "A word or phrase", "crane")
    expect(page.locator(".lead")).to_contain_text("a tall bird that wades")


def test_the_graph_opens_words_by_keyboard_and_pairs_by_their_edges(page, url):
    page.goto(f"{url}/word?word=owl")
    settled(page)
    graph = page.locator(".js-plotly-plot")
    graph.locator("a", has_text=re.compile("^bird$")).press("Enter")
    expect(page.get_by_label("Your trail")).to_have_text("owl › bird")
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").last.click()
    edges = graph.locator("a", has_text="●")
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) - 1 == edges.count()
    edges.first.click(force=True)  # Plotly lays a second link to the same place over it
    expect(page.get_by_role("textbox", name="First word")).to_have_value("bird")


def test_what_is_in_the_address_stays_text(page, url):
    page.goto(f"{url}/word?word=kettle&sense=nonsense&trail=<img src=x>|**owl**")
    expect(page.get_by_label("Your trail")).to_have_text("<img src=x> › **owl** › kettle")
    expect(page.get_by_text("The wordnet lacks this word.")).to_be_visible()


def test_the_landing_views_box_takes_a_word_or_a_pair(page, url):
    page.goto(url)
    enter(page, "A word, or a pair", "owl")
    expect(page.locator(".lead")).to_contain_text("a bird that lives in trees")
    page.goto(url)
    enter(page, "A word, or a pair", "owl hammer")
    page.locator(".answer").get_by_role("link", name="hammer").click()
    expect(page.get_by_role("textbox", name="A word or phrase")).to_have_value("hammer")
