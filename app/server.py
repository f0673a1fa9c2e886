"""Starts Streamlit with Relata's settings, and keeps a build running behind it."""

import socket
from pathlib import Path

import assets
from core.errors import UserError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def is_private() -> bool:
    """Whether only this machine's own user can reach the app."""
    import streamlit as st

    return st.get_option("server.address") in _LOOPBACK


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None


def serve(host: str, port: int) -> None:
    from streamlit.web import cli

    from app.background import background_build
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
    background_build().start()
    try:
        script = Path(__file__).with_name("navigation.py")
        cli.main(["run", str(script), *(f"--{name}={value}" for name, value in options.items())], standalone_mode=False)
    finally:
        background_build().stop()
