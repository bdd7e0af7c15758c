"""Walks the tree once and lays its text out as passages."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from lxml import etree

from litsift.articles.html.markup import Element, text_of
from litsift.articles.html.passages import BOLD_HEADING, Passage, Region, Span, ends_sentence
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.roles import FIELDS, FLOATS, role_of
from litsift.articles.html.symbols import (
    formula_text,
    hidden_formula_text,
    image_text,
    symbol_font,
    with_tex_read,
)
from litsift.articles.typography import raised

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hr html legend li main map nav ol p pre section summary
    table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
).union(_HEADINGS)
_PLAIN_TAGS = frozenset({"i", "em", "span", "sub", "small", "cite", "abbr", "u", "x"})
# Regions that can interrupt a sentence, which then goes on after them.
_INSERTS = FLOATS | {"clutter", "foreign", "hidden", "dialog", "note", "related"}
_UNREAD_ROLES = frozenset({"formula", "drop", "hidden"})
# Roles that make a block of a <span> at the start of a line. Within a line they are ignored.
_INLINE_REGIONS = FLOATS | {"abstract", "rubric", "clutter", "foreign"}
_PLAIN_HEADINGS = ("references", "abstract", "body", "reply", "note")
_REFERENCE = re.compile(r"[\d\W]{0,8}(?:[A-Z]\.|[A-Z]\S+ [A-Z]{1,3}\b[,.]).{0,600}?\b(?:19|20)\d\d")
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff]")

Closer = Callable[[], object]


@dataclass(slots=True)
class _Line:
    """The passage that is being gathered. Its spans count pieces, not characters."""

    pieces: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    raised: bool = False
    symbol_font: bool = False
    after_break: bool = False


def flatten(root: Element) -> list[Passage]:
    return _Flattener().walk(root)


class _Flattener:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.line = _Line()
        self.path: list[Element] = []
        self.block_depth = 1
        self.regions: tuple[Region, ...] = ()
        self.level = 0
        self.preformatted = False
        self.ids: list[str] = []
        self.open_spans: list[tuple[str, Element, _Line, int]] = []

    def walk(self, root: Element) -> list[Passage]:
        # Not recursive, so that only --max-depth limits the nesting.
        walker = etree.iterwalk(root, events=("start", "end"))
        closers: list[Closer | None] = []
        path = self.path
        for event, element in walker:
            if event == "start":
                path.append(element)
                read_on, closer = self._enter(element)
                closers.append(closer)
                if not read_on:
                    walker.skip_subtree()
                elif text := element.text:
                    self._write(text)
            else:
                if closer := closers.pop():
                    closer()
                path.pop()
                if text := element.tail:
                    self._write(text)
        return self.passages

    def _write(self, text: str) -> None:
        line = self.line
        if self.preformatted and "\n" in text:
            for row in text.split("\n")[:-1]:
                self._write(row)
                self._break_line()
            line, text = self.line, text.rpartition("\n")[2]
        if not line.pieces:
            text = text.lstrip().removeprefix(": ")  # the colon of a run-in heading
        if not text:
            return
        if "\\" in text or "$" in text:
            text = with_tex_read(text)
        if line.symbol_font:
            text = symbol_font(text)
        line.pieces.append(raised(text) if line.raised else text)

    def _enter(self, element: Element) -> tuple[bool, Closer | None]:
        """Whether to read the element's content, and what to do at its end."""
        tag = element.tag
        attributes: dict[str, str] = dict(element.items())
        role = role_of(tag, attributes)
        if tag == "span" and attributes and role != "formula" and _is_pop_up(element):
            role = "hidden"
        if role in _UNREAD_ROLES and not self._is_citation(element, role):
            if role == "formula" or tag == "script":
                self._write(formula_text(element))
                return False, None
            if role == "drop" or tag not in _BLOCKS:
                return self._skip(element, role, attributes)
        closer = None
        if self._is_block(tag, role):
            closer = self._open_block(element, "hidden" if role == "dialog" else role)
        elif tag == "br":
            self._break_line()
        elif tag == "img":
            self._write(image_text(element, "".join(self.line.pieces[-2:])))
        elif tag == "button" and not any(map(str.isdigit, text_of(element))):
            return False, None
        else:
            closer = self._open_inline(element, role)
        self._note_ids(attributes, tag in _BLOCKS)
        return True, closer

    def _is_citation(self, element: Element, role: str) -> bool:
        """A mark such as `<a class="tooltip" href="#r3">3</a>`, whatever its class says."""
        if role != "drop" or element.tag not in ("a", "span") or not self.line.pieces:
            return False
        anchor = next(element.iter("a"), None)
        if anchor is None or self._in_references() or "#" not in anchor.get("href", ""):
            return False
        text = text_of(element)
        return len(text) < 40 and any(map(str.isdigit, text))

    def _skip(
        self, element: Element, role: str, attributes: dict[str, str]
    ) -> tuple[bool, Closer | None]:
        # Paragraphs within it suggest that its end tag is missing: judge it later.
        if len(element) and next(element.iter("p"), None) is not None:
            return True, self._open_block(element, "clutter")
        if element.tag == "a":
            self._note_ids(attributes, is_block=False)
        elif role == "hidden":
            self._write(hidden_formula_text(element, "".join(self.line.pieces[-12:])))
        return False, None

    def _is_block(self, tag: str, role: str) -> bool:
        if tag == "div" and role in FIELDS:  # styled as inline within a reference
            return not self._in_references()
        return tag in _BLOCKS or (role in _INLINE_REGIONS and tag != "a" and not self.line.pieces)

    def _in_references(self) -> bool:
        return any(region.role == "references" for region in self.regions)

    def _note_ids(self, attributes: dict[str, str], is_block: bool) -> None:
        """On a block, `data-bib-id` and its like name the block; on a link they name its target."""
        for name, value in attributes.items():
            if name == "id" or name == "name" or (is_block and name.endswith("-id")):
                self.ids.append(value)

    def _open_block(self, element: Element, role: str) -> Closer:
        tag = element.tag
        interrupted = None
        if self.line.pieces and (role in _INSERTS or tag == "table") and self._mid_sentence(tag):
            interrupted, self.line = self.line, _Line()
        self._end_line()
        outer = self.block_depth, self.regions, self.level
        self.block_depth = len(self.path)
        self.preformatted = tag == "pre"
        if role and role not in FIELDS:
            self.regions += (Region(role, element),)
        if tag == "table":
            self.regions += (Region("table", element),)
        # An unclosed heading must not make headings of the paragraphs after it.
        inherited = self.level if tag == "div" else 0
        self.level = _HEADINGS.get(tag) or (BOLD_HEADING - 1 if role == "heading" else inherited)
        return partial(self._close_block, outer, interrupted)

    def _mid_sentence(self, tag: str) -> bool:
        if tag not in _BLOCKS or len(self.path) > self.block_depth + 1:
            return True
        ending = "".join(self.line.pieces[-8:]).strip()
        return len(ending) > 40 and not ends_sentence(ending)

    def _close_block(
        self, outer: tuple[int, tuple[Region, ...], int], interrupted: _Line | None
    ) -> None:
        self._end_line()
        self.block_depth, self.regions, self.level = outer
        self.preformatted = False
        if interrupted:
            self.line = interrupted

    def _open_inline(self, element: Element, role: str) -> Closer | None:
        tag, line = element.tag, self.line
        if role == "raised" and not line.raised:
            line.raised = True
            return partial(setattr, line, "raised", False)
        if tag == "font" and element.get("face", "").lower() == "symbol":
            line.symbol_font = True
            return partial(setattr, line, "symbol_font", False)
        if role in FIELDS:
            kind = role
            if line.pieces and line.pieces[-1][-1:].isalnum():
                line.pieces.append(" ")  # style sheets part a journal from its year
        elif tag in ("b", "strong"):
            kind = "bold"
        elif _is_link(element):
            kind = "link"
        else:
            return None
        self.open_spans.append((kind, element, line, len(line.pieces)))
        return self._close_span

    def _close_span(self) -> None:
        self._add_span(*self.open_spans.pop())

    def _add_span(self, kind: str, element: Element, opened_in: _Line, start: int) -> None:
        line = self.line
        line.spans.append(Span(kind, start if line is opened_in else 0, len(line.pieces), element))

    def _break_line(self) -> None:
        if self.level:
            self._write(" ")
            return
        single = bool(self.line.pieces)
        self._end_line()
        self.line.after_break = single

    def _end_line(self) -> None:
        line = self.line
        if not line.pieces:
            line.spans.clear()
            line.after_break = line.raised = False
            return
        for span in self.open_spans:
            self._add_span(*span)
        self.line = _Line()
        text, spans = _set_line(line)
        if not text:
            return
        level = self.level if len(text) < 400 else 0
        linked = sum(span.end - span.start for span in spans if span.kind == "link")
        path = tuple(self.path[: self.block_depth])
        if not level and not linked and _looks_like_heading(text, spans, path[-1].tag):
            level = BOLD_HEADING
        self.passages.append(
            Passage(
                text, path, self.regions, spans, tuple(self.ids), level, linked, line.after_break
            )
        )
        self.ids.clear()


