from pathlib import Path

from playwright.sync_api import expect
from relata.precompute.evaluate import relations as evaluation
from relata.precompute.runner import build

from tests.browser.conftest import serving, upload


def test_scores_and_the_general_classifier(page, url):
    page.goto(f"{url}/relations")
    expect(page.get_by_text("the mean and standard deviation of three seeds")).to_be_visible()
    page.get_by_text("General classifier").click()
    expect(page.get_by_text("its macro F1 is")).to_be_visible()


def test_a_cell_of_the_confusion_matrix_leads_to_its_pairs(page, fresh, brief_lexnet):
    build(fresh, [evaluation.LEXNET["nouns"]])
    with serving(fresh.home) as url:
        page.goto(f"{url}/relations?view=Mistakes&splits=Noun+splits&scores=This+workspace")
        page.locator(".scatterlayer .point").last.click(force=True)
        expect(page.get_by_text("Labelled meronym and predicted meronym")).to_be_visible()


def test_a_users_file_comes_back_labelled(page, url):
    page.goto(f"{url}/relations?view=Label+your+pairs")
    upload(page, "tulip;flower;=1+1\nzzzxqy;flower;kept\n")
    expect(page.get_by_text("marked with the reason: 1 of 2")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download your file").click()
    first, second = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert first.startswith("tulip;flower;'=1+1;hypernym;")
    assert second.startswith("zzzxqy;flower;kept;;;")


def test_an_upload_outlasts_an_error_in_the_other_file(page, url):
    page.goto(f"{url}/relations?view=Label+your+pairs")
    upload(page, "tulip,flower\n", name="mine.csv")
    expect(page.get_by_role("button", name="Download your file")).to_be_visible()
    upload(page, "owl,bird,kind\n", 1, name="few.csv")
    expect(page.locator(".problem")).to_contain_text("needs two labels")
    page.get_by_role("button", name="Remove few.csv").click()
    expect(page.get_by_role("button", name="Download your file")).to_be_visible()
