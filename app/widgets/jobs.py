"""The workspace that pages read, and what they show while its jobs have not finished."""

from collections.abc import Sequence
from itertools import chain

import streamlit as st

from app.background import Request
from app.server import background_build, workspace
from app.widgets.text import captions, notice, problem, showing_problems
from precompute import sources
from precompute.catalogue import BENCHMARKS, default_jobs
from precompute.jobs import Job, Status, finished_folder, in_order, is_current, status


def ready(*jobs: Job) -> bool:
    """Whether the jobs are done. If not, shows their progress, and reruns the page when they are."""
    if all(is_current(workspace(), job) for job in jobs):
        return True
    _progress(jobs)
    return False


def require(*jobs: Job) -> None:
    if not ready(*jobs):
        st.stop()


def start_job(job: Job) -> None:
    background_build().ask(Request.for_job(job))


def _obstacle(now: Status) -> str | None:
    """Why the job will not run unless the owner acts."""
    build = background_build()
    if now.state == "running" or any(asked.is_open for asked in build.requests):
        return None
    if now.state == "cancelled":
        return "was cancelled."
    if failure := build.failure_of(now.job):
        return f"could not be made. {'' if workspace().is_public else failure}"
    return None if build.would_run(now.job) else "has not been made here."


@st.fragment(run_every=1.5)
def _progress(jobs: Sequence[Job]) -> None:
    wanted = in_order(workspace(), jobs)
    waiting = [now for job in wanted if (now := status(workspace(), job)).state != "done"]
    if not waiting:
        st.rerun()
    background_build().want(jobs)
    for now in waiting:
        if obstacle := _obstacle(now):
            if workspace().is_public:
                problem(f"“{now.job.title}” {obstacle} This server's owner can run: relata build {now.job.name}")
                return
            problem(f"“{now.job.title}” {obstacle}")
            st.button("Try again", key=f"retry {[job.name for job in jobs]}", on_click=start_job, args=(now.job,))
            return
    others = (status(workspace(), job) for job in default_jobs(workspace()))
    running = next((now for now in chain(waiting, others) if now.state == "running"), None)
    activity = running.activity if running else None
    step = "Starting"
    if running and activity:
        step = running.job.title if workspace().is_public else f"{running.job.title}: {activity.step}"
    st.progress(activity.fraction or 0.0 if activity else 0.0)
    captions([f"Waiting for “{waiting[-1].job.title}”. It is made once, and will appear here by itself.", f"{step}…"])


def offer_upload(name: str, consequence: str) -> None:
    """Say that a benchmark could not be had, and take it as an upload."""
    if not finished_folder(workspace(), BENCHMARKS.name):
        ready(BENCHMARKS)
        return
    source = sources.manifest()[name]
    notice(f"{source.title} could not be downloaded, so {consequence}.")
    if workspace().is_public:
        return
    files = next(iter(source.files)) if len(source.files) == 1 else "a zip of its files"
    with st.expander(f"Upload {source.title}"), showing_problems():
        if uploads := st.file_uploader(
            f"Choose {files}, as published", accept_multiple_files=True, key=f"upload {name}"
        ):
            sources.accept_upload(name, [upload.getvalue() for upload in uploads])
            background_build().retry()
            st.rerun()
