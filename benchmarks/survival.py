"""Kills a build at random points, runs two at once, and fills its disk. Each must end as a calm build does.

    python -m benchmarks.survival CORPUS [--kills 20] [--small-disk FOLDER]

CORPUS should take about a minute to build. FOLDER is on a disk that may be filled, such as a tmpfs of 400 MB.
"""

import hashlib
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from relata.core.weights import checksum
from relata.db.senses import Decision, read_decisions, save_decision
from relata.precompute.catalogue import all_jobs
from relata.precompute.runner import job_status
from relata.resources.workspace import Workspace

from relata.status import Status

_DECISION = Decision("en", "owlet", "01621127-n", "under", True, "a young owl")
_COUNTS = "own-triples"
_TRAINING_MINUTES = "0.05"  # or nearly every kill would fall in training


def _start(home: Path, corpus: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-m", "relata.app", "build", "--corpus", str(corpus), "--minutes", _TRAINING_MINUTES],
        env=os.environ | {"RELATA_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def _finish(process: subprocess.Popen[str]) -> None:
    printed = process.communicate()[1]
    assert process.returncode == 0, printed


def _prepared(home: Path) -> Path:
    """A workspace that already holds something to lose."""
    save_decision(Workspace(home).engine, _DECISION)
    return home


def _check_intact(home: Path) -> dict[str, str]:
    """Returns each finished model's checksum."""
    workspace = Workspace(home)
    with closing(sqlite3.connect(home / "relata.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert read_decisions(workspace.engine, "en") == [_DECISION]
    own = [model for model in Status(workspace).models if not model.is_shipped]
    sums = {model.name: checksum(model.folder / "weights.safetensors") for model in own}
    assert sums == {model.name: model.card()["sha256"] for model in own}
    workspace.engine.dispose()
    return sums


def _outcome(home: Path) -> dict[str, object]:
    """A digest of the counts, and the size of each table."""
    workspace = Workspace(home)
    files = sorted(workspace.folder_of(all_jobs(workspace)[_COUNTS].name).rglob("*.*"))
    digest = hashlib.sha256(b"".join(checksum(file).encode() for file in files)).hexdigest()
    with closing(sqlite3.connect(home / "relata.sqlite")) as connection:
        tables = ("result", "activity", "vector", "posting", "sentence_block")
        return {"counts": digest} | {t: connection.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables}


def _kill_often(home: Path, corpus: Path, kills: int, seconds: float, expected: object) -> Counter[str]:
    """Where the kills fell. A build that gets to its end is checked, and a new one is begun."""
    places: Counter[str] = Counter()
    _prepared(home)
    while places.total() < kills:
        models, process = _check_intact(home), _start(home, corpus)
        with suppress(subprocess.TimeoutExpired):
            printed = process.communicate(timeout=random.uniform(0, seconds / 2))[1]
            assert process.returncode == 0, printed
            assert _outcome(home) == expected
            shutil.rmtree(home)
            _prepared(home)
            continue
        workspace = Workspace(home)
        running = [name for name, job in all_jobs(workspace).items() if job_status(workspace, job).state == "running"]
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        workspace.engine.dispose()
        places[running[0] if running else "outside any job"] += 1
        assert models.items() <= _check_intact(home).items()
    _finish(_start(home, corpus))
    assert _outcome(home) == expected
    return places


def _fill_the_disk(home: Path, corpus: Path, needed: int, expected: object) -> list[str]:
    """Leaves the build a little more room each time, until it has enough."""
    ballast, messages = _prepared(home).with_name("ballast"), []
    for share in (0, 0.01, 0.05, 0.1, 0.2, 0.3):
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(home).free - int(share * needed))
        process = _start(home, corpus)
        printed = process.communicate()[1]
        ballast.unlink()
        _check_intact(home)
        if process.returncode:
            assert "disk is full" in printed and "Traceback" not in printed, printed
            messages.append(printed.splitlines()[-1])
    _finish(_start(home, corpus))
    assert _outcome(home) == expected
    return messages


def main(corpus: Path, kills: int = 20, small_disk: Path | None = None) -> None:
    with TemporaryDirectory() as folder:
        calm, started = _prepared(Path(folder, "calm")), time.perf_counter()
        _finish(_start(calm, corpus))
        seconds, expected = time.perf_counter() - started, _outcome(calm)
        print(f"A calm build took {seconds:.0f} s: {expected}", flush=True)

        shared = _prepared(Path(folder, "shared"))
        for process in [_start(shared, corpus), _start(shared, corpus)]:
            _finish(process)
        assert _check_intact(shared) and _outcome(shared) == expected
        print("Two builds at once gave the same.", flush=True)

        if small_disk:
            with TemporaryDirectory(dir=small_disk) as small:
                needed = sum(file.stat().st_size for file in calm.rglob("*"))
                messages = _fill_the_disk(Path(small, "home"), corpus, needed, expected)
            print(f"{len(messages)} builds met a full disk and said so, and the next gave the same.", flush=True)

        places = _kill_often(Path(folder, "killed"), corpus, kills, seconds, expected)
        print(f"{kills} kills lost nothing, and the builds gave the same. They fell in: {dict(places)}")


if __name__ == "__main__":
    typer.run(main)
