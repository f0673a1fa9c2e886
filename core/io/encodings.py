"""The encodings that people save text in."""

import math

from charset_normalizer import CharsetMatch, from_bytes


def read_text(data: bytes) -> CharsetMatch | None:
    """The likeliest reading of the bytes. Valid UTF-8 is always taken for UTF-8."""
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"], threshold=math.inf)
    return min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
