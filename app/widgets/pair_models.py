"""The choice of pair model, with what each one is."""

from collections.abc import Container

from app.widgets.inputs import choice
from app.widgets.jobs import workspace
from precompute.jobs import is_current
from precompute.pairs.models import LIVE, ROBERTA, model_names

ABOUT = {
    "own": "is the shipped model adapted to your corpus.",
    "fused": "learned from Wikipedia's patterns, WordNet's relations and a language model, all at once.",
    LIVE: "is fused with that language model, RoBERTa, run live: more accurate, slower, and 1.4 GB to fetch.",
    "nlra": "(Neural Latent Relational Analysis) is the thesis's model, which learns from patterns alone.",
    "nlra-ja": "is the thesis's model, trained on Japanese WordNet's glosses and examples.",
    "vecoff": "subtracts one word's vector from the other's.",
    "concat": "joins the two words' vectors.",
    "lra": "(Latent Relational Analysis) counts patterns, so it knows only pairs in this workspace's corpus.",
}


def offered_models(lang: str = "en") -> list[str]:
    """Visitors cannot start a download."""
    can_read = not workspace().is_public or is_current(workspace(), ROBERTA)
    return [name for name in model_names(workspace(), lang) if name != LIVE or can_read]


def model_choice(lang: str = "en", without: Container[str] = ()) -> str:
    names = [name for name in offered_models(lang) if name not in without]
    about = "\n\n".join(f"**{name}** {ABOUT[name]}" for name in names if name in ABOUT)
    return choice("Model", names, "model" if lang == "en" else f"model-{lang}", help=about, width=150)
