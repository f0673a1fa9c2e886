import re

from playwright.sync_api import expect
from relata.db.senses import read_decisions, replace_decisions

from tests.browser.conftest import enter, pick, settled, upload


def test_similarity_opens_on_fused_with_the_cpaes_a_click_away(page, url):
    page.goto(f"{url}/similarity")
    expect(page.locator(".lead")).to_have_text("“hot” and “cold” are related, but not similar.")
    page.get_by_text("good : bad").click()
    expect(page.locator(".lead")).to_have_text("“good” and “bad” are related, but not similar.")
    expect(page.locator(".js-plotly-plot .xtick").last).to_have_text("+ antonyms")
    page.goto(f"{url}/similarity?a=owl&b=crow")
    expect(page.get_by_text("People rated this pair 9 in SimLex-999")).to_be_visible()
    expect(page.get_by_text("Nearest to owl")).to_have_count(1)
    page.get_by_text("The thesis's CPAE models").click()
    expect(page.locator("div:has(> .figure)")).to_contain_text(["CPAE", "CPAE w/ Pair"])
    expect(page.get_by_text("Nearest to owl")).to_have_count(2)
    page.get_by_text("Beside word vectors").click()
    expect(page.locator("div:has(> .figure)").last).to_contain_text("Word vectors")


def test_token_by_token_takes_typed_definitions(page, url):
    page.goto(f"{url}/similarity?view=Token+by+token")
    expect(page.locator(".problem")).to_contain_text('does not define "kettle"')
    box = page.get_by_role("textbox", name="Its definition").first
    box.fill("a metal pot for boiling")
    box.press("Enter")
    expect(page.locator(".js-plotly-plot .xtick")).to_have_text(["a", "tool", "made", "of", "steel"])


def test_the_reverse_dictionary_and_benchmarks(page, url):
    page.goto(f"{url}/similarity?view=Reverse+dictionary")
    enter(page, "Describe the word", "equipment for raising heavy loads")
    expect(page.locator(".listing a").first).to_have_text("hoist")
    page.get_by_text("Benchmarks", exact=True).click()
    expect(page.get_by_text("or no definition in WordNet: 2")).to_be_visible()


def test_a_users_ratings_are_scored_or_refused(page, url):
    page.goto(f"{url}/similarity?view=Your+own+ratings")
    upload(page, "owl;crow;9,5\nowl;hammer;often\nowl;bird;7\n")
    expect(page.locator(".problem")).to_contain_text('row 2: "often" is not a number')
    upload(page, "owl;crow;9,5\nowl;hammer;1\nowl;bird;7\n")
    expect(page.locator(".scatterlayer .point")).to_have_count(3)


def test_senses_lead_to_their_neighbours_and_into_english(page, url):
    page.goto(f"{url}/senses")
    expect(page.get_by_text("Nearest to 美味しい")).to_be_visible()
    expect(page.get_by_text("The paper's ten, as published")).to_be_visible()
    expect(page.locator(".js-plotly-plot").get_by_text("おいしい").first).to_be_visible()
    enter(page, "A word, lexeme", "鶴")
    page.get_by_role("link", name="鶴-00000300-n").first.click()
    expect(page.get_by_text("what it is a kind of")).to_be_visible()
    page.get_by_role("link", name="crane", exact=True).click()
    expect(page).to_have_url(re.compile("lang=English"))
    expect(page.get_by_role("link", name="crane-00000300-n").first).to_be_visible()
    page.get_by_text("In a sentence").click()
    enter(page, re.compile("^Word$"), "crane")  # the last view's box also has "word" in its name
    expect(page.get_by_text("Probability")).to_be_visible()
    page.get_by_text("Scores", exact=True).click()
    expect(page.get_by_text("words taken out of this wordnet")).to_be_visible()


def test_a_decision_is_stored_and_offered_as_an_extension(page, url, built):
    page.goto(f"{url}/senses?view=Place+new+words")
    page.get_by_text("Accept", exact=True).first.click()
    expect(page.get_by_text("Decisions so far")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="WN-LMF")).to_be_visible()
    [decision] = read_decisions(built.engine, "ja")
    replace_decisions(built.engine, [decision])
    assert (decision.word, decision.accepted) == ("電動キックボード", True)


def test_a_gloss_and_a_decision_are_never_lost(page, url, built):
    def stored():
        return [(made.word, made.accepted, made.gloss) for made in read_decisions(built.engine, "en")]

    page.goto(f"{url}/senses?view=Place+new+words&lang=English")
    gloss, accept = page.get_by_role("textbox", name="Its gloss"), page.get_by_role("button", name="Accept", exact=True)
    enter(page, "A word that the wordnet", "owlett")
    expect(gloss).to_have_attribute("placeholder", "")
    enter(page, "Its gloss", "a young owl")
    settled(page)
    enter(page, "A word that the wordnet", "owlet")
    settled(page)
    expect(gloss).to_have_value("a young owl")

    gloss.fill("a young owl bird")  # with no Enter
    accept.first.dblclick()
    expect(page.get_by_text("Decisions so far")).to_be_visible()
    settled(page)
    assert stored() == [("owlet", True, "a young owl bird")]
    enter(page, "Its gloss", "a steel tool")
    settled(page)
    assert stored() == [("owlet", True, "a steel tool")]

    page.goto(f"{url}/senses?view=Place+new+words&lang=English&new-en=owlet")
    expect(gloss).to_have_attribute("placeholder", "a steel tool")
    expect(page.get_by_role("button", name="Accepted", exact=True)).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Decisions so far")).to_be_hidden()
    assert stored() == []


def test_token_by_token_shows_the_new_words_sense(page, url):
    page.goto(f"{url}/similarity?view=Token+by+token&first=owl")
    sense = page.get_by_role("combobox").last
    expect(sense).to_have_value("a tool made of steel")
    enter(page, "Read token by token", "crane")
    expect(sense).to_have_value("a tall bird that wades")


def test_a_doubtful_table_is_read_once_its_columns_are_picked(page, url):
    page.goto(f"{url}/similarity?view=Your+own+ratings")
    upload(page, "owl,crow,9,1\nowl,hammer,1,5\nowl,bird,7,2\n")
    expect(page.locator(".problem")).to_contain_text("choose the columns")
    page.get_by_text("Choose the columns", exact=True).click()
    expect(page.get_by_role("cell", name="hammer")).to_be_visible()
    settled(page)
    pick(page, "The rating", "Column 3")
    expect(page.get_by_text("column 3 for the rating")).to_be_visible()
    for view in ("Two words", "Your own ratings"):
        page.get_by_text(view, exact=True).click()
        settled(page)
    expect(page.get_by_text("column 3 for the rating")).to_be_visible()
    expect(page.locator(".scatterlayer .point")).to_have_count(3)
