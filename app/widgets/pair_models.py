"""The choice of pair model, with what each one is."""

from collections.abc import Callable

from relata.app.server import lexicon
from relata.app.widgets.inputs import choice
from relata.core.lang import ENGLISH

from relata.types import PairModel

_KEYS = {ENGLISH.code: "model"}  # in the URL, where each language keeps its own choice


def model_choice(lang: str = ENGLISH.code, suits: Callable[[PairModel], bool] = lambda _: True) -> PairModel:
    models = {model.name: model for model in lexicon().pair_models(lang) if suits(model)}
    about = "\n\n".join(f"**{name}** {model.about}" for name, model in models.items())
    return models[choice("Model", list(models), _KEYS.get(lang, f"model-{lang}"), help=about, width=150)]
