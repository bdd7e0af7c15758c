"""A page as a flat list of passages: the runs of text that a browser sets on lines of their own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from litsift.articles.html.markup import Element

BOLD_HEADING = 8  # the level of a line that only its type or wording marks as a heading

_SENTENCE_END = re.compile(r"[.?!。][\"'”’)\]\d\s⁰¹²³⁴⁵⁶⁷⁸⁹⁻,–\[(-]{0,20}$")
_LOWER_CASE_WORD = re.compile(r" [^\W\dA-Z]{2}")
_SENTENCE_BREAK = re.compile(r"[a-z)\]]{2}[.?!]\S{0,12} [A-Z]|。")


class Span(NamedTuple):
    """`text[start:end]` of a passage is a link, is bold, or is a named part of a reference."""

    kind: str
    start: int
    end: int
    element: Element


class Region(NamedTuple):
    """An enclosing element that has a role."""

    role: str
    element: Element


@dataclass(slots=True, eq=False)
class Passage:
    """
    Attributes:
        path: The elements from the root down to the block that holds the text.
        regions: Those of them that have a role, outermost first.
        roles: The roles of those regions.
        ids: The names by which links can point at this passage.
        level: 1 to 6 for a heading, more for a line that looks like one, else 0.
        linked: How many of the characters lie within links.
        after_break: Only a single <br> parts it from the passage before.
    """

    text: str
    path: tuple[Element, ...]
    regions: tuple[Region, ...] = ()
    roles: frozenset[str] = frozenset()
    spans: tuple[Span, ...] = ()
    ids: tuple[str, ...] = ()
    level: int = 0
    linked: int = 0
    after_break: bool = False
    is_prose: bool = False

    def region(self, role: str) -> Element | None:
        """The innermost enclosing element that has this role."""
        return _first_with(role, reversed(self.regions)) if role in self.roles else None

    def outermost(self, role: str) -> Element | None:
        return _first_with(role, self.regions)

    def within(self, path: Sequence[Element]) -> bool:
        """Does it lie in the element at the end of `path`?"""
        return len(self.path) >= len(path) and (not path or self.path[len(path) - 1] is path[-1])


def _first_with(role: str, regions: Iterable[Region]) -> Element | None:
    for region in regions:
        if region.role == role:
            return region.element
    return None


def is_prose(text: str, linked: int) -> bool:
    """Sentences, as opposed to a label, a menu or a row of links."""
    if len(text) < 60 or linked * 5 > len(text) * 3:
        return False
    return ends_sentence(text) or bool(_SENTENCE_BREAK.search(text))


def ends_sentence(text: str) -> bool:
    return bool(text[-1:] == "." or _SENTENCE_END.search(text[-25:]))


def lower_case_share(text: str) -> float:
    """The share of words in lower case: high in sentences, low in names and addresses."""
    opening = text[:400]
    return len(_LOWER_CASE_WORD.findall(opening)) / max(1, opening.count(" "))


def common_path(passages: Sequence[Passage]) -> tuple[Element, ...]:
    """The path of the innermost element that holds all the passages, which are in page order."""
    if len(passages) < 2:
        return passages[0].path if passages else ()
    first, last = passages[0].path, passages[-1].path
    depth = min([len(passage.path) for passage in passages])
    while depth and first[depth - 1] is not last[depth - 1]:
        depth -= 1
    return first[:depth]


def joined(passages: Sequence[Passage]) -> Passage:
    """Several passages as one, in the place of the first."""
    first = passages[0]
    if len(passages) == 1:
        return first
    texts: list[str] = []
    spans: list[Span] = []
    at = 0
    for passage in passages:
        gap = " " if texts and passage.text[0] not in ",.;:)]" else ""
        at += len(gap)
        spans += [Span(s.kind, s.start + at, s.end + at, s.element) for s in passage.spans]
        texts.append(gap + passage.text)
        at += len(passage.text)
    return replace(
        first,
        text="".join(texts),
        spans=tuple(spans),
        ids=tuple(name for passage in passages for name in passage.ids),
        linked=sum(passage.linked for passage in passages),
    )
