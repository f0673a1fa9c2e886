"""Every model, in the order in which it is offered."""

from typing import Any

from relata.core.definitions.decoding import Decoding
from relata.core.errors import UserError, listed, quoted
from relata.core.lang import ENGLISH, JAPANESE, language_name
from relata.core.pairs.baselines import concat, vecoff
from relata.resources.brought import check_language
from relata.resources.models.base import Model
from relata.resources.models.classifier import ClassifierModel
from relata.resources.models.finder import FinderModel
from relata.resources.models.generators import FlanModel, GeneratorModel
from relata.resources.models.gloss import GlossModel, JapaneseGlossModel
from relata.resources.models.japanese_classifier import JapaneseClassifierModel
from relata.resources.models.japanese_words import JapaneseFusedModel, JapaneseWordModel
from relata.resources.models.pair_weights import OWN_WEIGHTS
from relata.resources.models.pairs import (
    AdaptedModel,
    ArithmeticModel,
    CountingModel,
    PairModel,
    ReadingModel,
    WithOffsetModel,
)
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import CpaeModel, FusedWordModel, WordModel
from relata.resources.workspace import Workspace


def _thesis_recipe(section: str) -> PairModel:
    name = f"nlra-{section}"
    return PairModel(name, f"follows section {section} of the thesis.", weights=name, ships=False)


def _generator(name: str, title: str, kind: type[GeneratorModel] = GeneratorModel, **more: Any) -> GeneratorModel:
    return kind(f"define-{name}", f"is {title}.", title, weights=f"define-{name}", aliases=(name,), **more)


_WORDNET = ("wordnet",)
_IN_CONTEXT: dict[str, Any] = {"reads_context": True, "decoding": Decoding(context_gain=2)}

# Those that other code builds on have a name here.
OWN = AdaptedModel("own", "is the shipped model adapted to your corpus.", weights=OWN_WEIGHTS, ships=False)
FUSED_PAIRS = PairModel(
    "fused",
    "learned from Wikipedia's patterns, WordNet's relations and a language model, all at once.",
    weights="fused",
    is_default=True,
    reads_typed_patterns=True,
)
FUSED_LM = ReadingModel(
    "fused-lm",
    "is fused with that language model, RoBERTa, run live: more accurate, slower, and 1.4 GB to fetch.",
    needs=("roberta",),
    weights="fused",
    download="roberta",
    scored_by="semeval-lm",
)
NLRA = PairModel(
    "nlra",
    "(Neural Latent Relational Analysis) is the thesis's model, which learns from patterns alone.",
    weights="nlra",
    reads_typed_patterns=True,
)
CONCAT = ArithmeticModel("concat", "joins the two words' vectors.", weights="fused", formula=concat)
PLAIN_VECTORS = WordModel("vectors", "are spaCy's, as they come.", "Word vectors")
CPAE = CpaeModel("cpae", "reads a word's definition.", "CPAE", needs=_WORDNET, weights="cpae")
CPAE_PAIR = CpaeModel(
    "cpae-pair",
    "also reads how each word of the definition relates to the word defined.",
    "CPAE w/ Pair",
    needs=_WORDNET,
    weights="cpae-pair",
)
FUSED_WORDS = FusedWordModel(
    "fused",
    "joins word vectors and definitions with WordNet's synonyms and antonyms.",
    "Fused",
    needs=_WORDNET,
    weights="fused-words",
    aliases=("fused-words",),
    is_default=True,
)
JAPANESE_FUSED_WORDS = JapaneseFusedModel(
    "fused",
    "joins a word's vector and synsets with what the English model makes of its translations.",
    "Fused",
    lang=JAPANESE.code,
    weights="fused-words",
    aliases=("fused-words",),
    is_default=True,
)
AUTOEXTEND = SenseModel("autoextend", "splits each word's vector among its senses.", "AutoExtend")
GLOSS = GlossModel(
    "gloss",
    "reads each sense's gloss and its place in the wordnet.",
    "Gloss model",
    needs=_WORDNET,
    weights="gloss",
    download="minilm-en",
)
JAPANESE_GLOSS = JapaneseGlossModel(
    GLOSS.name, GLOSS.about, GLOSS.title, lang=JAPANESE.code, weights="gloss-ja", download="minilm"
)
FINDER = FinderModel("finder", "finds the words that relate to a given one.", weights="finder")
CLASSIFIER = ClassifierModel("classifier", "says what a pair's second word is to its first.", weights="classifier")
JAPANESE_CLASSIFIER = JapaneseClassifierModel(
    "classifier-ja", "does the same for Japanese words.", lang=JAPANESE.code, weights="classifier-ja"
)
FLAN = _generator(
    "flan", "flan-t5 with our adapter", FlanModel, download="flan-t5", reads_context=True, decoding=Decoding(beams=4)
)

