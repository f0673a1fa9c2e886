"""Workspace: jobs, the user's own corpus, model cards, and sources with their licences."""

from collections.abc import Iterator
from typing import Any

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, ORANGE, chart
from relata.app.widgets.inputs import choice, show_chosen_view
from relata.app.widgets.tables import html_table, listing
from relata.app.widgets.text import Html, caption, captions, link, notice, problem, showing_problems, tag
from relata.core.lang import language_name
from relata.core.schedule import CURVE_POINTS

from relata.types import MOST_FILES, Order

LANGUAGES = {"As the text shows": [], "English": ["--lang", "en"], "Japanese": ["--lang", "ja"]}
BADGES = {"done": "good", "running": "busy", "failed": "bad", "cancelled": "bad"}
CURVES = {"losses": ("Loss on one batch", BLUE), "dev_scores": ("Score on held-out data", ORANGE)}
CORPUS_ORDER = "Building from "


def badge(text: str, kind: str = "") -> Html:
    return tag("span", text, cls=f"badge {kind}")


def with_note(text: object, note: object) -> Html:
    return tag("div", text, tag("div", note, cls="muted"))


def size(megabytes: float) -> str:
    return f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{megabytes:g} MB"


@st.fragment(run_every=2)
def watch_for_news(seen: object) -> None:
    """The facts above take long to measure, so they are redrawn only when a build has ended."""
    if news() != seen:
        st.rerun()


def news() -> object:
    return lexicon().corpora().to_dict(), [id(order) for order in lexicon().scheduler.orders if not order.is_open]


def show_facts() -> None:
    watch_for_news(news())
    status = lexicon().status()
    facts = [("Corpus", status.corpus, ""), ("Device", status.device.upper(), "")]
    for folder in status.folders:
        free = "" if folder["free_megabytes"] is None else f", {size(folder['free_megabytes'])} free"
        facts.append((folder["name"].capitalize(), size(folder["megabytes"]) + free, folder["path"] or ""))
    cells = (
        tag("div", tag("div", name, cls="muted"), with_note(tag("strong", fact), note)) for name, fact, note in facts
    )
    st.html(tag("div", *cells, cls="facts"))


def show_order(order: Order) -> None:
    if order.state == "failed":
        problem(f"{order.title} failed. {order.error}")
    elif order.state == "done" and order.title.startswith(CORPUS_ORDER):
        notice(f"{order.title} has finished. ", link("Try your words on the Pairs page.", "pairs"))
        captions(order.notes)
    elif not order.is_open:
        caption(f"{order.title}: {order.state}.")
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            waits = " waits for the job above." if order.state == "waiting" else "…"
            st.html(tag("div", tag("strong", order.title), waits))
            if not lexicon().is_public:
                st.button("Cancel", key=f"cancel {id(order)}", on_click=lexicon().scheduler.cancel, args=(order,))


def show_curve(values: list[float], name: str, steps: int, key: str) -> None:
    """A whole run has `steps` + 1 values, and one that is under way has fewer."""
    title, colour = CURVES[name]
    shares = [round(100 * place / max(1, steps)) for place in range(len(values))]
    line = {"type": "scatter", "mode": "lines", "x": shares, "y": values, "line": {"color": colour}, "name": title}
    st.header(title, anchor=False)
    data = pl.DataFrame({"percent_done": shares, name: values})
    chart([line], data, key, height=300, xaxis={"title": "% of training", "range": [0, 100]})


def show_activity(rows: list[dict[str, Any]]) -> None:
    build = lexicon().scheduler
    current, running = build.current, [row for row in rows if row["state"] == "running"]
    with st.container(border=True):
        if current and current.is_open:
            show_order(current)
        elif running:
            caption("A build that was started in a terminal is running. Stop it there.")
        elif not any(order.is_open for order in build.orders):
            caption("Nothing is running.")
        for row in running:
            st.progress(row["progress"] or 0.0)
            share = f" {row['progress']:.0%}" if row["progress"] else ""
            caption(": ".join(filter(None, (row["makes"], row["detail"]))), share)
            if len(losses := lexicon().status().losses_so_far(row["name"])) > 1:
                show_curve(losses, "losses", CURVE_POINTS, f"{row['name']}-losses")
        for order in reversed(build.orders):
            if order is not current:
                show_order(order)


@st.fragment(run_every=2)
def watch_jobs(with_table: bool) -> None:
    rows = lexicon().status().jobs
    show_activity(rows)
    if with_table:
        cells = [
            (
                with_note(row["makes"], row["name"]),
                badge(row["state"], BADGES.get(row["state"], "")),
                tag("span", row["detail"], cls="muted"),
            )
            for row in sorted(rows, key=lambda row: row["state"] in ("done", "on order"))
        ]
        listing(["Job", "State", ""], cells, pl.DataFrame(rows), "jobs")


