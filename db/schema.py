"""The tables. A change here needs a migration in `db/migrations/versions`."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, LargeBinary, MetaData, Table, Text

REVISION = "0002"

metadata = MetaData()


def _results(name: str, *columns: Column) -> Table:
    """A table whose rows belong to a job, and are replaced whenever that job runs."""
    return Table(name, metadata, Column("job", Text, primary_key=True), *columns, info={"results": True})


def _key(name: str, kind: type = Text) -> Column:
    return Column(name, kind, primary_key=True)


def _value(name: str, kind: type = Text) -> Column:
    return Column(name, kind, nullable=False)


setting = Table("setting", metadata, _key("name"), _value("value", JSON))

result = Table(
    "result",
    metadata,
    _key("job"),
    _value("fingerprint"),
    _value("provenance", JSON),
    _value("summary", JSON),
    _value("seconds", Float),
    _value("finished_at"),
)

activity = Table("activity", metadata, _key("job"), _value("step"), Column("fraction", Float), Column("error", Text))

vector = _results("vector", _key("space"), _key("position", Integer), _value("label"), _value("data", LargeBinary))

predicted_pattern = _results(
    "predicted_pattern", _key("a"), _key("b"), _key("rank", Integer), _value("template"), _value("score", Float)
)

domain_pair = _results(
    "domain_pair", _key("domain"), _key("position", Integer), _value("a"), _value("b"), _value("relation")
)

projection = _results(
    "projection", _key("domain"), _key("model"), _key("position", Integer), _value("x", Float), _value("y", Float)
)

sentence_block = _results("sentence_block", _key("block", Integer), _value("data", LargeBinary))

posting = _results("posting", _key("word"), _key("shard", Integer), _value("sentences", LargeBinary))

rated_pair = _results(
    "rated_pair",
    _key("benchmark"),
    _key("position", Integer),
    _value("a"),
    _value("b"),
    _value("human", Float),
    _value("cosines", JSON),  # by word model
)

# A user's corpus. The jobs that belong to it store their rows as JOB@SLOT.
corpus = Table("corpus", metadata, _key("name"), _value("slot"), _value("description", JSON))
# What a language model made of each pair that it has read, in that order. Only a cache.
pair_feature = Table("pair_feature", metadata, _key("model"), _key("a"), _key("b"), _value("data", LargeBinary))

# The lexicographer's own work. No job writes or deletes it.
decision = Table(
    "decision",
    metadata,
    _key("lang"),
    _key("word"),
    _key("synset"),
    _key("relation"),
    _value("accepted", Boolean),
    _value("gloss"),
    _value("decided_at"),
    Column("known_as", JSON),  # the synset's words and gloss, by which it is recognised in a renumbered lexicon
)
