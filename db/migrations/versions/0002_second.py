"""Cosines by model's name, corpora by name, and decisions that can recognise their synset."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


_SLOTTED_TABLES = ("result", "activity", "sentence_block", "posting")


def _json(query: str) -> dict | None:
    return json.loads(op.get_bind().scalar(sa.text(query)) or "null")


def _name_corpora() -> None:
    """The one corpus becomes the first of several. A model that had outlived its corpus gets an entry of its own."""
    columns = (
        sa.Column(name, kind, nullable=False) for name, kind in (("slot", sa.Text()), ("description", sa.JSON()))
    )
    table = op.create_table("corpus", sa.Column("name", sa.Text(), primary_key=True), *columns)
    chosen = _json("SELECT value FROM setting WHERE name = 'corpus'")
    card = _json("SELECT summary FROM result WHERE job = 'own'")
    op.execute("DELETE FROM setting WHERE name = 'corpus'")
    corpora, slots = {}, {}
    if chosen:
        corpora["1"] = chosen
        slots = dict.fromkeys(("corpus", "evidence", "own-triples", "own"), "1")
    if card and card["data"]["name"] != (chosen or {}).get("name"):
        corpora["2"] = {"name": card["data"]["name"], "lang": card["data"]["lang"], "paths": [], "files": []}
        slots["own"] = "2"
    for slot, description in corpora.items():
        op.execute(table.insert().values(name=description["name"], slot=slot, description=description))
    for job, slot in slots.items():
        for name in _SLOTTED_TABLES:
            op.execute(f"UPDATE {name} SET job = '{job}@{slot}' WHERE job = '{job}'")
    if slots:
        setting = sa.table("setting", sa.column("name"), sa.column("value", sa.JSON()))
        in_use = {"current": "1" if chosen else "", "model": slots["own"]}
        op.execute(setting.insert().values(name="corpus", value=in_use))


def upgrade() -> None:
    _name_corpora()
    op.add_column("decision", sa.Column("known_as", sa.JSON()))
    op.add_column("rated_pair", sa.Column("cosines", sa.JSON()))
    by_model = "json_object('vectors', vectors, 'cpae', cpae, 'cpae-pair', cpae_pair, 'fused', fused)"
    op.execute(f"UPDATE rated_pair SET cosines = {by_model}")
    with op.batch_alter_table("rated_pair") as table:
        table.alter_column("cosines", nullable=False)
        for column in ("vectors", "cpae", "cpae_pair", "fused"):
            table.drop_column(column)
