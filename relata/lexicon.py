"""The library: a method for each command, and a few more for what only pages show."""

# Without this, inspect.signature fails on the names that are imported only for type checking.
from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

import polars as pl

from relata.analogies import Partners, complete, fill
from relata.building import Brought, Built, build_workspace
from relata.clusters import ClusterMap, domain_maps, named_maps, own_maps
from relata.core.devices import choose_device
from relata.core.errors import UserError
from relata.core.io.exports import RECORD_FORMATS, TABLE_FORMATS, write_table, write_whole
from relata.core.io.layouts import LABELLED_PAIRS, MAPPED_PAIRS, NEW_WORDS, PAIRS
from relata.core.lang import ENGLISH, JAPANESE, guess_language, pair_language, script_language
from relata.core.pairs.domains import MAIN_RELATIONS
from relata.core.projection import Method
from relata.core.text import Term
from relata.corpora import Corpora, manage_corpora
from relata.decisions import Decisions
from relata.definitions import Definitions, define
from relata.embedding import Embeddings, embed_rows
from relata.entries import DictionaryEntry, japanese_entry
from relata.exploring import WordReport, explore, word_or_pair
from relata.exporting import Exported, export
from relata.inputs import Columns, FilePath, Rows, as_table, check_count, files_among
from relata.labelling import Labelled, OwnClassifier, label_table, own_classifier
from relata.outputs import claim
from relata.pairs import PairReport, describe_pair, pair_model_for, word_without_vector
from relata.placing import Placements, new_word, new_words, place_words
from relata.precompute.catalogue import job_named
from relata.precompute.fetching import BENCHMARK_FILES, VECTORS, WORDNET
from relata.precompute.runner import build, ensure
from relata.precompute.scheduler import Scheduler
from relata.reading import Fitting, reverse_dictionary, token_by_token
from relata.resources import sources
from relata.resources.brought import lexicon_of, sense_languages
from relata.resources.dictionary import dictionary
from relata.resources.loaded import LOADED
from relata.resources.models.base import Model
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.gloss import GlossModel
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import (
    AUTOEXTEND,
    FUSED_WORDS,
    choose,
    entries,
    gloss_model,
    offered,
    sense_model,
    word_models,
)
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import WordModel
from relata.resources.sources import Source
from relata.resources.uploads import typed_corpus, uploaded_corpus
from relata.resources.workspace import Workspace, default_home
from relata.senses import Neighbours, SenseNeighbours, context_accuracy, neighbours
from relata.status import Status, without_paths
from relata.words import Comparison, compare

if TYPE_CHECKING:
    from relata.evaluation.base import Benchmark, Evaluation

_MOST_RESULTS = 1000
_COMMAND = (sys.executable, "-P", "-m", "relata.app")


