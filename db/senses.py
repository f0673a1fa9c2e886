"""A lexicographer's decisions on where new words belong."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any

from relata.db.schema import decision
from sqlalchemy import ColumnElement, Engine, and_, select, text


@dataclass(frozen=True)
class Decision:
    lang: str
    word: str
    synset: str
    relation: str  # "join" or "under"
    accepted: bool
    gloss: str = ""
    known_as: dict[str, Any] | None = field(default=None, compare=False)  # the synset's words and gloss then


def _is_row_of(made: Decision) -> ColumnElement[bool]:
    return and_(*(key == getattr(made, key.name) for key in decision.primary_key))


def replace_decisions(engine: Engine, old: Iterable[Decision], new: Iterable[Decision] = ()) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with engine.begin() as connection:
        for made in old:
            connection.execute(decision.delete().where(_is_row_of(made)))
        for made in new:
            connection.execute(decision.insert().prefix_with("OR REPLACE"), asdict(made) | {"decided_at": now})


def save_decision(engine: Engine, made: Decision) -> None:
    replace_decisions(engine, [], [made])


def amend_decisions(engine: Engine, changes: Iterable[tuple[Decision, Mapping[str, Any]]]) -> None:
    """Each keeps its date."""
    with engine.begin() as connection:
        for made, values in changes:
            connection.execute(decision.update().where(_is_row_of(made)).values(**values))


def read_decisions(engine: Engine, lang: str) -> list[Decision]:
    """By word, and each word's oldest first."""
    table = decision.c
    query = select(*(table[part.name] for part in fields(Decision))).where(table.lang == lang)
    with engine.connect() as connection:
        return [
            Decision(*row) for row in connection.execute(query.order_by(table.word, table.decided_at, text("rowid")))
        ]
