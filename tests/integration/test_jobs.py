from dataclasses import replace

import pytest
from relata.core.schedule import CURVE_FILE
from relata.precompute.runner import Job, Output, build
from relata.resources.workspace import Workspace

from relata.status import Status


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def test_the_curve_of_a_run_with_other_options_is_found(fresh):
    seen = []

    def run(_, folder):
        (folder / CURVE_FILE).write_text("[3, 2]")
        seen.append(Status(fresh).losses_so_far("timed"))
        return Output()

    assert Status(fresh).losses_so_far("timed") == []
    build(replace(fresh, minutes=1), [Job("timed", "", run, inputs=lambda workspace: workspace.minutes)])
    assert seen == [[3, 2]]