def _several(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


class Lexicon:
    """A workspace and its models. A method first runs any job that it needs, so its first use can take minutes.

    A mistake in what it is given raises `relata.UserError`, whose message names the cause and the remedy.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @classmethod
    def open(cls, home: FilePath | None = None, device: str = "auto") -> Self:
        choose_device(device)
        return cls(Workspace(Path(home).expanduser().absolute() if home else default_home(), device))

    @classmethod
    def for_pages(cls, is_public: bool) -> Self:
        """Its methods raise `NotReadyError` instead of running jobs, which its `scheduler` does."""
        workspace = Workspace(is_public=is_public, runs_jobs=False)
        workspace.engine.connect().close()  # so that one that cannot be opened is reported now
        return cls(workspace)

    def explore(
        self, word: str, *, lang: str | None = None, sense: str | int | None = None, top: int = 8
    ) -> WordReport:
        """A word's senses, and the words that relate to one of them. `sense` is its number or its synset.

        >>> report = lexicon.explore("owl")
        >>> report.groups[0].heading, "bird" in [item.label for item in report.groups[0].items]
        ('Is a kind of', True)
        """
        check_count("top", top, _MOST_RESULTS)
        return explore(self.workspace, word, lang or guess_language(word), sense, top)

    def pair(
        self, a: str, b: str, *, model: str | None = None, lang: str | None = None, gloss: str = "", top: int = 10
    ) -> PairReport:
        """How two words relate: the relation, its patterns, and similar pairs. `gloss` describes a new word.

        >>> report = lexicon.pair("Tulips", "flower")
        >>> report.a, report.relation.label, len(report.patterns)
        ('tulip', 'hypernym', 10)
        """
        check_count("top", top, _MOST_RESULTS)
        return describe_pair(self.workspace, a, b, pair_model_for(self.workspace, a, b, model, lang), top, gloss)

    def analogy(
        self,
        *words: str,
        pattern: str | None = None,
        slot: str = "X",
        model: str | None = None,
        lang: str | None = None,
        top: int = 10,
    ) -> Partners:
        """A is to B as C is to what? With a pattern and one word: which words fill its other slot?

        >>> lexicon.analogy("dog", "puppy", "cat").items["label"][0]
        'kitten'
        """
        check_count("top", top, _MOST_RESULTS)
        typed = "".join([pattern or "", *words])
        chosen = pair_model_for(self.workspace, typed, typed, model, lang)
        if pattern is None:
            return complete(self.workspace, words, chosen, top)
        return fill(self.workspace, words, pattern, slot, chosen, top)

    def classify(
        self,
        file: Rows,
        *,
        train: Rows | OwnClassifier | None = None,
        out: FilePath | None = None,
        header: bool | None = None,
        columns: Columns = None,
        train_columns: Columns = None,
    ) -> Labelled:
        """Label each pair with what its second word is to its first. `train` has labelled pairs of your own.

        >>> lexicon.classify([("tulip", "flower"), ("zzzxqy", "flower")]).items["label"].to_list()
        ['hypernym', None]
        """
        notes = claim(self.workspace, Path(out), TABLE_FORMATS, files_among(file, train)) if out else []
        table = as_table(file, PAIRS, header, columns)
        own = (
            train if train is None or isinstance(train, OwnClassifier) else self.train_classifier(train, train_columns)
        )
        labelled = label_table(self.workspace, table, own, notes)
        if out:
            write_whole(Path(out), labelled.file_bytes(Path(out).suffix))
        return labelled

    def similarity(self, a: str, b: str, *, models: Iterable[str] = ()) -> Comparison:
        """How related and how similar two words are, under each word model or those named.

        >>> lexicon.similarity("good", "bad").verdict
        'related, but not similar'
        """
        lang = pair_language(a, b)
        chosen = [choose(self.workspace, WordModel, name, lang) for name in _several(models)]
        return compare(self.workspace, a, b, chosen or word_models(lang))

    def reverse(self, definition: str, *, model: str | None = None, top: int = 10) -> Fitting:
        """The words that fit a description, in English or Japanese. `model` is gloss or cpae.

        >>> "hoist" in lexicon.reverse("equipment for raising heavy loads").items["label"]
        True
        """
        check_count("top", top, _MOST_RESULTS)
        return reverse_dictionary(self.workspace, definition, model, top)

    def define(self, word: str, *, context: str = "", model: str | None = None) -> Definitions | DictionaryEntry:
        """Generated definitions of a word, in a sentence if one is given. For Japanese, the dictionaries' own.

        >>> [written.model.name for written in lexicon.define("artist", model="lstm").definitions]
        ['define-lstm']
        """
        if script_language(word):
            return japanese_entry(self.workspace, word)
        return define(self.workspace, word, context, model)

    def neighbours(
        self,
        word: str,
        *,
        lang: str | None = None,
        kind: str | Iterable[str] = (),
        pos: str | Iterable[str] = (),
        model: str | None = None,
        context: str | None = None,
        top: int = 10,
    ) -> Neighbours:
        """The nearest words, lexemes and synsets. With a `context`, the word's own senses, ranked in that sentence.

        >>> lexicon.neighbours("おいしかった", kind="synset", model="autoextend").items["kind"][0]
        'synset'
        """
        check_count("top", top, _MOST_RESULTS)
        lang = lang or guess_language(word)
        return neighbours(self.workspace, word, lang, _several(kind), _several(pos), model, context, top)

    def place(
        self,
        *words: str,
        lang: str | None = None,
        gloss: str = "",
        example: str | Iterable[str] = (),
        file: Rows | None = None,
        header: bool | None = None,
        columns: Columns = None,
        top: int = 10,
    ) -> Placements:
        """The synsets that new words might join, or sit under.

        >>> lexicon.place("owlbear", gloss="a large owl", top=3).to_frame()["word"].to_list()
        ['owlbear', 'owlbear', 'owlbear']
        """
        check_count("top", top, _MOST_RESULTS)
        if bool(words) == (file is not None) or ((gloss or example) and len(words) != 1):
            raise UserError("Give words or --file. --gloss and --example describe one word; a file can describe each.")
        if file is None:
            return place_words(
                self.workspace, lang, [new_word(w, gloss, " ".join(_several(example))) for w in words], top
            )
        table = as_table(file, NEW_WORDS, header, columns)
        return place_words(self.workspace, lang, new_words(table), top, table)

    def embed(
        self,
        file: Rows,
        *,
        out: FilePath | None = None,
        model: str | None = None,
        lang: str | None = None,
        header: bool | None = None,
        columns: Columns = None,
    ) -> Embeddings:
        """An array with a vector for each pair or word, in order, and NaN rows for what it cannot read.

        >>> vectors = lexicon.embed([("Tokyo", "Japan"), ("zzzxqy", "Japan")], model="nlra")
        >>> vectors.shape, vectors.missing
        ((2, 600), [1])
        """
        return embed_rows(self.workspace, file, Path(out) if out else None, model, lang, header, columns)

    def export(
        self,
        what: str,
        *,
        out: FilePath,
        model: str | None = None,
        lang: str = JAPANESE.code,
        kind: str | Iterable[str] = (),
        top: int = 10,
        limit: int | None = None,
    ) -> Exported:
        """Write pairs, words, senses, pattern-vectors, patterns or placements in a standard format.

        >>> lexicon.export("patterns", out="patterns.csv", top=2, limit=5).to_dict()["rows"]
        10
        """
        check_count("top", top, 100)
        check_count("limit", limit)
        return export(self.workspace, what, Path(out), model, lang, _several(kind), top, limit)

    def evaluate(self, benchmark: str, *, model: Callable[..., Any] | Rows | None = None, **options: Any) -> Evaluation:
        """Our scores and the published ones. `model` names one of ours, or is yours: a function, a word2vec file or
        a table of predictions. The options are the command's: file, header, columns, lang, split and measure.

        >>> found = lexicon.evaluate("semeval", model=lambda pairs: lexicon.embed(pairs, model="vecoff"))
        >>> found.scores[0].origin, found.scores[0].measure
        ('yours', 'Spearman')
        """
        from relata.evaluation import open_benchmark
        from relata.evaluation.entrants import as_model

        # These two describe the predictions, unless there is a file of ratings.
        reading = {name: options.pop(name, None) for name in ("header", "columns") if options.get("file") is None}
        return open_benchmark(self.workspace, benchmark, options).evaluate(as_model(model, **reading))

    def questions(self, benchmark: str, **options: Any) -> pl.DataFrame:
        """What a benchmark asks, for making a table of predictions.

        >>> lexicon.questions("similarity").columns
        ['dataset', 'a', 'b']
        """
        from relata.evaluation import open_benchmark

        opened = open_benchmark(self.workspace, benchmark, options)
        opened.fetch()
        asked = opened.questions()
        return asked

    def write_questions(self, benchmark: str, out: FilePath, **options: Any) -> Exported:
        notes = claim(self.workspace, Path(out), RECORD_FORMATS, files_among(options.get("file")))
        write_table(Path(out), asked := self.questions(benchmark, **options))
        return Exported(f"{len(asked):,} questions", [Path(out)], asked, notes)

    def build(
        self,
        *jobs: str,
        corpus: FilePath | Iterable[FilePath] = (),
        corpus_name: str | None = None,
        default_corpus: bool = False,
        lang: str | None = None,
        lexicon: FilePath | None = None,
        vectors: FilePath | None = None,
        retrain: bool = False,
        minutes: float | None = None,
        device: str | None = None,
        ray: str | None = None,
        tell: Callable[[str], object] = lambda _: None,
    ) -> Built:
        """Run jobs and what they need: by default, all that the pages use. `tell` is given each as it starts.

        >>> lexicon.build("pairs").jobs
        ['vectors', 'pairs']
        """
        workspace = replace(self.workspace, device=device or self.workspace.device, minutes=minutes, ray=ray)
        paths = files_among(corpus) or files_among(*cast(Iterable[FilePath], corpus))
        imports = (str(name) if name else None for name in (lexicon, vectors))
        brought = Brought(paths, corpus_name, default_corpus, lang, *imports)
        return build_workspace(workspace, list(jobs), brought, retrain, tell)

    def corpora(self, *, use: str | None = None, delete: str | None = None) -> Corpora:
        """The corpora that the workspace keeps, after switching to one or deleting one.

        >>> lexicon.corpora().items.columns
        ['name', 'lang', 'sentences', 'has_model', 'current']
        """
        return manage_corpora(self.workspace, use, delete)

    def status(self) -> Status:
        """Jobs, sources, the device and disk use.

        >>> lexicon.status().jobs[0]["name"]
        'vectors'
        """
        return Status(self.workspace)

    def serve(self, *, host: str = "localhost", port: int = 8501) -> subprocess.Popen[bytes]:
        """Start the app on this workspace, in a process of its own. Its `terminate()` stops it."""
        environment = os.environ | {"RELATA_HOME": str(self.workspace.home)}
        return subprocess.Popen([*_COMMAND, "serve", "--host", host, "--port", str(port)], env=environment)

    # No command stands for the rest.

    @property
    def is_public(self) -> bool:
        return self.workspace.is_public

    @cached_property
    def scheduler(self) -> Scheduler:
        return Scheduler(self.workspace, _COMMAND)

    def run_job(self, name: str) -> None:
        """Unlike `build`, it does not first read the user's corpus again, which they may have cancelled."""
        build(self.workspace, [job_named(self.workspace, name)])

    def pair_models(self, lang: str = ENGLISH.code) -> list[PairModel]:
        """The default comes first. A visitor is offered none that would start a download."""
        return [
            model for model in offered(self.workspace, PairModel, lang) if model.is_downloaded or not self.is_public
        ]

    def word_or_pair(self, typed: str) -> tuple[str, ...]:
        """What a search box's text asks about."""
        return word_or_pair(self.workspace, typed)

    def new_word(self, a: str, b: str, model: str) -> str | None:
        """The word of a pair that `pair`'s `gloss` would describe."""
        return word_without_vector(self.workspace, a, b, choose(self.workspace, PairModel, model))

    def word_models(self, lang: str = ENGLISH.code) -> list[WordModel]:
        return word_models(lang)

    def generators(self) -> list[GeneratorModel]:
        return entries(GeneratorModel)

    def sense_languages(self) -> list[str]:
        return sense_languages(self.workspace)

    def download(self, model: Model) -> None:
        self.workspace.check_writable()
        sources.fetch(model.download)

    def missing_source(self, name: str) -> Source | None:
        """A benchmark's source, if it could not be downloaded."""
        if sources.is_fetched(name):
            return None
        if not self.workspace.finished_folder(BENCHMARK_FILES.name):  # it has not been tried yet
            ensure(self.workspace, BENCHMARK_FILES)
        return None if sources.is_fetched(name) else sources.manifest()[name]

    def add_source(self, name: str, files: Iterable[bytes]) -> None:
        self.workspace.check_writable()
        sources.accept_upload(name, files)

    def corpus_at(self, typed: str, uploads: Sequence[tuple[str, bytes]]) -> Path:
        """A path that `build` takes, from one that was typed or from uploaded files."""
        if bool(typed.strip()) == bool(uploads):
            raise UserError("Give either a path or uploaded files.")
        return uploaded_corpus(self.workspace, uploads) if uploads else typed_corpus(self.workspace, typed)

    def without_paths(self, message: str) -> str:
        return without_paths(self.workspace, message)

    def benchmark[SomeBenchmark: Benchmark](self, kind: type[SomeBenchmark], **options: Any) -> SomeBenchmark:
        """For the tables behind its scores."""
        return kind(self.workspace, **options)

    def domain_maps(
        self,
        domain: str | None = None,
        model: str | None = None,
        method: Method = "t-SNE",
        relations: Sequence[str] = MAIN_RELATIONS,
    ) -> list[ClusterMap]:
        chosen = choose(self.workspace, PairModel, model, ENGLISH.code)
        return domain_maps(self.workspace, domain, chosen, method, relations)

    def named_maps(self, model: str, method: Method = "t-SNE") -> list[ClusterMap]:
        return named_maps(self.workspace, choose(self.workspace, PairModel, model), method)

    def own_maps(self, file: Rows, model: str, method: Method = "t-SNE") -> tuple[list[ClusterMap], pl.DataFrame]:
        return own_maps(self.workspace, as_table(file, MAPPED_PAIRS), choose(self.workspace, PairModel, model), method)

    def train_classifier(self, file: Rows, columns: Columns = None) -> OwnClassifier:
        """For `classify`'s `train`, to label several tables without training again."""
        return own_classifier(self.workspace, as_table(file, LABELLED_PAIRS, columns=columns))

    def glosses(self, word: str) -> tuple[Term, list[str]]:
        """An English word as it is looked up, and WordNet's definitions of it."""
        ensure(self.workspace, VECTORS, WORDNET)
        term = FUSED_WORDS.look_up(self.workspace, word)
        return term, dictionary().glosses_of(term.text)

    def token_by_token(self, reference: tuple[str, str], read: tuple[str, str]) -> tuple[pl.DataFrame, list[str]]:
        return token_by_token(self.workspace, reference, read)

    def senses(self, word: str, lang: str, kinds: Sequence[str] = (), pos: Sequence[str] = ()) -> SenseNeighbours:
        """`neighbours` under AutoExtend, with what lies around the word."""
        return cast(SenseNeighbours, self.neighbours(word, lang=lang, kind=kinds, pos=pos, model=AUTOEXTEND.name))

    def sense_models(self, lang: str) -> list[GlossModel | SenseModel]:
        """The default comes first."""
        return [model for model in (gloss_model(lang), sense_model(self.workspace, lang)) if model]

    def context_accuracy(self, model: Model) -> dict[str, Any]:
        return context_accuracy(self.workspace, model)

    def most_ambiguous(self, lang: str) -> str:
        """The word with the most senses, as an example."""
        return lexicon_of(self.workspace, lang).senses["word"].mode().sort()[0]

    def decisions(self, lang: str) -> Decisions:
        return Decisions(self.workspace, lang)

    def unload(self) -> None:
        """Let go of every model and table in memory. Each loads again when it is needed."""
        LOADED.clear()
