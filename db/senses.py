"""A lexicographer's decisions on where new words belong."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from relata.db.schema import decision
from sqlalchemy import Engine, select


@dataclass(frozen=True)
class Decision:
    lang: str
    word: str
    synset: str
    relation: str  # "join" or "under"
    accepted: bool
    gloss: str = ""


def save_decision(engine: Engine, made: Decision) -> None:
    row = asdict(made) | {"decided_at": datetime.now(UTC).isoformat(timespec="seconds")}
    with engine.begin() as connection:
        connection.execute(decision.insert().prefix_with("OR REPLACE"), row)


def withdraw_decision(engine: Engine, made: Decision) -> None:
    with engine.begin() as connection:
        connection.execute(decision.delete().where(*(key == getattr(made, key.name) for key in decision.primary_key)))


def read_decisions(engine: Engine, lang: str) -> list[Decision]:
    query = select(*decision.c[:-1]).where(decision.c.lang == lang).order_by(decision.c.word, decision.c.synset)
    with engine.connect() as connection:
        return [Decision(*row) for row in connection.execute(query)]
