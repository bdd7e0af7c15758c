"""The line of text that is being gathered, and how its pieces become a passage's text."""

import re
from dataclasses import dataclass, field

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Span
from litsift.articles.html.symbols import symbol_font, with_tex_read
from litsift.articles.typography import exponent, raised

_DECIMAL = re.compile(r"[-−+]?\d+\.\d+")
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff]")


@dataclass(slots=True)
class Line:
    """`spans` count pieces here, since white space is only settled when the line is set."""

    pieces: list[str] = field(default_factory=list)
    spans: list[tuple[str, int, int, Element]] = field(default_factory=list)
    is_raised: bool = False
    is_symbol_font: bool = False
    after_break: bool = False

    def write(self, text: str) -> None:
        if not self.pieces:
            text = text.lstrip().removeprefix(": ")  # the colon of a run-in heading
        if not text:
            return
        if "\\" in text or "$" in text:
            text = with_tex_read(text)
        if self.is_symbol_font:
            text = symbol_font(text)
        if self.is_raised:
            is_power = _DECIMAL.fullmatch(text) and self.ending()[-1:].isdecimal()
            text = exponent(text) if is_power else raised(text)
        self.pieces.append(text)

    def ending(self) -> str:
        return "".join(self.pieces[-12:])

    def set(self) -> tuple[str, tuple[Span, ...]]:
        """The text with single spaces, and the spans in characters of that text."""
        pieces = self.pieces
        text = "".join(pieces)
        if not text.isprintable() or "  " in text:
            if not text.isascii() and _INVISIBLE.search(text):
                pieces = [_INVISIBLE.sub("", piece) for piece in pieces]
            text = " ".join("".join(pieces).split())
            lengths = (len(" ".join(piece.split())) for piece in pieces)
        else:
            text = text.strip()
            lengths = (len(piece.strip()) for piece in pieces)
        if not self.spans:
            return text, ()
        # Where each piece ends in the text: its words in turn, and the space before them if any.
        ends, at = [0], 0
        for length in lengths:
            if length:
                at += length + (text[at] == " ")
            ends.append(at)
        spans = [
            Span(kind, ends[first] + (text[ends[first]] == " "), ends[last], element)
            for kind, first, last, element in self.spans
            if ends[first] < ends[last]
        ]
        return text, tuple(spans)
