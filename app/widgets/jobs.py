"""The workspace that pages read, and what they show while its jobs have not finished."""

from collections.abc import Sequence

import streamlit as st

from app.background import background_build
from app.server import is_private
from app.widgets.text import captions, notice, problem, showing_problems
from precompute import sources
from precompute.catalogue import BENCHMARKS, default_jobs
from precompute.jobs import Job, finished_folder, in_order, is_current, status
from precompute.workspace import Workspace


@st.cache_resource(show_spinner=False)
def workspace() -> Workspace:
    return Workspace()


def ready(*jobs: Job) -> bool:
    """Whether the jobs are done. If not, shows their progress, and reruns the page when they are."""
    if all(is_current(workspace(), job) for job in jobs):
        return True
    _progress(jobs)
    return False


def require(*jobs: Job) -> None:
    if not ready(*jobs):
        st.stop()


@st.fragment(run_every=1.5)
def _progress(jobs: Sequence[Job]) -> None:
    wanted = in_order(workspace(), jobs)
    waiting = [now for job in wanted if (now := status(workspace(), job)).state != "done"]
    if not waiting:
        st.rerun()
    everything = (status(workspace(), job) for job in default_jobs(workspace()))
    running = next((now for now in [*waiting, *everything] if now.state == "running"), None)
    if failed := next(
        (now for now in waiting if background_build().has_failed(now.job) and now.state != "running"), None
    ):
        cause = failed.activity.error if failed.activity else None
        problem(
            f"{failed.job.title} could not be made. {cause or 'Its process ended early, perhaps for lack of memory.'}"
        )
        if is_private():
            st.button("Try again", key=f"retry {jobs[0].name}", on_click=background_build().retry)
        return
    background_build().want(jobs)
    activity = running.activity if running else None
    step = f"{running.job.title}: {activity.step}" if running and activity else "Starting"
    st.progress(activity.fraction or 0.0 if activity else 0.0)
    captions([f"Waiting for “{waiting[-1].job.title}”. It is made once, and will appear here by itself.", f"{step}…"])


def offer_upload(name: str, consequence: str) -> None:
    """Say that a benchmark could not be had, and take it as an upload."""
    if not finished_folder(workspace(), BENCHMARKS):
        ready(BENCHMARKS)
        return
    source = sources.manifest()[name]
    notice(f"{source.title} could not be downloaded, so {consequence}.")
    if not is_private():
        return
    files = next(iter(source.files)) if len(source.files) == 1 else "a zip of its files"
    with st.expander(f"Upload {source.title}"), showing_problems():
        if uploads := st.file_uploader(
            f"Choose {files}, as published", accept_multiple_files=True, key=f"upload {name}"
        ):
            sources.accept_upload(name, [upload.getvalue() for upload in uploads])
            background_build().retry()
            st.rerun()
