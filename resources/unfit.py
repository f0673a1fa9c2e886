"""Each wordnet's synsets that are not to be offered. Finding them takes seconds, so they are kept."""

import json
from pathlib import Path

from relata.core.lang import ENGLISH
from relata.core.unfit import UNFIT_RULES, is_unfit, unfit_synsets
from relata.resources.cache import cached, digest
from relata.resources.dictionary import dictionary
from relata.resources.loaded import loaded
from relata.resources.wordnets import english_wordnet, load_wordnet, wordnet_folder


@loaded(megabytes=1)
def unfit_in(lexicon: Path) -> frozenset[str]:
    def find(target: Path) -> None:
        found = unfit_synsets(load_wordnet(lexicon), english_wordnet())
        (target / "synsets.json").write_text(json.dumps(sorted(found)), encoding="utf-8")

    folder = cached(f"unfit-{digest(UNFIT_RULES)}", find, lexicon)
    return frozenset(json.loads((folder / "synsets.json").read_bytes()))


@loaded(megabytes=1)
def _glosses(lexicon: Path) -> frozenset[str]:
    return frozenset(load_wordnet(lexicon).glosses[synset] for synset in unfit_in(lexicon))


def is_unfit_entry(word: str) -> bool:
    """Whether an English headword, or the gloss that is shown with it, is unfit."""
    return is_unfit(word) or dictionary().glosses[word][0] in _glosses(wordnet_folder(ENGLISH.code))
