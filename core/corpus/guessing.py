"""Which language a corpus is in."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from relata.core.corpus.conllu import read_conllu
from relata.core.corpus.files import pieces
from relata.core.corpus.passages import passages_of
from relata.core.lang import main_language

_SAMPLES = 9
_TOKENS = 100_000


def guess_corpus_language(files: Sequence[Path]) -> str:
    """That of most of the corpus. Files are sampled by size, so that a few notes do not outvote a book."""
    ends = np.cumsum([0, *(file.stat().st_size for file in files)])
    votes: Counter[str] = Counter()
    if ends[-1]:
        offsets = (np.arange(_SAMPLES) + 0.5) * ends[-1] / _SAMPLES
        for index, weight in Counter(np.searchsorted(ends, offsets) - 1).items():
            if text := _opening(files[index]):
                votes[main_language(text)] += weight
    return max(votes, key=votes.__getitem__, default=main_language(""))


def _opening(file: Path) -> str:
    """The words of the first piece that has any."""
    for piece in pieces(file):
        words = read_conllu(piece)["form"].head(_TOKENS) if piece.format == "conllu" else passages_of(piece)
        if len(words):
            return " ".join(words)
    return ""
