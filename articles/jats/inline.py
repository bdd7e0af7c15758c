"""The running text of an element, with superscripts raised and citation links located."""

import re
from collections.abc import Mapping

from litsift.articles.draft import Link
from litsift.articles.jats.mathml import local_name, math_text
from litsift.articles.jats.parsing import Element
from litsift.articles.records import UNKNOWN_GLYPH
from litsift.articles.typography import lowered, raised

Targets = Mapping[str, tuple[int, ...]]  # the entries of the reference list that each id names

# What stands apart from the sentence in which the markup happens to place it.
FLOATS = frozenset(
    {"fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text", "supplementary-material"}
    | {"media", "fn", "array", "ref-list", "chem-struct-wrap"}
)
_PLAIN = frozenset({"italic", "bold", "sc", "underline", "ext-link", "named-content", "email"})
_SILENT = frozenset({"object-id", "alt-text", "long-desc", "graphic", "index-term", "permissions"})
_SPACED = frozenset(
    {"p", "break", "title", "label", "list-item", "def", "term", "td", "th", "attrib", "hr"}
    | {"verse-line", "speaker", "surname", "given-names", "disp-formula", "disp-quote"}
)
# XML cannot hold these characters, so they can mark links while white space is tidied.
_OPEN, _CLOSE = "\x01", "\x02"
_SPACE_INSIDE_LINK = re.compile(f"{_OPEN} | {_CLOSE}")
_TEX_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)
_TEX_SIGNS = {"pm": "±", "times": "×", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "%": "%"}
_TEX_COMMAND = re.compile(r"\\([a-z]+|%)")


class RunningText:
    """Collects text from elements; what does not belong in it is set aside in `floats`."""

    def __init__(self, targets: Targets, apart: frozenset[str] = FLOATS) -> None:
        self.floats: list[Element] = []
        self._targets = targets
        self._apart = apart
        self._pieces: list[str] = []
        self._linked: list[list[int]] = []
        self._in_link = False

    def add_text(self, text: str) -> None:
        self._pieces.append(text)

    def add_content(self, element: Element) -> None:
        """Add everything inside the element."""
        pieces = self._pieces
        if text := element.text:
            pieces.append(text)
        for child in element:
            if child.tag in _PLAIN and not len(child):
                pieces.append(child.text or "")
            else:
                self._add(child)
            if tail := child.tail:
                pieces.append(tail)

    def finish(self) -> tuple[str, tuple[Link, ...]]:
        """The text with single spaces, and its links."""
        text = single_spaced("".join(self._pieces))
        if not self._linked:
            return text, ()
        if _SPACE_INSIDE_LINK.search(text):
            text = text.replace(f"{_OPEN} ", f" {_OPEN}").replace(f" {_CLOSE}", f"{_CLOSE} ")
        first, *rest = text.split(_OPEN)
        pieces, offset = [first.lstrip()], len(first.lstrip())
        links = []
        ends_in_space = not offset or first.endswith(" ")
        for piece, references in zip(rest, self._linked, strict=True):
            label, _, after = piece.partition(_CLOSE)
            if ends_in_space and not label:
                after = after.lstrip()
            links += [Link(offset, offset + len(label), index) for index in references]
            piece = label + after
            pieces.append(piece)
            offset += len(piece)
            ends_in_space = piece.endswith(" ") if piece else ends_in_space
        text = "".join(pieces).rstrip()
        if len(text) < offset:
            links = [Link(min(a, len(text)), min(b, len(text)), index) for a, b, index in links]
        return text, tuple(links)

    def _add(self, element: Element) -> None:
        tag = element.tag
        if tag == "xref":
            self._add_cross_reference(element)
        elif tag in ("sup", "sub"):
            self._add_script(element)
        elif tag in self._apart:
            self.floats.append(element)
        elif tag in _SPACED:
            self._pieces.append(" ")
            if tag != "label" or not _is_in_formula(element):
                self.add_content(element)
            self._pieces.append(" ")
        elif tag not in _SILENT:
            self._add_other(element)

    def _add_other(self, element: Element) -> None:
        name = local_name(element)
        if name == "math":
            self._pieces.append(math_text(element))
        elif name == "tex-math":
            self._pieces.append(_tex_text(element.text or ""))
        elif name == "alternatives" and len(element):
            self._add(min(element, key=_preference))
        elif name in ("inline-graphic", "private-char"):
            # A symbol set as a picture may be a sign.
            self._pieces.append(UNKNOWN_GLYPH)
        else:
            self.add_content(element)

    def _add_cross_reference(self, xref: Element) -> None:
        targets = self._targets
        cited = [index for rid in xref.get("rid", "").split() for index in targets.get(rid, ())]
        start = len(self._pieces)
        follows_digit = self._last_character().isdecimal()
        if cited and not self._in_link:
            self._linked.append(cited)
            self._in_link = True
            self._pieces.append(_OPEN)
            self.add_content(xref)
            self._pieces.append(_CLOSE)
            self._in_link = False
        else:
            self.add_content(xref)
        # Some publishers leave it to their style sheet to raise the mark.
        if (xref.text or "").isdecimal() and (follows_digit or self._is_glued(start)):
            self._pieces[start:] = map(raised, self._pieces[start:])

    def _add_script(self, element: Element) -> None:
        pieces = self._pieces
        start = len(pieces)
        touches_digit = self._last_character().isdecimal() or (element.tail or "")[:1].isdecimal()
        self.add_content(element)
        if element.tag == "sup":
            pieces[start:] = map(raised, pieces[start:])
        elif touches_digit:
            pieces[start:] = map(lowered, pieces[start:])

    def _last_character(self) -> str:
        return self._pieces[-1][-1:] if self._pieces else ""

    def _is_glued(self, start: int) -> bool:
        """Whether a mark stands hard against a word or a full stop, or continues a raised one."""
        before = "".join(self._pieces[max(0, start - 3) : start])[-3:].replace(_CLOSE, "")
        if before[-1:] in (",", "–", "-"):
            return not before[-2:-1].isdecimal() and before[-2:-1] not in "]) "
        return before[-1:].islower() or before.endswith((".", "%", ")"))


def single_spaced(text: str) -> str:
    """Without soft hyphens and zero-width spaces, and with one space for each run of them."""
    if not text.isascii():
        text = text.replace("\xad", "").replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.split())


def text_of(element: Element | None) -> str:
    """The running text of an element whose links do not matter."""
    if element is None:
        return ""
    if not len(element):
        return single_spaced(element.text or "")
    running = RunningText({})
    running.add_content(element)
    return running.finish()[0]


def _is_in_formula(label: Element) -> bool:
    parent = label.getparent()
    return parent is not None and parent.tag == "disp-formula"


def _preference(alternative: Element) -> int:
    ranks = {"math": 0, "tex-math": 2, "inline-graphic": 3, "graphic": 4}
    return ranks.get(local_name(alternative), 1)


def _tex_text(source: str) -> str:
    """TeX as it is written, without its preamble and with the signs that go with numbers."""
    start = source.find("\\begin{document}")
    body = _TEX_BODY.match(source, start) if start >= 0 else None
    formula = (body[1] if body else source).strip().strip("$")
    return _TEX_COMMAND.sub(lambda command: _TEX_SIGNS.get(command[1], command[0]), formula)
