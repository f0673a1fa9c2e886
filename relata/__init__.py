"""Explore how words relate.

>>> import relata
>>> relata.load().pair("tulip", "flower").relation.sentence
'a tulip is a kind of flower'
"""

# Without this, inspect.signature fails on `load`, whose result is imported only for type checking.
from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

# An install has `core` and the other packages inside this one. A checkout has them beside it.
if not Path(__file__).with_name("core").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

from relata.core import __version__
from relata.core.errors import UserError

if TYPE_CHECKING:
    from relata.lexicon import Lexicon

__all__ = ["UserError", "__version__", "load"]


def load(home: str | os.PathLike[str] | None = None, device: str = "auto") -> Lexicon:
    """Open a workspace: by default the one that the app and the commands use. `device` is auto, cpu or cuda."""
    from relata.lexicon import Lexicon  # it imports torch

    return Lexicon.open(home, device)
