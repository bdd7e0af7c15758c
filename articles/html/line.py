"""The line of text that is being gathered, and how its pieces become a passage's text."""

import re

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Span
from litsift.articles.html.symbols import symbol_font, with_tex_read
from litsift.articles.typography import exponent, raised

_DECIMAL = re.compile(r"[-−+]?\d+\.\d+")
_INVISIBLE = "\xad\u200b\u2060\u2061\u2062\u2063\u2064\ufeff"
_WITHOUT_INVISIBLE = str.maketrans("", "", _INVISIBLE)


class Line:
    """`spans` count pieces here, since white space is only settled when the line is set."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.spans: list[tuple[str, int, int, Element]] = []
        self.is_raised = self.is_symbol_font = self.after_break = False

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

    def set(self) -> tuple[str, tuple[Span, ...], int]:
        """The text with single spaces, the spans in characters of it, and how many are linked."""
        pieces = self.pieces
        text = "".join(pieces).strip()
        if "  " in text or not text.isprintable():
            if not text.isascii() and any(map(text.__contains__, _INVISIBLE)):
                pieces = [piece.translate(_WITHOUT_INVISIBLE) for piece in pieces]
            pieces = [_single_spaced(piece) for piece in pieces]
            text = "".join(pieces).strip()
            while "  " in text:
                text = text.replace("  ", " ")
        if not self.spans:
            return text, (), 0
        # Where each piece ends in the text: its words in turn, and the space before them if any.
        ends, at = [0], 0
        for piece in pieces:
            if words := piece.strip():
                at += len(words) + (text[at] == " ")
            ends.append(at)
        spans, linked = [], 0
        for kind, first, last, element in self.spans:
            start, end = ends[first], ends[last]
            if start < end:
                start += text[start] == " "
                spans.append(Span(kind, start, end, element))
                linked += end - start if kind == "link" else 0
        return text, tuple(spans), linked


def _single_spaced(piece: str) -> str:
    if "  " not in piece and piece.isprintable():
        return piece
    return " ".join(f".{piece}.".split())[1:-1]  # the stops keep a space at either end