def _is_pop_up(span: Element) -> bool:
    """A copy of the reference, set right against its mark and shown only under the pointer."""
    mark = span.getprevious()
    if mark is None or mark.tail or mark.tag not in ("a", "sup"):
        return False
    text = text_of(span)
    return len(text) > 50 and bool(_REFERENCE.match(text))


def _is_link(element: Element) -> bool:
    if element.tag == "a":
        return not {"id", "name", "class"}.issuperset(element.keys())
    return element.tag == "button" or any(name.endswith("rid") for name in element.keys())


def _set_line(line: _Line) -> tuple[str, tuple[Span, ...]]:
    """The line's text with single spaces, and its spans in characters of that text."""
    text = "".join(line.pieces)
    if not text.isascii() and _INVISIBLE.search(text):
        line.pieces = [_INVISIBLE.sub("", piece) for piece in line.pieces]
        text = "".join(line.pieces)
    text = " ".join(text.split())
    if not line.spans:
        return text, ()
    # Where each piece ends in the text: its words in turn, and the space before them if any.
    ends, at = [0], 0
    for piece in line.pieces:
        if length := len(" ".join(piece.split())):
            at += length + (text[at] == " ")
        ends.append(at)
    spans = [
        Span(kind, ends[first] + (text[ends[first]] == " "), ends[last], element)
        for kind, first, last, element in line.spans
        if ends[first] < ends[last]
    ]
    return text, tuple(spans)


def _looks_like_heading(text: str, spans: tuple[Span, ...], tag: str) -> bool:
    if len(text) > 150 or tag in ("li", "th", "dt", "dd") or not text[-1:].strip("0123456789"):
        return False
    if any(span.kind == "bold" and span.end - span.start >= len(text) - 1 for span in spans):
        return sum(map(str.isalpha, text[:12])) > 2 and not phrase("caption line").match(text)
    return len(text) < 30 and tag != "td" and heading_kind(text) in _PLAIN_HEADINGS
