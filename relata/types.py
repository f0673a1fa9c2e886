"""What the library's methods return, raise or are limited by, from the layers below."""

from relata.precompute.runner import NotReadyError
from relata.precompute.scheduler import Order
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.pairs import PairModel
from relata.resources.models.words import WordModel
from relata.resources.uploads import MOST_FILES

__all__ = ["MOST_FILES", "GeneratorModel", "NotReadyError", "Order", "PairModel", "WordModel"]
