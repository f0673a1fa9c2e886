"""Real wordnets, benchmarks and language models, from the user's cache. What cannot be had is skipped."""

import pytest
from relata.resources import sources
from relata.resources.sources import UnavailableError

from relata import load


def need(*names):
    """The folder of the first source."""
    try:
        return next(iter([sources.fetch(name) for name in names]))
    except UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def lexicon(tmp_path_factory):
    need("omw-en")
    return load(tmp_path_factory.mktemp("real"))
