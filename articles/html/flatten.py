"""Walks the tree once and lays its text out as passages. This is the reader's hot path."""

import re
from collections.abc import Callable
from functools import partial

from lxml import etree

from litsift.articles.html.line import Line
from litsift.articles.html.markup import Element, text_of
from litsift.articles.html.passages import (
    BOLD_HEADING,
    Passage,
    Region,
    Span,
    ends_sentence,
    is_prose,
)
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.roles import FIELDS, FLOATS, HEADINGS, Traits, role_of, traits_of
from litsift.articles.html.symbols import formula_text, hidden_formula_text, image_text
from litsift.articles.typography import lowered

# Regions that can interrupt a sentence, which then goes on after them.
_INSERTS = FLOATS | {"clutter", "foreign", "hidden", "dialog", "note", "related"}
# Roles that make a block of a <span> at the start of a line. Within a line they are ignored.
_INLINE_REGIONS = FLOATS | {"abstract", "rubric", "clutter", "foreign"}
_MAY_BE_UNREAD = frozenset({"drop", "clutter", "formula", "hidden"})
_PLAIN_HEADINGS = ("references", "abstract", "body", "reply", "note")
_REFERENCE = re.compile(r"[\d\W]{0,8}(?:[A-Z]\.|[A-Z]\S+ [A-Z]{1,3}\b[,.]).{0,600}?\b(?:19|20)\d\d")
_SPECIAL_TAGS = frozenset({"br", "img", "font", "button"})
_LONGEST_HEADING = 400

Closer = Callable[[], object]


def _skipped() -> None:
    """The closer of an element whose content is not read."""


def flatten(root: Element) -> list[Passage]:
    """Takes from the tree the elements that never have text, <meta> among them."""
    etree.strip_elements(root, "meta", "link", "input", "style", with_tail=False)
    return _Flattener().walk(root)


