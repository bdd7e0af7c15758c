"""The running text of an element, with superscripts raised and citation links located."""

import re
from collections.abc import Mapping

from litsift.articles.draft import Link
from litsift.articles.jats.parsing import Element
from litsift.articles.mathml import local_name, math_text
from litsift.articles.records import UNKNOWN_GLYPH
from litsift.articles.tex import tex_text
from litsift.articles.typography import RAISED_DIGITS, exponent, lowered, raised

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
_RAISED_KINDS = ("bibr", "fn", "table-fn")
_NUMBER_MARK = re.compile(rf"\s*[\d{RAISED_DIGITS}]{{1,3}}(?:[ ,–-]{{1,2}}\d{{1,3}})*+\)?\s*")
_ENDS_IN_LINKED_NUMBER = re.compile(rf"[\d{RAISED_DIGITS}]{_CLOSE}\Z")
# Hard against a word, a number or a stop, or next in a run of raised marks.
_TAKES_RAISED_MARK = re.compile(
    rf"(?:[\w.%)”’]|[^\W\d][)”]?[,;:]|[{RAISED_DIGITS}⁾]{_CLOSE}[ ,–-]{{0,2}})\Z"
)
_DECIMAL_POWER = re.compile(r"[-−–]?\d*\.\d+")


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
        while f"{_OPEN} " in text or f" {_CLOSE}" in text:
            text = text.replace(f"{_OPEN} ", f" {_OPEN}").replace(f" {_CLOSE}", f"{_CLOSE} ")
            text = " ".join(text.split())
        first, *rest = text.split(_OPEN)
        pieces, offset = [first], len(first)
        links = []
        for piece, references in zip(rest, self._linked, strict=True):
            label, _, after = piece.partition(_CLOSE)
            links += [Link(offset, offset + len(label), index) for index in references]
            pieces += (label, after)
            offset += len(piece) - 1
        return "".join(pieces), tuple(links)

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
            self._pieces.append(tex_text(element.text or ""))
        elif name == "alternatives" and len(element):
            self._add(min(element, key=_preference))
        elif name in ("element-citation", "nlm-citation"):
            for field in element:  # written without punctuation: "2004" "12" "45"
                self._pieces.append(" ")
                self.add_content(field)
        elif name in ("inline-graphic", "private-char"):
            # A symbol set as a picture may be a sign.
            self._pieces.append(UNKNOWN_GLYPH)
        else:
            self.add_content(element)

    def _add_cross_reference(self, xref: Element) -> None:
        pieces, targets = self._pieces, self._targets
        cited = [index for rid in xref.get("rid", "").split() for index in targets.get(rid, ())]
        is_link = bool(cited) and not self._in_link
        start = len(pieces)
        if len(xref):
            was_in_link, self._in_link = self._in_link, True
            self.add_content(xref)
            self._in_link = was_in_link
            label = "".join(pieces[start:])
            del pieces[start:]
        else:
            label = xref.text or ""
        if is_link and not single_spaced(label):
            label = f"[{cited[0] + 1}]"  # left for the style sheet to number
        if (cited or xref.get("ref-type") in _RAISED_KINDS) and _NUMBER_MARK.fullmatch(label):
            label = self._as_printed(label)
        if is_link:
            self._linked.append(cited)
            label = f"{_OPEN}{label}{_CLOSE}"
        pieces.append(label)

    def _as_printed(self, mark: str) -> str:
        """Some publishers leave it to their style sheet to raise a mark and to put in commas."""
        last = self._pieces[-1] if self._pieces else ""
        if last.endswith(("[", "(")):
            return mark
        before = "".join(self._pieces[-3:])[-5:]
        if _ENDS_IN_LINKED_NUMBER.search(before):
            self._pieces.append(",")
        return raised(mark) if _TAKES_RAISED_MARK.search(before) else mark

    def _add_script(self, element: Element) -> None:
        pieces = self._pieces
        start = len(pieces)
        follows_digit = "".join(pieces[-1:])[-1:].isdecimal()
        self.add_content(element)
        script = "".join(pieces[start:])
        if element.tag == "sub":
            touches_digit = follows_digit or (element.tail or "")[:1].isdecimal()
            script = lowered(script) if touches_digit else script
        elif follows_digit and script in ("o", "∘", "○", "◦"):
            script = "°"
        else:
            script = exponent(script) if _DECIMAL_POWER.fullmatch(script) else raised(script)
        pieces[start:] = [script]


def single_spaced(text: str) -> str:
    """Without soft hyphens and zero-width spaces, and with one space for each run of them."""
    if text.isprintable() and "  " not in text:
        return text.strip()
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
