"""The user's corpora, and which of them is in use."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from relata.db import schema
from relata.db.jobs import read_setting
from sqlalchemy import Engine, select


@dataclass(frozen=True)
class Corpus:
    name: str
    slot: str  # tells its jobs' rows from another corpus's
    description: dict[str, Any] = field(compare=False)  # its name, language, paths and files


class InUse(NamedTuple):
    """Two slots. `model` is the current corpus's or, while WordNet's glosses are current, the last one's."""

    current: str = ""
    model: str = ""


def read_corpora(engine: Engine) -> list[Corpus]:
    with engine.connect() as connection:
        return [Corpus(*row) for row in connection.execute(select(schema.corpus).order_by(schema.corpus.c.name))]


def read_in_use(engine: Engine) -> InUse:
    return InUse(**read_setting(engine, "corpus") or {})


def save_in_use(engine: Engine, in_use: InUse, added: Corpus | None = None, removed: str = "") -> None:
    """In one step with adding a corpus, which replaces any of its name, or with removing the one of that name."""
    with engine.begin() as connection:
        connection.execute(schema.corpus.delete().where(schema.corpus.c.name == removed))
        if added:
            connection.execute(schema.corpus.insert().prefix_with("OR REPLACE"), asdict(added))
        connection.execute(
            schema.setting.insert().prefix_with("OR REPLACE"), {"name": "corpus", "value": in_use._asdict()}
        )
