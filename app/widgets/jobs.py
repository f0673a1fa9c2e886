"""What a page shows while the jobs that an answer needs have not finished."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.text import captions, notice, problem, showing_problems

from relata.types import NotReadyError


@contextmanager
def answering() -> Iterator[None]:
    """In place of what the block cannot show yet, a mistake's one line or a job's progress."""
    try:
        with showing_problems():
            yield
    except NotReadyError as error:
        _progress(error.with_traceback(None))


@st.fragment(run_every=1.5)
def _progress(error: NotReadyError) -> None:
    scheduler = lexicon().scheduler
    if not (wait := scheduler.wait_for(error.jobs)):
        st.rerun()
    if not wait.obstacle:
        st.progress(wait.fraction)
        captions([f"Waiting for “{wait.title}”. It is made once, and will appear here by itself.", f"{wait.step}…"])
    elif lexicon().is_public:
        problem(f"“{wait.title}” {wait.obstacle} This server's owner can run: relata build {wait.job}")
    else:
        problem(f"“{wait.title}” {wait.obstacle}")
        st.button("Try again", key=f"retry {error}", on_click=scheduler.ask_for_job, args=(wait.job,))


def offer_upload(name: str, consequence: str) -> None:
    """If a benchmark could not be had, say so, and take it as an upload."""
    with answering():
        if not (source := lexicon().missing_source(name)):
            return
        notice(f"{source.title} could not be downloaded, so {consequence}.")
        if lexicon().is_public:
            return
        files = next(iter(source.files)) if len(source.files) == 1 else "a zip of its files"
        with st.expander(f"Upload {source.title}"), showing_problems():
            label = f"Choose {files}, as published"
            if uploads := st.file_uploader(label, accept_multiple_files=True, key=f"upload {name}"):
                lexicon().add_source(name, [upload.getvalue() for upload in uploads])
                lexicon().scheduler.retry()
                st.rerun()
