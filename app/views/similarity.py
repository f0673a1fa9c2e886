"""Similarity: the fused word model and the thesis's CPAEs, on two words, on definitions and on rated pairs."""

from contextlib import suppress

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import chart, chart_text, model_colour
from relata.app.widgets.inputs import choice, examples, pair_examples, pair_input, show_chosen_view, switch, text_box
from relata.app.widgets.jobs import answering
from relata.app.widgets.ratings import ABOUT_CPAE, ablation_chart, benchmark_scores, own_ratings
from relata.app.widgets.tables import download, html_table, listing
from relata.app.widgets.text import (
    Html,
    caption,
    captions,
    link,
    notice,
    pair_link,
    showing_problems,
    tag,
    word_link,
    word_model_title,
)
from relata.core.errors import UserError, quoted
from relata.core.lang import pair_language, script_language
from relata.core.words.verdict import RELATED_PERCENTILE

from relata.reading import Fitting
from relata.words import Comparison

EXAMPLES = [
    "hot : cold",
    "good : bad",
    "buy : purchase",
    "coffee : cup",
    "kettle : knife",
    "doctor : hospital",
    "暑い : 寒い",
]
MODELS_SHOWN = {
    "Fused": ("fused",),
    "The thesis's CPAE models": ("cpae", "cpae-pair"),
    "Beside word vectors": ("fused", "vectors"),
}
NO_NEIGHBOURS = pl.DataFrame(schema={"model": pl.String, "word": pl.String, "label": pl.String, "score": pl.Float64})
DESCRIPTIONS = ["a person who studies the stars and planets", "the sound that a door makes", "雨の日にさす道具"]
FIGURE_WORDS = ("kettle", "knife")


def neighbour_cell(word: str, other: str) -> Html:
    return tag("span", word_link(word), " ", tag("span", link("compare", "similarity", a=word, b=other), cls="muted"))


def show_neighbours(comparison: Comparison, model: str) -> pl.DataFrame:
    """Both words' nearest words, side by side."""
    needs_definition = any(each.needs_definition for each in lexicon().word_models() if each.name == model)
    found = {
        word: lexicon().neighbours(f'"{word}"', lang=comparison.lang, model=model, top=8).items.select("label", "score")
        for word in comparison.words
        if not needs_definition or lexicon().glosses(f'"{word}"')[1]
    }
    cells = [
        [(neighbour_cell(label, word), score) for label, score in table.iter_rows()] for word, table in found.items()
    ]
    rows = [[part for cell in row for part in cell] for row in zip(*cells, strict=False)]
    st.html(html_table([heading for word in found for heading in (f"Nearest to {word}", "")], rows))
    return pl.concat(
        [
            NO_NEIGHBOURS,
            *(
                table.select(model=pl.lit(model), word=pl.lit(word), label="label", score="score")
                for word, table in found.items()
            ),
        ]
    )


def figure(title: str, cosine: float | None, remark: str) -> None:
    value = tag("div", "no vector" if cosine is None else f"{cosine:.2f}", cls="figure")
    st.html(tag("div", title, value, tag("div", remark, cls="muted")))


def among_random_pairs(percentile: float | None) -> str:
    return "" if percentile is None else f"Percentile {min(percentile, 99.9):.1f} among random pairs"


def show_verdict(comparison: Comparison) -> None:
    """The two halves of the fused model, and what they say together."""
    (_, related, percentile), (_, similar, _) = comparison.halves.rows()
    held_out = comparison.held_out
    synonyms = held_out["synonym"]
    a, b = map(word_link, comparison.words)
    st.html(tag("p", "“", a, "” and “", b, "” are ", tag("strong", comparison.verdict), ".", cls="lead links"))
    if relation := comparison.relation:
        caption(f"{relation.in_full} See ", pair_link(*comparison.words), ".")
    captions([meaning.text for meaning in comparison.meanings])
    left, right = st.columns(2, border=True)
    with left:
        remark = f"{among_random_pairs(percentile)}. From {RELATED_PERCENTILE} up counts as related."
        figure("How related: do they belong to one topic?", related, remark)
    with right:
        remark = (
            f"Synonyms typically score {synonyms['median']:.2f}, and nine in ten reach "
            f"{synonyms['lowest_tenth']:.2f}. Below that counts as not similar."
        )
        figure("How similar: do they mean the same?", similar, remark)
    if opposites := held_out.get("benchmark antonym"):
        caption(
            "Both are cosines, from −1 to 1. They are estimates, and the model can miss an opposite. Of "
            f"{opposites['pairs']:,} pairs of opposites "
            f"kept out of its training, it finds {opposites['not_similar']:.0%} not similar."
        )


def show_models(comparison: Comparison) -> None:
    columns = dict(zip(comparison.scores["model"], st.columns(len(comparison.scores), border=True), strict=True))
    for model, cosine, percentile in comparison.scores.iter_rows():
        with columns[model]:
            figure(word_model_title(model), cosine, among_random_pairs(percentile))
    if len(columns) > 1:
        caption("Each model's cosines have a scale of their own, so compare the percentiles.")
    downloads = st.container(horizontal=True)
    with downloads:
        download(
            pl.concat([comparison.scores, comparison.halves.rename({"half": "model"})]), "similarity", "Cosines as CSV"
        )
    with answering():
        nearest = []
        for model, column in columns.items():
            with column:
                nearest.append(show_neighbours(comparison, model))
        with downloads:
            download(pl.concat(nearest), "nearest-words", "Nearest words as CSV")


