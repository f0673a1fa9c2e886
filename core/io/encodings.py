"""The encodings that people save text in."""

import math

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp", "cp1252"]


def read_text(data: bytes) -> CharsetMatch | None:
    """The likeliest reading of the bytes. Valid UTF-8 is always taken for UTF-8."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    return max(readings, key=_preference, default=None)


def _preference(reading: CharsetMatch) -> tuple[bool, float, bool]:
    """Equals keep the library's order, which on a few words favours any reading with one byte to a character."""
    is_tidy_japanese = reading.multi_byte_usage > 0.05 and reading.chaos < 0.2
    # EUC-JP and Windows-1252 bytes often pass for Shift-JIS's half-width kana.
    is_all_half_width = reading.encoding == "cp932" and reading.multi_byte_usage == 0
    japanese_share = reading.multi_byte_usage if is_tidy_japanese else 0
    return "utf_8" in reading.could_be_from_charset, japanese_share, not is_all_half_width
