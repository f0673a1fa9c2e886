import re
import shutil

import psutil
import pytest
from playwright.sync_api import expect
from relata.core.schedule import CURVE_FILE
from relata.precompute.corpus import CORPUS
from relata.resources.cards import SHIPPED
from relata.resources.workspace import Workspace

from relata.lexicon import Lexicon
from tests import tiny
from tests.browser.conftest import serving, settled, upload

PAGES = [
    "",
    "word",
    "label_pairs",
    "new_words",
    "pairs",
    "clusters",
    "semeval",
    "relations",
    "similarity",
    "senses",
    "workspace",
]


def test_the_landing_view_fits_a_laptop_and_leads_to_the_three_tasks(page, url):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(url)
    expect(page.locator(".preview.compact")).to_contain_text(re.compile(r"coffee : cupWord vectors0\.\d\d"))
    expect(page.locator(".scatterlayer .point").first).to_be_visible()
    expect(page.locator(".preview").first).to_contain_text("made of plastic")
    expect(page.get_by_text("builds from your own corpus")).to_be_in_viewport(ratio=1)
    for action, path in (("Try your own", "pairs"), ("Explore a domain", "clusters"), ("Compare two", "similarity")):
        page.get_by_role("link", name=action).click()
        expect(page).to_have_url(re.compile(f"/{path}"))
        page.get_by_role("link", name="Home").click()
    page.goto(f"{url}/?a=owl&b=bird")
    expect(page.get_by_role("textbox", name="First word")).to_have_value("owl")


def test_no_page_is_wider_than_a_phone(page, url):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in PAGES:
        page.goto(f"{url}/{path}")
        settled(page)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0, path


def test_cards_curves_and_licences(page, url):
    page.goto(f"{url}/workspace?view=Sources")
    expect(page.get_by_role("row").filter(has_text="Baroni and Lenci").first).to_contain_text("CC BY-SA")
    for card in SHIPPED.glob("*/card.json"):
        page.goto(f"{url}/workspace?view=Models&model={card.parent.name}")
        expect(page.get_by_role("row").filter(has_text="command").first).to_contain_text("relata build")


def builds_in(home):
    processes = psutil.Process().children(recursive=True)
    return [p for p in processes if "build" in p.cmdline() and p.environ().get("RELATA_HOME") == str(home)]


def test_a_corpus_build_reports_survives_a_restart_and_can_be_cancelled(page, built_home, tmp_path):
    home = shutil.copytree(built_home, tmp_path / "home")
    (tmp_path / "*broken*.conllu").write_text("1\tonly two columns\n")
    with serving(home) as url:
        page.goto(f"{url}/workspace?view=Your+corpus")
        path, build = page.get_by_role("textbox", name="A file or folder"), page.get_by_role("button", name="Build")
        path.fill(str(tmp_path / "absent"))
        build.click()
        expect(page.locator(".problem")).to_contain_text("There is no file or folder")
        path.fill(str(tmp_path / "*broken*.conllu"))
        build.click()
        expect(page.locator(".problem").last).to_contain_text("*broken*.conllu, line 1")
        path.fill("")
        upload(
            page, "".join(f"Owl number {n} is a bird that lives in trees.\n\n" for n in range(200_000)), name="owls.txt"
        )
        expect(page.get_by_role("button", name=re.compile("Remove"))).to_be_visible()
        build.click()
        expect(page.get_by_text(f"{CORPUS.title}: Pars")).to_be_visible()
        (Workspace(home).working_folder(CORPUS.name) / CURVE_FILE).write_text("[9, 5, 4]")  # as training would
        expect(page.locator(".js-plotly-plot .js-line")).to_be_visible()
        expect(page.locator(".problem")).to_have_count(0)  # the broken file's failure has gone
    with serving(home) as url:
        page.goto(f"{url}/workspace?view=Your+corpus")
        expect(page.get_by_text(f"{CORPUS.title}: Pars")).to_be_visible()
        [process] = builds_in(home)
        family = [process, *process.children(recursive=True)]
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("owls.txt: cancelled")).to_be_visible()
        assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(family, 5)[1])
        page.goto(f"{url}/pairs?a=owl&b=bird")
        expect(page.get_by_text("The owl is a bird that lives in trees.")).to_be_visible()
    assert "*broken*.conllu, line 1" in (home / "build.log").read_text()
    assert (home / "queue.json").read_text() == "[]"


def test_corpora_are_switched_and_deleted_and_the_header_follows(page, built_home, tmp_path):
    home = shutil.copytree(built_home, tmp_path / "home")
    lexicon = Lexicon.open(home)
    with serving(home) as url:
        page.goto(f"{url}/workspace?view=Your+corpus")
        expect(page.locator(".facts")).to_contain_text("WordNet's glosses")
        for name in ("first", "*second*"):
            lexicon.build("evidence", corpus=tiny.write_corpus(tmp_path / "tiny.conllu"), corpus_name=name)
        expect(page.locator(".facts")).to_contain_text("*second*")
        page.get_by_role("button", name="Use").click()
        expect(page.locator(".facts")).to_contain_text("first")
        page.get_by_role("button", name="Delete").first.click()
        page.get_by_role("button", name="Delete for good").first.click()
        expect(page.get_by_text("*second*")).to_have_count(0)
    assert lexicon.corpora().items["name", "current"].rows() == [("first", True)]


@pytest.fixture
def shared_url(built_home):
    with serving(built_home, RELATA_ACCESS="explore") as url:
        yield url


def test_visitors_explore_apart_and_change_nothing(browser, page, shared_url, built_home):
    page.goto(f"{shared_url}/workspace")
    expect(page.get_by_text("only its owner can start or cancel jobs")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Start|Cancel"))).to_have_count(0)
    assert str(built_home) not in page.content()
    page.get_by_text("Your corpus", exact=True).click()
    expect(page.get_by_text("only its owner can give it a corpus")).to_be_visible()
    other = browser.new_page()
    for visitor, word in ((page, "<b>owlet</b>"), (other, "**crowling**")):
        visitor.goto(f"{shared_url}/senses?view=Place+new+words&lang=English")
        visitor.get_by_text("Or upload a list").click()
        upload(visitor, f"word,gloss\n{word},a young bird\n")
        expect(visitor.get_by_role("combobox")).to_have_value(re.compile(re.escape(word)))
    assert "crowling" not in page.content() and "owlet" not in other.content()
    expect(page.get_by_role("button", name="Accept").first).to_be_disabled()
    other.close()
