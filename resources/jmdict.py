"""Reads JMdict out of jamdict's SQLite file."""

import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from relata.core.lang.jmdict import Jmdict
from relata.core.progress import announce

# How JMdict's parts of speech begin, or what they hold.
_POS = {
    "noun": "^noun [(]|^noun, |^pronoun|^numeric",
    "verb": "^(Godan|Ichidan|Kuru|suru verb|irregular)",
    "adjective": "^adjective [(]keiyoushi",
    "quality": "keiyodoshi",
    "adverb": "^adverb",
    "suru": "takes the aux. verb suru",
    "intransitive": "^intransitive",
}
_USUALLY_KANA = "word usually written using kana alone"
_RUDE = "^(vulgar|derogatory|rude)"
_PERSONAL_NAMES = ["fem", "masc", "given", "surname", "unclass"]
_NEWS_BANDS = 48


def _listed(database: sqlite3.Connection, table: str, owner: str, name: str) -> pl.DataFrame:
    """Columns ID and `name`: the table's texts for each of their owners."""
    texts = pl.DataFrame(
        database.execute(f"SELECT {owner}, text FROM {table} ORDER BY rowid").fetchall(),
        {"ID": pl.Int64, name: pl.String},
        orient="row",
    )
    return texts.group_by("ID", maintain_order=True).agg(name)


def _with_lists(table: pl.DataFrame, database: sqlite3.Connection, owner: str, **tables: str) -> pl.DataFrame:
    for name, source in tables.items():
        table = table.join(_listed(database, source, owner, name), "ID", "left", maintain_order="left")
    return table.with_columns(pl.col(*tables).fill_null([]))


def _holds(column: str, pattern: str) -> pl.Expr:
    return pl.col(column).list.join("\n").str.contains(f"(?m){pattern}")


def _senses(database: sqlite3.Connection) -> pl.DataFrame:
    table = pl.read_database("SELECT ID, idseq FROM Sense ORDER BY ID", database)
    lists = {"glosses": "SenseGloss", "pos": "pos", "misc": "misc", "kanji": "stagk", "kana": "stagr"}
    table = _with_lists(table, database, "sid", **lists, see_also="xref", opposites="antonym")
    pos = pl.concat_list(pl.when(_holds("pos", pattern)).then(pl.lit(name)) for name, pattern in _POS.items())
    words = pl.col("see_also", "opposites").list.eval(pl.element().str.replace("・.*", ""))
    table = table.with_columns(words, pos=pos.list.drop_nulls(), only_for=pl.concat_list("kanji", "kana"))
    return table.group_by("idseq", maintain_order=True).agg(
        senses=pl.struct("glosses", "pos", "only_for", "see_also", "opposites"),
        prefers_kana=_holds("misc", _USUALLY_KANA).first(),
        is_rude=_holds("misc", _RUDE).first(),
    )


def _spellings(database: sqlite3.Connection, table: str, marks: str) -> pl.DataFrame:
    found = pl.read_database(f"SELECT ID, idseq, text FROM {table} ORDER BY ID", database)
    found = _with_lists(found, database, "kid", marks=marks)
    band = pl.col("marks").list.join(" ").str.extract(r"nf(\d\d)").cast(pl.Int32).fill_null(_NEWS_BANDS)
    return found.select(
        "idseq",
        spelling=pl.col("text").str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s", ""),
        is_kana=pl.lit(table == "Kana"),
        is_marked=pl.col("marks").list.len() > 0,
        frequency=0.4 * _holds("marks", "^(ichi1|spec1|gai1)") + 0.3 * (1 - band / _NEWS_BANDS),
    )


def _names(database: sqlite3.Connection) -> pl.LazyFrame:
    """People's first names come last, since almost any word is one."""
    query = """SELECT coalesce(k.text, r.text) AS spelling, r.text AS reading, g.text AS gloss, t.text AS kind
        FROM NEKana r LEFT JOIN NEKanji k USING (idseq) JOIN NETranslation n USING (idseq)
        JOIN NETransGloss g ON g.tid = n.ID JOIN NETransType t ON t.tid = n.ID ORDER BY g.rowid"""
    found = pl.read_database(query, database).with_columns(pl.col("spelling").str.normalize("NFKC").str.to_lowercase())
    ordered = found.sort("spelling", pl.col("kind").is_in(_PERSONAL_NAMES), maintain_order=True)
    return ordered.drop("kind").unique(["spelling", "reading"], keep="first", maintain_order=True).lazy()


def read_jmdict(file: Path) -> Jmdict:
    with closing(sqlite3.connect(file)) as database:
        entries, names = _senses(database), _names(database)
        spellings = pl.concat([_spellings(database, "Kanji", "KJP"), _spellings(database, "Kana", "KNP")])
    first = (
        spellings.sort("is_marked", descending=True, maintain_order=True)
        .group_by("idseq")
        .agg(first=pl.col("spelling").first(), reading=pl.col("spelling").filter("is_kana").first())
    )
    entries = entries.join(first, "idseq", maintain_order="left").with_row_index("entry")
    entries = entries.with_columns(written=pl.when("prefers_kana").then("reading").otherwise("first"))
    is_usual = pl.col("spelling") == pl.col("written")
    spellings = spellings.join(entries["idseq", "entry", "written"], "idseq").select(
        "spelling",
        "entry",
        standing=(2 * pl.col("is_marked") + 1.2 * is_usual + pl.col("frequency")).cast(pl.Float32),
    )
    ordered = spellings.sort("spelling", "standing", "entry", descending=[False, True, False])
    distinct = ordered.unique(["spelling", "entry"], maintain_order=True)
    return Jmdict(entries["written", "reading", "senses", "is_rude"], distinct, names)


def convert_jmdict(package: Path, target: Path) -> None:
    announce("Reading JMdict")
    with TemporaryDirectory(dir=target) as scratch:
        file = Path(scratch, "jamdict.db")
        with lzma.open(package / "jamdict_data" / "jamdict.db.xz") as packed, file.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        read_jmdict(file).save(target)
