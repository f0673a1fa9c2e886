"""The shipped models' folders, and the hashes that tie cards and recorded scores to weights."""

from relata.core.weights import read_card

from relata import assets

SHIPPED = assets.FOLDER / "models"


def shipped_hash(name: str) -> str:
    return read_card(SHIPPED / name)["sha256"]


def shipped_hashes(*names: str) -> dict[str, str]:
    """What a card or a recorded score keeps under `built_on`."""
    return {name: shipped_hash(name) for name in names}
