"""A workspace: one SQLite file, and a folder of files for each job that has run."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import Engine

from core.errors import UserError
from db.store import open_store


def default_home() -> Path:
    return Path(os.environ.get("RELATA_HOME") or user_data_path("relata")).expanduser().absolute()


@dataclass(frozen=True)
class Workspace:
    home: Path = field(default_factory=default_home)
    device: str = "auto"
    minutes: float | None = None  # a time budget that replaces each training job's own
    ray: str | None = None  # the address of a cluster that parses and counts
    is_public: bool = False  # served beyond this machine, so pages change nothing

    @cached_property
    def engine(self) -> Engine:
        try:
            (self.home / "jobs").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"{self.home} cannot be written ({error.strerror}). Set RELATA_HOME to another folder."
            ) from None
        return open_store(self.home / "relata.sqlite", read_only=self.is_public)

    def check_writable(self) -> None:
        """For changes that do not go through the database, which refuses a visitor's by itself."""
        if self.is_public:
            raise UserError("This server is shared, so only its owner can change it. Run Relata yourself to do that.")