MODELS: list[Model] = [
    OWN,
    FUSED_PAIRS,
    FUSED_LM,
    NLRA,
    WithOffsetModel("nlra+vecoff", "joins nlra with vecoff.", weights="nlra"),
    ArithmeticModel("vecoff", "subtracts one word's vector from the other's.", weights="fused", formula=vecoff),
    CONCAT,
    CountingModel(
        "lra",
        "(Latent Relational Analysis) counts patterns, so it knows only pairs in this workspace's corpus.",
        needs=("lra",),
        weights="fused",
        scored_by="semeval-lra",
    ),
    PairModel(
        "nlra-ja",
        "is the thesis's model, trained on Japanese WordNet's glosses and examples.",
        lang=JAPANESE.code,
        weights="nlra-ja",
        is_default=True,
    ),
    *map(_thesis_recipe, ("3.5", "3.6.4", "4.4.1")),
    PLAIN_VECTORS,
    CPAE,
    CPAE_PAIR,
    FUSED_WORDS,
    JapaneseWordModel("vectors", PLAIN_VECTORS.about, PLAIN_VECTORS.title, lang=JAPANESE.code),
    JAPANESE_FUSED_WORDS,
    GLOSS,
    JAPANESE_GLOSS,
    AUTOEXTEND,
    FINDER,
    CLASSIFIER,
    JAPANESE_CLASSIFIER,
    FLAN,
    _generator("lstm", "S+G+CH+HE"),
    _generator("lstm-rel", "S+G+CH+HE w/ L_rel", without_relation_loss="define-lstm"),
    _generator("context", "S+I-Attention", **_IN_CONTEXT),
    _generator("context-rel", "S+I-Attention w/ L_rel", without_relation_loss="define-context", **_IN_CONTEXT),
]


def entries[Kind: Model](kind: type[Kind]) -> list[Kind]:
    return [model for model in MODELS if isinstance(model, kind)]


def word_models(lang: str = ENGLISH.code) -> list[WordModel]:
    return [model for model in entries(WordModel) if model.lang == lang]


def gloss_model(lang: str) -> GlossModel | None:
    """A wordnet that the user brought has none."""
    return next((model for model in entries(GlossModel) if model.lang == lang), None)


def fused_word_model(lang: str) -> FusedWordModel:
    return next(model for model in entries(FusedWordModel) if model.lang == lang)


def offered[Kind: Model](workspace: Workspace, kind: type[Kind], lang: str | None = None) -> list[Kind]:
    """Those that the workspace has, with the defaults first."""
    forms = (form for model in entries(kind) for form in model.offered_in(workspace))
    return sorted((form for form in forms if lang in (None, form.lang)), key=lambda form: not form.is_default)


def answers_to(model: Model, name: str) -> bool:
    return name.casefold() in (model.name, *model.aliases)


def choose[Kind: Model](
    workspace: Workspace, kind: type[Kind], name: str | None = None, lang: str | None = None
) -> Kind:
    """The model of that name, or else the default."""
    choices = offered(workspace, kind, lang)
    for model in choices:
        if not name or answers_to(model, name):
            return model
    if not choices:
        languages = [language_name(code) for code in dict.fromkeys(model.lang for model in offered(workspace, kind))]
        raise UserError(f"Relata's {kind.kind}s are for {listed(languages, 'and')} only.")
    name, names = name or "", listed(list(dict.fromkeys(model.name for model in choices)))
    if lang and any(answers_to(model, name) for model in offered(workspace, kind)):
        raise UserError(f"{name} has no {language_name(lang)} words. Choose {names}.")
    for model in entries(kind):
        if answers_to(model, name):
            raise UserError(model.how_to_get())
    raise UserError(f"There is no {kind.kind} {quoted(name)}. Choose {names}.")


def default_pair_model(workspace: Workspace, lang: str = ENGLISH.code) -> PairModel:
    return choose(workspace, PairModel, lang=lang)


def best_shipped(lang: str) -> PairModel:
    """The language's default where there is no corpus."""
    return next(model for model in entries(PairModel) if model.is_default and model.lang == lang)


def sense_model(workspace: Workspace, lang: str) -> SenseModel:
    check_language(workspace, lang)
    return choose(workspace, SenseModel, lang=lang)
