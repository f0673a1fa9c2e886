"""Scores written definitions against references, beside baselines that show how generous the measures are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from relata.core.definitions.examples import Example, references
from relata.core.definitions.metrics import References
from relata.core.definitions.text import UNKNOWN, is_content, tokens
from relata.core.statistics import bootstrap

CONTENT_BANDS = {"under 2": 0, "2 to 4": 2, "4 to 6": 4, "6 to 10": 6, "10 or more": 10}  # each one's lower bound

_CONSTANTS_TRIED = 60


class DefinitionTest:
    """One item for each word, or for each word in a sentence."""

    def __init__(self, examples: Sequence[Example]) -> None:
        found = references(examples)
        self.examples, self.items = examples, list(found)
        self._references = [References([text.split() for text in texts]) for texts in found.values()]

    def bleu(self, texts: Iterable[str]) -> np.ndarray:
        """Of one text for each item, out of 100."""
        return 100 * np.array([right.bleu(tokens(text)) for right, text in zip(self._references, texts, strict=True)])

    def _by_content_words(self, bleu: np.ndarray) -> dict[str, dict[str, float]]:
        """Figure 4.4."""
        sizes = [np.mean([sum(map(is_content, words)) for words in right.definitions]) for right in self._references]
        bands = np.digitize(sizes, list(CONTENT_BANDS.values())) - 1
        chosen = {name: bleu[bands == band] for band, name in enumerate(CONTENT_BANDS)}
        return {name: {"bleu": float(part.mean()), "items": len(part)} for name, part in chosen.items() if len(part)}

    def scores(self, texts: Sequence[str]) -> dict[str, Any]:
        bleu, words = self.bleu(texts), [tokens(text) for text in texts]
        # Each item gets another item's definition: the same style and lengths, but about the wrong word.
        shuffled = [texts[row] for row in np.random.default_rng(0).permutation(len(texts))]
        return {
            "items": len(texts),
            "bleu": bootstrap(lambda rows: [bleu[rows].mean()], len(bleu))[0],
            "shuffled_bleu": float(self.bleu(shuffled).mean()),
            "rouge_l": 100 * float(np.mean([r.rouge_l(w) for r, w in zip(self._references, words, strict=True)])),
            "length": float(np.mean([len(each) for each in words])),
            "empty": sum(not text for text in texts),
            "by_content_words": self._by_content_words(bleu),
        }

    def gain(self, texts: Sequence[str], over: Sequence[str]) -> dict[str, Any]:
        """The difference in BLEU, with a paired interval."""
        differences = self.bleu(texts) - self.bleu(over)
        return bootstrap(lambda rows: [differences[rows].mean()], len(differences))[0]

    def best_constant(self, fewest_words: int) -> str:
        """The one text that scores highest for all items, among the commonest openings of their definitions."""
        texts = (example.definition.split() for example in self.examples)
        openings = Counter(
            " ".join(words[:length])
            for words in texts
            for length in range(fewest_words, min(len(words), fewest_words + 3) + 1)
            if UNKNOWN not in words[:length]
        )
        tried = [text for text, _ in openings.most_common(_CONSTANTS_TRIED)]
        return max(tried, key=lambda text: self.bleu([text] * len(self.items)).mean())
