"""Jobs that only fetch something, or prepare it in the cache."""

from relata.core.lang import ENGLISH, JAPANESE, language_name
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.languages import BUILT_IN
from relata.resources.models.registry import FUSED_LM, GLOSS, JAPANESE_GLOSS
from relata.resources.vectors import PAIR_VECTORS, vectors_for_pairs
from relata.resources.wordnets import wordnet, wordnet_cache_name


def _vectors_job(lang: str, *needs: Job) -> Job:
    def run(*_: object) -> Output:
        return Output({"words": len(vectors_for_pairs(lang).words)})

    title, (folder, _) = f"{language_name(lang)} word vectors", PAIR_VECTORS[lang]
    return Job(BUILT_IN[lang].job("vectors"), title, run, needs, cached=(folder,))


def _wordnet_job(lang: str, title: str) -> Job:
    def run(*_: object) -> Output:
        return Output({"synsets": len(wordnet(lang).synsets), "senses": len(wordnet(lang).senses)})

    return Job(BUILT_IN[lang].job("wordnet"), title, run, cached=(wordnet_cache_name(lang),))


def _download_job(name: str, title: str, *needs: Job) -> Job:
    def run(*_: object) -> Output:
        sources.fetch(name)
        return Output()

    return Job(name, title, run, needs, cached=(f"sources/{name}",))


VECTORS, WORDNET = _vectors_job(ENGLISH.code), _wordnet_job(ENGLISH.code, "WordNet")
WORDNETS = {ENGLISH.code: WORDNET, JAPANESE.code: _wordnet_job(JAPANESE.code, "Japanese WordNet")}
VECTOR_JOBS = {ENGLISH.code: VECTORS, JAPANESE.code: _vectors_job(JAPANESE.code, VECTORS, *WORDNETS.values())}
ROBERTA = _download_job(FUSED_LM.download, "RoBERTa-large (1.4 GB)", VECTORS)
ENCODERS = {
    GLOSS.download: _download_job(GLOSS.download, "English MiniLM (90 MB)"),
    JAPANESE_GLOSS.download: _download_job(JAPANESE_GLOSS.download, "Multilingual MiniLM (480 MB)"),
}
# Until it has run, a page cannot say that a benchmark is out of reach.
BENCHMARK_FILES = Job(
    "benchmarks",
    "Benchmarks",
    lambda *_: Output(),
    optional=("bless", "semeval2012", "relations-nouns", "relations-full", "similarity", "relatedness", "jwsan"),
)
