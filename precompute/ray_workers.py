"""Where shards are parsed and counted: on this machine, or on a Ray cluster."""

import logging
import socket
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from relata.core.errors import UserError
from relata.core.workers import Mapper, in_flight
from relata.resources.workspace import Workspace

_PATIENCE_SECONDS = 5
_RETRIES = 10  # of a shard whose worker or node died


def mapper_for(workspace: Workspace, local: Mapper) -> Mapper:
    return partial(_on_ray, workspace.ray) if workspace.ray else local


def connect(address: str) -> Any:
    try:
        import ray
    except ImportError:
        raise UserError('--ray needs Ray. In Relata\'s folder, run: pip install ".[ray]"') from None
    try:
        host, _, port = address.rpartition("/")[2].rpartition(":")
        if port.isdigit():  # Ray itself would keep trying for many minutes
            socket.create_connection((host.strip("[]"), int(port)), _PATIENCE_SECONDS).close()
        ray.init(address, ignore_reinit_error=True, log_to_driver=False, logging_level=logging.ERROR)
    except OSError, OverflowError, ValueError:
        raise UserError(f"No Ray cluster answers at {address}. Check the address with: ray status") from None
    return ray


def _apply[Item, Result](work: Callable[[Item], Result], item: Item) -> Result | UserError:
    try:
        return work(item)
    except UserError as error:  # returned, since Ray would wrap it in a traceback
        return error


def _on_ray[Item, Result](address: str, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Shards travel by value, so the nodes need Relata installed but no shared disk."""
    ray = connect(address)
    task, shared = ray.remote(max_retries=_RETRIES)(_apply), ray.put(work)
    cores = int(ray.cluster_resources().get("CPU", 1))
    for result in in_flight(partial(task.remote, shared), ray.get, items, 2 * cores):
        if isinstance(result, UserError):
            raise result
        yield result
