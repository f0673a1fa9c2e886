"""Starts Streamlit with Relata's settings, and keeps a build running behind it."""

import os
import socket
from functools import cache
from pathlib import Path

from relata.app.visitors import prepare_libraries
from relata.core.errors import UserError, check_choice

from relata import assets
from relata.lexicon import Lexicon

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ACCESS = "RELATA_ACCESS"


@cache
def lexicon() -> Lexicon:
    """The one that this server shows."""
    return Lexicon.for_pages(is_public=os.environ.get(_ACCESS) != "full")


def access_for(host: str) -> str:
    """The address decides, unless the user knows better: a container listens widely, and a proxy is local."""
    chosen = os.environ.get(_ACCESS) or ("full" if host in _LOOPBACK else "explore")
    return check_choice(_ACCESS, chosen, ("full", "explore"))


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None


def _options(host: str, port: int, is_public: bool) -> dict[str, object]:
    return {
        "server.address": host,
        "browser.serverAddress": "localhost" if host in ("0.0.0.0", "::") else host,
        "server.port": port,
        "server.showEmailPrompt": False,
        "server.fileWatcherType": "none",
        "server.maxUploadSize": 10 if is_public else 100,  # megabytes, which stay in memory for each visitor
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "viewer",
        "client.showErrorDetails": "none" if is_public else "full",
        "client.showErrorLinks": "false",
        "logger.enableRich": False,
        "runner.magicEnabled": False,
        "runner.postScriptGC": False,  # a full collection after every click costs more than the click
        "theme.base": assets.FOLDER / "theme.toml",
    }


def serve(host: str, port: int) -> None:
    from streamlit.web import cli

    _check_address(host, port)
    # Otherwise a web site could point its own name at this machine, and be taken for the owner.
    names = _LOOPBACK if host in _LOOPBACK and not os.environ.get(_ACCESS) else ()
    os.environ[_ACCESS] = access_for(host)
    if lexicon().is_public:
        print(f"Visitors can explore but change nothing. If only you can reach this port, set {_ACCESS}=full.")
    elif host not in _LOOPBACK:
        print(f"{_ACCESS} is full: whoever can reach this port can start jobs and read this machine's files.")
    options = [f"--{name}={value}" for name, value in _options(host, port, lexicon().is_public).items()]
    options += [f"--server.allowedHosts={name}" for name in names]
    lexicon().scheduler.start()
    prepare_libraries()
    try:
        cli.main(["run", str(Path(__file__).with_name("navigation.py")), *options], standalone_mode=False)
    finally:
        lexicon().scheduler.stop()