def jobs() -> None:
    if lexicon().is_public:
        caption("This server is shared, so only its owner can start or cancel jobs.")
    else:
        known = {row["name"]: row["makes"] for row in lexicon().status().jobs}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox(
                "The jobs that the pages need run by themselves. Start another, or one that you cancelled",
                known,
                index=None,
                format_func=lambda name: f"{known[name]} · {name}",
                placeholder="Choose a job",
                help="Training can take from minutes to hours. The model that it makes is used in this workspace from "
                "then on, and the shipped one is kept.",
            )
            if st.button("Start", type="primary", disabled=not name) and name:
                lexicon().scheduler.ask_for_job(name)
    watch_jobs(with_table=True)


def change_corpora(**change: str) -> None:
    with showing_problems():
        lexicon().corpora(**change)
        lexicon().scheduler.retry()


def kept_corpora() -> None:
    corpora = lexicon().corpora().items
    if not len(corpora):
        return
    st.header("Your corpora", anchor=False)
    for name, lang, sentences, has_model, is_current in corpora.iter_rows():
        size = "its sentences were not kept" if sentences is None else f"{sentences:,} sentences"
        about = f"{language_name(lang)}, {size}, {'with its model' if has_model else 'no model yet'}"
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.html(with_note(tag("strong", name), about))
            if is_current:
                st.html(badge("current", "good"), width="content")
            else:
                st.button("Use", key=f"use {name}", on_click=change_corpora, kwargs={"use": name})
            with st.popover("Delete"):
                caption("Its sentences and its model go for good, with any uploaded copy of its files.")
                st.button("Delete for good", key=f"delete {name}", on_click=change_corpora, kwargs={"delete": name})
    if corpora["current"].any() and st.button("Go back to WordNet's glosses", type="tertiary", icon=":material/undo:"):
        lexicon().scheduler.ask(Order("Going back to WordNet's glosses", ["build", "corpus", "--default-corpus"]))


def own_corpus() -> None:
    if lexicon().is_public:
        return notice(
            "This server is shared, so only its owner can give it a corpus. Run Relata yourself to use yours."
        )
    left, right = st.columns([3, 2], gap="large")
    with left, st.form("corpus", border=False):
        typed = st.text_input("A file or folder on this machine", placeholder="~/texts")
        uploads = st.file_uploader(f"Or upload up to {MOST_FILES} files", accept_multiple_files=True)
        name = st.text_input("A name for it (optional)", max_chars=100)
        language = st.radio("Language of the text", LANGUAGES, horizontal=True)
        if st.form_submit_button("Build", type="primary"):
            with showing_problems():
                path = lexicon().corpus_at(typed, [(upload.name, upload.getvalue()) for upload in uploads])
                arguments = ["build", "--corpus", str(path), *LANGUAGES[language], "--json"]
                if name.strip():
                    arguments.append(f"--corpus-name={name.strip()}")
                lexicon().scheduler.ask(Order(CORPUS_ORDER + path.name, arguments))
    with right:
        caption(
            "Text, Markdown, HTML, subtitles, CoNLL-U, JSON Lines or WikiExtractor's output, compressed or not. "
            "Relata parses it, counts the patterns that join its words, and adapts the shipped pair model to them. "
            "It becomes the current corpus once that has finished, and your other corpora are kept."
        )
        watch_jobs(with_table=False)
    kept_corpora()


def flattened(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A card's nested facts as rows. Tables of numbers, which their own pages draw, are left out."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from flattened(f"{name} › {key}" if name else key, inner)
    elif isinstance(value, list):
        if not any(isinstance(item, list | dict) for item in value):
            yield name.replace("_", " "), ", ".join(map(str, value))
    elif value is not None:
        text = f"{value:.4g}" if isinstance(value, float) else f"{value:,}" if type(value) is int else str(value)
        yield name.replace("_", " "), text


def models() -> None:
    stored = {model.title: model for model in lexicon().status().models}
    model = stored[choice("Model", list(stored), "model", width=320)]
    card = model.card()
    curves, settings = {name: card.pop(name, []) for name in CURVES}, card.pop("settings", {})
    card["sha256"] = card["sha256"][:16] + "…"
    origin = "Ships with Relata" if model.is_shipped else "Trained in this workspace"
    caption(f"{origin}, {size(model.megabytes)}. Its card records how it was made, and how to make it again.")
    left, right = st.columns(2, gap="large")
    with left:
        facts = list(flattened("", card))
        listing(["Model card", ""], facts, pl.DataFrame(facts, ["fact", "value"], orient="row"), "model-card")
    with right:
        for name, values in curves.items():
            if values:
                show_curve(values, name, len(values) - 1, name)
        with st.expander("Settings"):
            st.html(html_table(["Setting", "Value"], flattened("", settings)))


def sources() -> None:
    rows = lexicon().status().sources
    caption("Other people's data and models. Each is fetched when a job first needs it, and keeps its own licence.")
    cells = [
        (
            with_note(row["title"], row["credit"]),
            row["licence"],
            badge("here", "good") if row["fetched"] else badge("not fetched"),
        )
        for row in rows
    ]
    listing(["Source", "Licence", ""], cells, pl.DataFrame(rows), "sources")


VIEWS = {"Jobs": jobs, "Your corpus": own_corpus, "Models": models, "Sources": sources}

st.title("What is in this workspace?", anchor=False)
st.write("Follow the jobs that fill the pages, build from your own text, and see where each model came from.")
show_facts()
show_chosen_view(VIEWS)