class _Flattener:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.line = Line()
        self.path: list[Element] = []
        self.block_depth = 1
        self.regions: tuple[Region, ...] = ()
        self.roles: frozenset[str] = frozenset()
        self.level = 0
        self.is_preformatted = False
        self.ids: list[str] = []
        # For each open block, what held outside it, and the line that it interrupted.
        self.outside: list[tuple[int, tuple[Region, ...], frozenset[str], int, Line | None]] = []
        self.open_spans: list[tuple[str, Element, Line, int]] = []

    def walk(self, root: Element) -> list[Passage]:
        # Not recursive, so that only --max-depth limits the nesting.
        walker = etree.iterwalk(root, events=("start", "end"))
        closers: list[Closer | None] = []
        path = self.path
        for event, element in walker:
            if event == "start":
                path.append(element)
                traits = traits_of(element.tag, *element.keys())
                closer = None if traits.is_plain else self._enter(element, traits)
                closers.append(closer)
                if closer is _skipped:
                    walker.skip_subtree()
                    continue
                text = element.text
            else:
                if closer := closers.pop():
                    closer()
                path.pop()
                text = element.tail
            if not text:
                continue
            if self.is_preformatted:
                self._write_lines(text)
            elif self.line.pieces or not text.isspace():
                self.line.write(text)
        return self.passages

    def _write_lines(self, text: str) -> None:
        *rows, last = text.split("\n")
        for row in rows:
            self.line.write(row)
            self._break_line()
        self.line.write(last)

    def _enter(self, element: Element, traits: Traits) -> Closer | None:
        """Begins an element, and gives what is to be done at its end."""
        role = role_of(element, traits) if traits.may_be_named else traits.role
        if not role and traits.tag == "span" and self.line.pieces and _is_pop_up(element):
            role = "hidden"
        closer: Closer | None
        if not role:
            if traits.is_block:
                closer = self._open_block(element, traits.tag, role)
            else:
                closer = self._open_inline(element, traits.tag, traits.span_kind)
        elif role in _MAY_BE_UNREAD and self._is_unread(element, traits, role):
            return self._skip(element, traits, role)
        elif (traits.is_block and (role not in FIELDS or not self._is_field(traits))) or (
            role in _INLINE_REGIONS and traits.tag != "a" and not self.line.pieces
        ):
            closer = self._open_block(element, traits.tag, role)
        else:
            closer = self._open_inline_role(element, traits, role)
        if traits.id_attributes:
            for name in traits.id_attributes:
                self.ids.append(element.get(name, ""))
        return closer

    def _is_field(self, traits: Traits) -> bool:
        """A <div> for a surname or a year is styled as inline within a reference."""
        return traits.tag == "div" and "references" in self.roles

    def _is_unread(self, element: Element, traits: Traits, role: str) -> bool:
        if role == "drop":
            return not self._is_citation(element)
        if role == "clutter":
            return traits.is_block and _is_menu(element)
        return role == "formula" or not traits.is_block

    def _is_citation(self, element: Element) -> bool:
        """A mark such as `<a class="tooltip" href="#r3">3</a>`, whatever its class says."""
        if not self.line.pieces or "references" in self.roles or element.tag not in ("a", "span"):
            return False
        anchor = next(element.iter("a"), None)
        if anchor is None or "#" not in anchor.get("href", ""):
            return False
        text = text_of(element)
        return len(text) < 40 and any(map(str.isdigit, text))

    def _skip(self, element: Element, traits: Traits, role: str) -> Closer:
        if role == "formula" or traits.tag == "script":
            self.line.write(formula_text(element))
        elif len(element) and next(element.iter("p"), None) is not None:
            # Paragraphs within it suggest that its end tag is missing: judge it later.
            return self._open_block(element, traits.tag, "clutter")
        elif traits.tag == "a":
            self.ids += (element.get(name, "") for name in traits.id_attributes)
        elif role == "hidden" and len(element):
            self.line.write(hidden_formula_text(element, self.line.ending()))
        elif traits.is_block and self.line.pieces:
            self.line.write(" ")
        return _skipped

    def _open_block(self, element: Element, tag: str, role: str) -> Closer:
        interrupted = None
        if self.line.pieces:
            if (role in _INSERTS or tag == "table") and self._is_mid_sentence(tag):
                interrupted, self.line = self.line, Line()
            else:
                self._end_line()
        self.outside.append((self.block_depth, self.regions, self.roles, self.level, interrupted))
        self.block_depth = len(self.path)
        self.is_preformatted = tag == "pre"
        self.line.after_break = self.line.is_raised = False
        if role == "heading" or tag in HEADINGS:
            self.level = HEADINGS.get(tag, BOLD_HEADING - 1)
        elif tag != "div":  # an unclosed heading must not make headings of the paragraphs after it
            self.level = 0
        if role in FIELDS:
            self.open_spans.append((role, element, self.line, 0))
        elif role:
            self._enter_region("hidden" if role == "dialog" else role, element)
        if tag == "table":
            self._enter_region("table", element)
        return self._close_field_block if role in FIELDS else self._close_block

    def _enter_region(self, role: str, element: Element) -> None:
        self.regions += (Region(role, element),)
        self.roles |= {role}

    def _is_mid_sentence(self, tag: str) -> bool:
        if tag in ("span", "a") or len(self.path) > self.block_depth + 1:
            return True
        ending = self.line.ending().strip()
        return len(ending) > 40 and not ends_sentence(ending)

    def _close_block(self) -> None:
        if self.line.pieces:
            self._end_line()
        self.block_depth, self.regions, self.roles, self.level, interrupted = self.outside.pop()
        self.is_preformatted = self.line.after_break = False
        if interrupted:
            self.line = interrupted

    def _close_field_block(self) -> None:
        self._close_span()
        self._close_block()

    def _open_inline_role(self, element: Element, traits: Traits, role: str) -> Closer | None:
        line, kind = self.line, traits.span_kind
        if role == "raised" and not line.is_raised:
            line.is_raised = True
            return partial(setattr, line, "is_raised", False)
        if role == "lowered" and line.pieces and line.pieces[-1][-1:].isdecimal():
            line.write(lowered(text_of(element)))  # plain digits would join the number
            return _skipped
        if role in FIELDS and kind != "link":
            kind = "" if role == "piece" else role
            if line.pieces and line.pieces[-1][-1:].isalnum():
                line.pieces.append(" ")  # only a style sheet parts a journal from its year
        return self._open_inline(element, traits.tag, kind)

    def _open_inline(self, element: Element, tag: str, span_kind: str) -> Closer | None:
        line = self.line
        if tag in _SPECIAL_TAGS and (closer := self._special(element)):
            return closer
        if not span_kind:
            return None
        self.open_spans.append((span_kind, element, line, len(line.pieces)))
        return self._close_span

    def _special(self, element: Element) -> Closer | None:
        line = self.line
        if element.tag == "br":
            self._break_line()
        elif element.tag == "img":
            line.write(image_text(element, line.ending()))
        elif element.tag == "button":  # one with a number in it may be a citation mark
            is_mark = self.level or any(map(str.isdigit, text_of(element)))
            return None if is_mark else _skipped
        elif element.get("face", "").lower() == "symbol":
            line.is_symbol_font = True
            return partial(setattr, line, "is_symbol_font", False)
        return None

    def _close_span(self) -> None:
        kind, element, opened_in, start = self.open_spans.pop()
        line = self.line
        if line.pieces:
            line.spans.append((kind, start if line is opened_in else 0, len(line.pieces), element))

    def _break_line(self) -> None:
        if self.level:
            self.line.write(" ")
        elif self.line.pieces:
            self._end_line()
            self.line.after_break = True
        else:
            self.line.after_break = False

    def _end_line(self) -> None:
        line, self.line = self.line, Line()
        for kind, element, opened_in, start in self.open_spans:
            line.spans.append((kind, start if line is opened_in else 0, len(line.pieces), element))
        text, spans, linked = line.set()
        if not text:
            return
        level = self.level if len(text) < _LONGEST_HEADING else 0
        path = tuple(self.path[: self.block_depth])
        if not level and not linked and _looks_like_heading(text, spans, path[-1]):
            level = BOLD_HEADING
        self.passages.append(
            Passage(
                text,
                path,
                self.regions,
                self.roles,
                spans,
                tuple(self.ids),
                level,
                linked,
                line.after_break,
                not level and is_prose(text, linked),
            )
        )
        self.ids.clear()


