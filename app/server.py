"""Starts Streamlit with Relata's settings, and keeps a build running behind it."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import assets
from core.errors import UserError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")

_builder: subprocess.Popen[bytes] | None = None
_builder_lock = threading.Lock()


def is_private() -> bool:
    """Whether only this machine's own user can reach the app."""
    import streamlit as st

    return st.get_option("server.address") in _LOOPBACK


def is_building() -> bool:
    return _builder is not None and _builder.poll() is None


def build_in_background(restart: bool = False) -> None:
    """Run every missing job in a process of its own, which gives way to the pages."""
    from precompute.workspace import Workspace

    global _builder
    with _builder_lock:
        if restart:
            _stop_building()
        if not is_building():
            with (Workspace().home / "build.log").open("wb") as log:
                _builder = subprocess.Popen(
                    [sys.executable, "-m", "app", "build"],
                    cwd=assets.FOLDER.parent,
                    env=os.environ | _background_settings(),
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
            if hasattr(os, "setpriority"):
                os.setpriority(os.PRIO_PROCESS, _builder.pid, 15)


def _background_settings() -> dict[str, str]:
    folders = {name: os.environ.get(name) for name in ("RELATA_HOME", "RELATA_CACHE", "RELATA_SOURCES")}
    absolute = {name: str(Path(folder).expanduser().absolute()) for name, folder in folders.items() if folder}
    return absolute | {"OMP_NUM_THREADS": str(max(1, (os.cpu_count() or 1) - 1))}


def _stop_building() -> None:
    if _builder:
        _builder.kill()  # jobs are made to survive this
        _builder.wait()


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None


def serve(host: str, port: int) -> None:
    from streamlit.web import cli

    from precompute.workspace import Workspace

    _check_address(host, port)
    Workspace().engine.dispose()  # a workspace that cannot be opened is reported here, not on a page
    options = {
        "server.address": host,
        "browser.serverAddress": "localhost" if host in ("0.0.0.0", "::") else host,
        "server.port": port,
        "server.showEmailPrompt": False,
        "server.fileWatcherType": "none",
        "server.maxUploadSize": 100,
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "viewer",
        "client.showErrorDetails": "full" if host in _LOOPBACK else "none",
        "runner.magicEnabled": False,
        "runner.postScriptGC": False,  # a full collection after every click costs more than the click
        "theme.base": assets.FOLDER / "theme.toml",
    }
    build_in_background()
    try:
        script = Path(__file__).with_name("navigation.py")
        cli.main(["run", str(script), *(f"--{name}={value}" for name, value in options.items())], standalone_mode=False)
    finally:
        _stop_building()
