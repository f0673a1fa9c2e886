import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from relata.precompute.fetching import WORDNET
from relata.resources.cache import cache_folder

from tests import tiny
from tests.browser.conftest import enter, go_to, serving, settled, upload


def test_pairs_opens_on_an_example_and_follows_the_user(page, url):
    page.goto(f"{url}/pairs")
    expect(page.locator(".phrase")).to_have_count(10)
    expect(page.locator(".phrase .text").filter(has_text="made of plastic")).to_be_visible()
    expect(page.locator(".arc").filter(has_text="pobj").first).to_be_visible()
    page.get_by_text("carrot : beans").click()
    expect(page.get_by_text("Looked up bean for beans")).to_be_visible()
    page.get_by_role("button", name="Swap").click()
    expect(page.locator(".lead")).to_contain_text("bean and carrot")
    expect(page).to_have_url(re.compile("a=beans"))
    page.reload()
    expect(page.locator(".lead")).to_contain_text("bean and carrot")
    enter(page, "First word", "ice cream")
    expect(page.get_by_text("composed from ice and cream")).to_be_visible()


def test_pairs_shows_evidence_downloads_and_links(page, url):
    page.goto(f"{url}/?a=owl&b=bird")
    expect(page.get_by_text("The owl is a bird that lives in trees.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert Path(download.value.path()).read_text("utf-8-sig").startswith("pattern,score,path\n")
    similar = page.locator(".listing a").first
    pair = similar.inner_text()
    similar.click()
    expect(page.get_by_role("textbox", name="First word")).to_have_value(pair.split(" : ")[0])


def test_bad_words_get_a_line(page, url):
    page.goto(f"{url}/pairs")
    messages = {
        "elephannt": "Did you mean elephant",
        "": "A word is missing",
        "plastic": "two different words",
        "🐶": "has no letters",
        "x" * 10_000: "10,000 characters",
        "<i>*zzq*$a$:x:</i>": "No vector for",
    }
    for typed, message in messages.items():
        enter(page, "First word", typed)
        expect(page.locator(".problem")).to_contain_text(message)
    expect(page.locator(".problem")).to_contain_text("<i>*zzq*$a$:x:<")


def test_search_by_relation(page, url):
    page.goto(f"{url}/pairs")
    page.get_by_text("Complete an analogy").click()
    enter(page, "Example pairs", "dog : puppy")
    enter(page, "Find the partner of", "cat")
    expect(page.get_by_role("link", name="cat : kitten")).to_be_visible()
    page.get_by_text("Fill a pattern").click()
    enter(page, "A pattern", "X is some kind of Y")
    enter(page, "One word", "sparrow")
    expect(page.get_by_role("link", name="sparrow : bird", exact=True)).to_be_visible()


def test_japanese_pairs_and_comparing_models(page, url):
    page.goto(f"{url}/pairs?against=nlra")
    expect(page.locator(".phrase")).to_have_count(20)
    expect(page.get_by_role("heading", name="Predicted by fused")).to_be_visible()
    page.goto(f"{url}/pairs?a=フクロウ&b=鳥")
    expect(page.get_by_text("フクロウ is a kind of 鳥")).to_be_visible()
    expect(page.locator(".answer strong").first).to_have_text("フクロウは鳥の一種だ")
    expect(page.get_by_text("That is, an owl is a kind of bird.")).to_be_visible()
    expect(page.get_by_text("鳥 (とり): bird")).to_be_visible()
    expect(page.locator(".phrase").first).to_contain_text("フクロウ")
    expect(page.locator(".phrase", has_text="鳥はフクロウ")).to_have_count(0)  # which contradicts the answer


def test_the_answer_is_a_sentence_and_a_new_word_can_be_described(page, url):
    page.goto(f"{url}/pairs?a=an+owl&b=bird")
    expect(page.locator(".answer strong").first).to_have_text("an owl is a kind of bird")
    expect(page.locator(".answer")).to_contain_text("WordNet records")
    page.goto(f"{url}/pairs?a=zzzxqy&b=bird")
    enter(page, "is a new word", "a small owl or crow")
    expect(page.locator(".answer")).to_contain_text("zzzxqy")
    page.reload()
    expect(page.locator(".answer")).to_contain_text("zzzxqy")


def test_named_relations_are_mapped(page, url):
    page.goto(f"{url}/clusters?view=Named+relations")
    expect(page.locator(".js-plotly-plot").first.locator(".scatterlayer .point").first).to_be_attached()


def test_a_users_labelled_pairs_are_mapped(page, url):
    page.goto(f"{url}/clusters?view=Your+pairs")
    rows = [f"{a};{b};{'<b>kind</b>' if name == 'hypernym' else name}" for _, a, b, name in tiny.related_pairs()][:40]
    upload(page, "\n".join(["My pairs", "word1;word2;label", *rows, "zzzxqy;owl;meronym"]))
    expect(page.get_by_text("Pairs left out: 1, such as row 43")).to_be_visible()
    maps = page.locator(".js-plotly-plot")
    expect(maps.first.locator(".scatterlayer .point")).to_have_count(40)
    expect(maps.first.get_by_text("<b>kind</b>")).to_be_visible()


def test_clusters_lead_from_points_to_pairs(page, url):
    page.goto(f"{url}/clusters?pair=penguin:beak")
    maps = page.locator(".js-plotly-plot")
    expect(maps).to_have_count(2)
    expect(maps.first.locator(".scatterlayer .point")).to_have_count(73)
    expect(maps.first.get_by_text("penguin : beak")).to_be_visible()
    maps.first.locator(".scatterlayer .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("owl : bird")
    page.get_by_text("meronym", exact=True).first.click()
    expect(maps.first.locator(".scatterlayer .point")).to_have_count(49)
    area = maps.first.locator(".nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 2, area["y"] + area["height"] - 2)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] - 2, area["y"] + 2, steps=5)
    page.mouse.up()
    expect(page.get_by_text("48 selected pairs")).to_be_visible()
    expect(page.get_by_text(re.compile("^(X and Y|Y and X)$")).first).to_be_visible()
    page.get_by_role("link", name="owl : bird").click()
    expect(page.locator(".lead")).to_contain_text("owl is a kind of bird")


@pytest.mark.parametrize(
    ("state", "text"),
    [
        ("", "Mean Spearman correlation with people"),
        ("?view=What+each+part+adds", "Change from a model that learns patterns alone"),
        ("?view=Categories", "Published columns are from"),
        ("?view=Relations&scores=This+workspace", "LRA has no score for"),
    ],
)
def test_semeval_views(page, url, state, text):
    page.goto(f"{url}/semeval{state}")
    expect(page.get_by_text(text)).to_be_visible()


def test_a_new_user_without_benchmarks_gets_every_page(page, fresh, no_benchmarks):
    with serving(fresh.home) as url:
        page.goto(f"{url}/pairs")
        expect(page.locator(".phrase")).to_have_count(10)
        go_to(page, "Explore", "Clusters")
        expect(page.get_by_text("these domains are built from WordNet")).to_be_visible()
        expect(page.locator(".js-plotly-plot")).to_have_count(2)
        go_to(page, "Models", "SemEval")
        expect(page.get_by_text("these are our recorded scores")).to_be_visible()
        page.get_by_text("Upload SemEval").click()
        upload(page, "not the benchmark")
        expect(page.locator(".problem")).to_contain_text("The upload lacks")


def test_a_job_that_fails_says_why_and_can_be_tried_again(page, fresh, no_benchmarks):
    lexicon = cache_folder() / "sources" / "omw-en"
    shutil.rmtree(cache_folder() / WORDNET.cached[0], ignore_errors=True)
    hidden = lexicon.rename(lexicon.with_name("hidden"))
    with serving(fresh.home) as url:
        page.goto(f"{url}/similarity?a=owl&b=crow")
        expect(page.locator(".problem")).to_contain_text("Could not get WordNet 3.0")
        hidden.rename(lexicon)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_text("among random pairs").first).to_be_visible()


def test_a_click_selects_a_pair_and_the_download_is_what_shows(page, url):
    page.goto(f"{url}/clusters?select=Clicking&relations=hypernym")
    points = page.locator(".js-plotly-plot").first.locator(".scatterlayer .point")
    expect(points).to_have_count(18)
    settled(page)
    points.first.click(force=True)
    expect(page.get_by_text("1 selected pair")).to_be_visible()
    legend, toolbar = (page.locator(part).first.bounding_box() for part in (".legend", ".modebar"))
    assert legend["y"] > toolbar["y"] + toolbar["height"]
    page.locator(".legendtoggle").first.click(force=True)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) - 1 == points.count() == 18
