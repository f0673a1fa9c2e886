"""The words of HTML, Markdown and subtitles, with a blank line between paragraphs."""

import html
import io
import re
from html.parser import HTMLParser

import webvtt
from markdown_it import MarkdownIt
from relata.core.corpus.files import Piece
from relata.core.corpus.formats import KNOWN_FORMATS
from relata.core.corpus.lines import joined
from relata.core.errors import UserError
from webvtt.errors import MalformedCaptionError, MalformedFileError

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|button|caption|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|legend|li|main|nav|[ou]l|option|p|pre|section|summary|t[dhr]|table|title"
)
_UNREAD = {"script", "style", "template", "noscript", "svg", "math", "rt", "rp"}  # rt and rp hold a ruby's reading
_FRONT_MATTER = re.compile(r"(?s)\A(---|\+\+\+) *\n[\w-]+ *[:=].*?\n\1 *\n")
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]:?")
_CUE_CODE = re.compile(r"\{\\[^{}]*\}|<[\d:.]+>|(?m:^ *- *)")  # a position, a word's time, a new speaker's dash


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._in_pre = False
        self._unread = ""  # the element that is being passed over

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self._unread and (tag in _UNREAD or (tag == "code" and self._in_pre)):
            self._unread = tag
        elif tag == "pre":
            self._in_pre = True
        if tag == "br":
            self.parts.append("\n")
        elif _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unread or (tag == "ruby" and self._unread in ("rt", "rp")):  # their end tags are optional
            self._unread = ""
        elif tag == "pre":
            self._in_pre = False
        if _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._unread:
            self.parts.append(data if self._in_pre else data.replace("\n", "\r"))


def html_text(source: str) -> str:
    parser = _Text()
    parser.feed(source.replace("<![", "<!-["))  # html.parser raises on Word's <![...]>, which browsers pass over
    parser.close()
    # Only tags end a line. The source's own line breaks are kept apart, as \r, until here.
    lines = "".join(parser.parts).split("\n")
    return "\n".join(joined(re.sub(r" *\r[ \t]*", "\n", line)) for line in lines)


def markdown_text(source: str) -> str:
    """Without code blocks. Line breaks are kept, since a line may be a sentence with no stop."""
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return html_text(markdown.render(_FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", source))))


def subtitle_text(piece: Piece) -> str:
    """A cue on each line, since a sentence may run over several."""
    source = piece.text.lstrip()
    if not source:
        return ""
    try:
        cues = webvtt.from_buffer(io.StringIO(source), format="vtt" if source.startswith("WEBVTT") else "srt")
    except MalformedFileError, MalformedCaptionError:
        raise UserError(f"{piece.path} is not SubRip or WebVTT subtitles. Give {KNOWN_FORMATS}.") from None
    texts = (html.unescape(cue.raw_text) for cue in cues.captions)  # the library escapes a SubRip file's text
    return "\n".join(joined(html_text(_CUE_CODE.sub("", text))) for text in texts)
