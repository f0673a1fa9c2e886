"""Ray, as two nodes on loopback."""

import os
import signal
import socket
from functools import partial

import pytest
from relata.core.pairs.triples import TripleStore
from relata.precompute.counts import TRIPLES
from relata.precompute.ray_workers import mapper_for
from relata.resources.workspace import Workspace

from tests import tiny
from tests.unit.test_counting import SHARDS, VOCABULARY, rows

ray = pytest.importorskip("ray")


@pytest.fixture(scope="module")
def address(cache):
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # which keeps every node on loopback
        patch.setattr("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False)
        cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        cluster.add_node(**node)
        yield cluster.address
        ray.shutdown()
        cluster.shutdown()


def test_an_address_where_nothing_answers_is_named(fresh, relata):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "No Ray cluster answers" in relata.error("build", "--ray", f"127.0.0.1:{unused.getsockname()[1]}")


def test_a_worker_killed_midway_changes_no_count(address, tmp_path):
    def dying_once(work, shard):
        (tmp_path / f"node-{ray.get_runtime_context().get_node_id()}").touch()
        if work.func.__name__ == "_grouped_links" and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return work(shard)

    def mapper(work, shards):
        return mapper_for(Workspace(tmp_path, ray=address), None)(partial(dying_once, work), shards)

    spread = tiny.counted(tmp_path / "spread", VOCABULARY, *SHARDS, mapper=mapper)
    alone = tiny.counted(tmp_path / "alone", VOCABULARY, *SHARDS)
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("node-*"))) == 2
    assert (rows(spread), spread.patterns) == (rows(alone), alone.patterns)


def test_the_command_parses_and_counts_on_the_cluster(address, relata, tmp_path, monkeypatch):
    (tmp_path / "corpus").mkdir()
    tiny.write_corpus(tmp_path / "corpus" / "tiny.conllu")
    (tmp_path / "corpus" / "more.txt").write_text("The kettle is made of copper.\n")
    counts = []
    for home, options in (("spread", ["--ray", address]), ("alone", [])):
        monkeypatch.setenv("RELATA_HOME", str(tmp_path / home))
        relata("build", "triples", "--corpus", tmp_path / "corpus", *options)
        counts.append(rows(TripleStore.load(Workspace().folder_of(TRIPLES.name))))
    assert counts[0] == counts[1] != []
    (tmp_path / "broken.conllu").write_text("Just some words\n")
    assert relata.error("build", "--corpus", tmp_path / "broken.conllu", "--ray", address).count("line 1") == 1