def _is_menu(clutter: Element) -> bool:
    """Many links and few words: nothing in it can turn out to matter, so it is not even read."""
    links = 0
    for element in clutter.iter("a", "p", "h1", "table"):
        if element.tag != "a":
            return False
        links += 1
    return links > 2 and len(text_of(clutter)) < 30 * links


def _is_pop_up(span: Element) -> bool:
    """A copy of the reference, set right against its mark and shown only under the pointer."""
    mark = span.getprevious()
    if mark is None or mark.tail or mark.tag not in ("a", "sup"):
        return False
    text = text_of(span)
    return len(text) > 50 and bool(_REFERENCE.match(text))


def _looks_like_heading(text: str, spans: tuple[Span, ...], block: Element) -> bool:
    if len(text) > (150 if spans else 30) or text[-1].isdigit():
        return False
    tag = block.tag
    if tag in ("li", "th", "dt", "dd"):
        return False
    for kind, start, end, _ in spans:
        if kind == "bold" and end - start >= len(text) - 1:
            is_other_line = phrase("caption line").match(text) or phrase("salutation").match(text)
            return sum(map(str.isalpha, text[:12])) > 2 and not is_other_line
    return len(text) < 30 and tag != "td" and heading_kind(text) in _PLAIN_HEADINGS
