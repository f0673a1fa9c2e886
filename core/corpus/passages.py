"""Unparsed text out of corpus files, in stretches that a parser can take."""

import html
import json
import re
from collections.abc import Iterator

from relata.core.corpus.aozora import without_ruby
from relata.core.corpus.files import Piece
from relata.core.corpus.lines import unwrapped
from relata.core.corpus.markup import html_text, markdown_text, subtitle_text

TEXT_FIELDS = ("text", "content", "body", "sentence", "abstract")

_LONGEST_PASSAGE = 5000


def passages(text: str) -> Iterator[str]:
    """Hard-wrapped lines are joined again, and very long ones are split."""
    for words in unwrapped(text):
        start = 0
        while start < len(words):
            end = start + _LONGEST_PASSAGE
            if end < len(words):
                end = (
                    max(words.rfind(stop, start, end) for stop in (". ", "。")) + 1
                    or words.rfind(" ", start, end) + 1
                    or end
                )
            yield words[start:end].strip()
            start = end


def _records(piece: Piece) -> Iterator[str]:
    for number, line in enumerate(piece.text.split("\n"), piece.first_line):
        if not line.strip():
            continue
        if line.lstrip().startswith("["):
            raise piece.error(number, "starts a JSON array. Put one record on each line, as jq -c '.[]' does")
        try:
            record = json.loads(line)
        except ValueError, RecursionError:
            raise piece.error(number, "is not JSON. Put one whole record on each line") from None
        fields = {key.lower(): value for key, value in record.items()} if isinstance(record, dict) else {"text": record}
        text = next((fields[name] for name in TEXT_FIELDS if name in fields), ())
        if not isinstance(text, str | None):
            raise piece.error(number, 'has no text. Put each record\'s text in a string under the key "text"')
        yield (text or "").encode(errors="replace").decode()  # JSON can spell half a surrogate pair


def passages_of(piece: Piece) -> list[str]:
    match piece.format:
        case "jsonl":
            text = "\n\n".join(map(without_ruby, _records(piece)))
        case "wiki":  # a line is a paragraph or a heading
            text = html.unescape(re.sub(r"</?(doc|a)\b[^>\n]*>", "", piece.text)).replace("\n", "\n\n")
        case "html":
            text = html_text(piece.text)
        case "markdown":
            text = markdown_text(without_ruby(piece.text))
        case "subtitles":
            text = subtitle_text(piece)
        case _:
            text = without_ruby(piece.text)
    return list(filter(None, passages(text)))