def two_words() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a, b = pair_input(("hot", "cold"))
        offered = {model.name for model in lexicon().word_models(pair_language(a, b))}
        titles = [title for title, names in MODELS_SHOWN.items() if offered.issuperset(names)]
        models = MODELS_SHOWN[switch("Models", titles, "models")]
    pair_examples(*EXAMPLES)
    comparison = lexicon().similarity(a, b, models=models)
    ratings = [
        f"{rating:.3g} in {name} (percentile {percentile:.0f} there)"
        for name, rating, percentile in comparison.ratings.iter_rows()
    ]
    notice(
        pair_link(*comparison.words),
        f" — People rated this pair {'; '.join(ratings)}." if ratings else " — No benchmark at hand rates this pair.",
    )
    captions(comparison.notes)
    if "fused" in models:
        show_verdict(comparison)
        left, right = st.columns(2, gap="large") if len(models) == 1 else (st.container(), st.container())
        with left:
            st.subheader("The two joined in one score", anchor=False)
            show_models(comparison)
        if len(titles) == len(MODELS_SHOWN):  # the chart is of the English model
            with right:
                ablation_chart()
    else:
        caption(ABOUT_CPAE)
        show_models(comparison)


def definition_input(label: str, key: str, default: str) -> tuple[str, str]:
    term, glosses = lexicon().glosses(text_box(label, key, default))
    typed = text_box("Its definition", f"{key}-definition", placeholder="Type your own, or leave empty for WordNet's")
    if not typed.strip() and not glosses:
        raise UserError(f"WordNet does not define {quoted(term.text)}. Type a definition for it.")
    sense = choice("WordNet's senses", glosses, f"{key}-sense", disabled=bool(typed.strip())) if glosses else ""
    captions(term.notes)
    return term.text, typed.strip() or sense


def tokens() -> None:
    caption(ABOUT_CPAE)
    sides = []
    for column, label, key, default in zip(
        st.columns(2, gap="large"),
        ("Compare with", "Read token by token"),
        ("first", "second"),
        FIGURE_WORDS,
        strict=True,
    ):
        with column, showing_problems():
            sides.append(definition_input(label, key, default))
    if len(sides) < 2:
        return
    table, notes = lexicon().token_by_token(*sides)
    captions(notes)
    notice(
        f"How like “{sides[0][0]}” the definition of “{sides[1][0]}” has become after each of its words. Look for the "
        "rise at words that name its kind and its use."
    )
    steps = list(range(len(table)))
    hover = [
        chart_text(f"{token}: {pattern}" if pattern else token)
        for token, pattern in table.select("token", "pattern").iter_rows()
    ]
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": word_model_title(model),
            "x": steps,
            "y": table[model].to_list(),
            "text": hover,
            "marker": {"color": model_colour(model), "size": 9},
            "hovertemplate": "%{text}<br>cosine %{y:.2f}",
        }
        for model in ("cpae", "cpae-pair")
    ]
    left, right = st.columns([3, 2], gap="large")
    with left:
        chart(
            traces,
            table,
            "token-chart",
            xaxis={"tickvals": steps, "ticktext": [chart_text(token) for token in table["token"]]},
            yaxis={"title": "Cosine"},
            height=380,
        )
    with right:
        rows = [
            (tag("strong", token), tag("span", pattern, cls="muted"), plain, paired)
            for token, plain, paired, pattern in table.iter_rows()
        ]
        listing(["Token", "Top pattern with the headword", "CPAE", "w/ Pair"], rows, table, "tokens")


def show_fitting(found: Fitting, title: str) -> None:
    st.html(tag("h2", title, cls="heading"))
    rows = [
        (word_link(item["label"], item.get("synset", "")), tag("span", item["gloss"], cls="muted"), item["score"])
        for item in found.items.to_dicts()
    ]
    listing(["Word", "Meaning", "Score"], rows, found.items, f"reverse-dictionary-{found.model}")


def reverse() -> None:
    label = "Describe the word that you are looking for, in English or Japanese"
    definition = text_box(label, "definition", DESCRIPTIONS[0])
    examples({text: {"definition": text} for text in DESCRIPTIONS})
    has_rival, answer, found = not script_language(definition), st.container(), None
    left, right = st.columns(2, gap="large") if has_rival else (st.container(width=800), st.empty())
    with left, answering(), st.spinner("Reading the description…"):
        found = lexicon().reverse(definition)
        with answer:
            captions(found.notes)
            st.html(
                tag("p", "The word may be ", tag("strong", word_link(found.items["label"][0])), ".", cls="lead links")
            )
        show_fitting(found, "Words that fit")
    if has_rival and not (found and found.model == "cpae"):
        with right, answering(), suppress(UserError):  # the other side has said what is wrong
            show_fitting(lexicon().reverse(definition, model="cpae"), "The thesis's CPAE, to compare")


VIEWS = {
    "Two words": two_words,
    "Token by token": tokens,
    "Reverse dictionary": reverse,
    "Benchmarks": benchmark_scores,
    "Your own ratings": own_ratings,
}

st.title("How alike are two words?", anchor=False)
st.write(
    "Word vectors mix up *similar* with *related*: opposites keep the same company, so they look alike. The fused "
    "model tells the two apart. It joins word vectors with dictionary definitions and with the synonyms and antonyms "
    "of WordNet, a thesaurus of English."
)
show_chosen_view(VIEWS)
