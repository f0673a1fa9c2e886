"""JMdict as tables: each word's spellings, its reading and its English glosses, and JMnedict's names."""

import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self

import polars as pl

COMMON = 2  # the least standing of a spelling that JMdict marks as common

_NAMES_AT_ONCE = 10_000


def kanji_of(word: str) -> set[str]:
    return set(re.findall("[\u3400-\u9fff]", word))


def _only_respells(spelling: str, usual: str) -> bool:
    """Katakana that is common beside kanji has a sense of its own, as チラシ has beside 散らし."""
    return kanji_of(spelling) <= kanji_of(usual) and not re.fullmatch("[ァ-ヴー]+", spelling)


def plain_gloss(gloss: str) -> str:
    """
    >>> plain_gloss("to fly (a kite (or two), etc.)"), plain_gloss("(hard) Candy"), plain_gloss("to be surprised")
    ('fly', 'candy', 'surprised')
    """
    text = " ".join(re.sub(r"\((?:[^()]|\([^()]*\))*\)", " ", gloss).lower().split())
    return re.sub("^(to be|to|an?|the) ", "", text).strip(" .!?")


class Sense(NamedTuple):
    glosses: list[str]
    pos: list[str]  # of noun, verb, adjective, quality (a na-adjective), adverb, suru and intransitive
    only_for: list[str]  # the spellings that it is restricted to, if any
    see_also: list[str]
    opposites: list[str]


@dataclass(frozen=True)
class Entry:
    written: str  # as it usually is
    reading: str
    senses: list[Sense]
    standing: float  # of the spelling that was looked up, among this entry's and others'

    @property
    def glosses(self) -> list[str]:
        return ["; ".join(sense.glosses) for sense in self.senses]


@dataclass(frozen=True, eq=False)
class Jmdict:
    entries: pl.DataFrame  # written, reading, senses, is_rude
    spellings: pl.DataFrame  # spelling, entry (a row of `entries`), standing; by spelling, then best first
    names: (
        pl.LazyFrame
    )  # spelling, reading, gloss; by spelling, then best first. Few words need it, so it stays on disk

    def look_up(self, spelling: str) -> list[Entry]:
        """Likeliest first. Where it spells a common word, rare words of that spelling are left out."""
        listed = self.spellings["spelling"]
        start, end = listed.search_sorted(spelling, "left"), listed.search_sorted(spelling, "right")
        found = []
        for _, row, standing in self.spellings.slice(start, end - start).rows():
            written, reading, senses, _ = self.entries.row(row)
            every = [Sense(**sense) for sense in senses]
            own = [sense for sense in every if not sense.only_for or spelling in sense.only_for]
            found.append(Entry(written, reading, own or every, standing))
        return [entry for entry in found if entry.standing >= COMMON] or found

    def name(self, spelling: str, reading: str) -> list[Entry]:
        """One entry at most. Of the many names that are written alike, that with this reading is taken."""
        found = self.names.filter(spelling=spelling).sort(pl.col("reading") != reading, maintain_order=True).head(1)
        return [
            Entry(spelling, kana, [Sense([gloss], ["noun"], [], [], [])], 0)
            for _, kana, gloss in found.collect().rows()
        ]

    def likeliest(self) -> pl.DataFrame:
        """For each spelling its best entry, and whether another is about as likely."""
        rivals = (pl.col("standing") > pl.col("standing").max() - 1).sum()
        best = self.spellings.group_by("spelling", maintain_order=True).agg(pl.all().first(), is_ambiguous=rivals > 1)
        return best.hstack(self.entries[best["entry"]])

    def variants(self) -> dict[str, str]:
        """Each other spelling of a word, with its usual one.

        JMdict keeps 上げる and 揚げる in one entry. Common spellings with kanji of their own stay apart.
        """
        others = self.likeliest().filter(~pl.col("is_ambiguous"), pl.col("spelling") != pl.col("written"))
        found = {
            spelling: usual
            for spelling, usual, standing in others["spelling", "written", "standing"].iter_rows()
            if standing < COMMON or not kanji_of(usual) or _only_respells(spelling, usual)
        }
        # The usual spelling must lead back to this word, and not to a commoner one that is written alike.
        leads_to = dict(self.spellings.unique("spelling", keep="first")["spelling", "entry"].iter_rows())
        return {spelling: usual for spelling, usual in found.items() if leads_to[spelling] == leads_to[usual]}

    def save(self, folder: Path) -> None:
        self.entries.write_parquet(folder / "entries.parquet")
        self.spellings.write_parquet(folder / "spellings.parquet")
        self.names.collect().write_parquet(folder / "names.parquet", row_group_size=_NAMES_AT_ONCE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        entries, spellings, names = (
            pl.scan_parquet(folder / f"{part.name}.parquet", glob=False) for part in fields(cls)
        )
        return cls(entries.collect().rechunk(), spellings.collect().rechunk(), names)
