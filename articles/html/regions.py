"""Checks the roles that names suggested against what the elements really hold.

A wrapper called `sidebar-layout`, a <nav> that is never closed or a table that only lays out the
page must not take the article with it.
"""

import re
from collections import Counter, defaultdict
from itertools import groupby
from operator import attrgetter

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Passage, Region, Span
from litsift.articles.html.phrases import heading_kind
from litsift.articles.html.roles import FLOATS

SET_ASIDE = frozenset({"clutter", "foreign", "related", "front", "note", "rubric"})

_PRINTED_MARK = re.compile(
    r"\[\d{1,3}[\],–-]|[a-z][.,][⁰¹²³⁴⁵⁶⁷⁸⁹]|[a-z.],? \(?(?:19|20)\d\d[a-z]?[);]"
    r"|[a-z] \(\d{1,2}[,–\d]*\)[.,]"
)
_LONGEST_ABSTRACT = 3000


def settle_regions(passages: list[Passage]) -> None:
    """Takes from the passages every region whose role its content belies."""
    members: defaultdict[Region, list[Passage]] = defaultdict(list)
    for regions, run in groupby(passages, attrgetter("regions")):
        inside = list(run)
        for region in regions:
            members[region] += inside
    mistaken = _wrappers(passages, members)
    mistaken.update(
        r for r, inside in members.items() if r.role == "table" and _lays_out(r, inside)
    )
    for passage in {passage for region in mistaken for passage in members[region]}:
        passage.regions = tuple(r for r in passage.regions if r not in mistaken)
        passage.roles = frozenset(region.role for region in passage.regions)


def links_to_source(passage: Passage) -> bool:
    """Is it prose with a short link within the page, as citations and "Figure 2" are?"""
    return (
        passage.linked > 0
        and passage.is_prose
        and any(_is_mark(s, passage.text) for s in passage.spans)
    )


def seems_to_cite(passage: Passage) -> bool:
    return links_to_source(passage) or (
        passage.is_prose and bool(_PRINTED_MARK.search(passage.text))
    )


def _is_mark(span: Span, text: str) -> bool:
    # A link at the very start is an entry's label, or its way back to the text.
    if span.kind != "link" or span.start < 10 or span.end - span.start > 50:
        return False
    href = span.element.get("href", "#")
    is_inward = "#" in href or href.lower().startswith("javascript")
    return is_inward and any(map(str.isdigit, text[span.start : span.end]))


def _wrappers(passages: list[Passage], members: dict[Region, list[Passage]]) -> set[Region]:
    prose = {p for p in passages if p.is_prose and not _in_float_or_list(p)}
    linking = {p for p in prose if links_to_source(p)}
    own = {p for p in prose if "foreign" not in p.roles}
    mistaken = set()
    for region, inside in members.items():
        if region.role in FLOATS or region.role == "references":
            headings = {p.text for p in inside if 0 < p.level <= 2}
            holds_list = region.role in FLOATS and "references" in map(heading_kind, headings)
            wraps = holds_list or len(headings) > 2
        elif (
            region.role == "table"
            or prose.isdisjoint(inside)
            or (region.role == "abstract" and _size(prose.intersection(inside)) < _LONGEST_ABSTRACT)
        ):
            wraps = False
        elif len(linking) > 2:
            wraps = _size(linking.intersection(inside)) > _size(linking) / 2
        else:
            wraps = _holds_the_text(region, inside, own | prose.intersection(inside))
        if wraps:
            mistaken.add(region)
    return mistaken


def _in_float_or_list(passage: Passage) -> bool:
    return "references" in passage.roles or not passage.roles.isdisjoint(FLOATS)


def _holds_the_text(region: Region, inside: list[Passage], prose: set[Passage]) -> bool:
    """For a page without links. Other people's prose cites too, but has no title or Methods."""
    held = prose.intersection(inside)
    if _size(held) <= 0.6 * _size(prose):
        return False
    cites = any(map(seems_to_cite, held))
    if region.role == "abstract":
        return cites
    is_article = any(p.level == 1 or (p.level and heading_kind(p.text) == "body") for p in inside)
    return (is_article and cites) if region.role == "foreign" else (is_article or cites)


def _size(passages: set[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def cell_of(passage: Passage, table: Element) -> Element | None:
    """The cell of this table, not of one within it, that holds the passage."""
    for element in passage.path[passage.path.index(table) + 1 :]:
        if element.tag in ("td", "th"):
            return element
    return None


def _lays_out(table: Region, inside: list[Passage]) -> bool:
    if any(0 < passage.level <= 2 for passage in inside):
        return True
    if "float" in inside[0].roles:
        return False
    sizes: Counter[Element | None] = Counter()
    for passage in inside:
        sizes[cell_of(passage, table.element)] += len(passage.text)
    sizes.pop(None, None)
    rows = {cell.getparent() for cell in sizes if cell is not None}
    has_header = any(cell is not None and cell.tag == "th" for cell in sizes)
    if not sizes:
        return True
    if has_header and len(rows) > 1:
        return False
    return (
        len(rows) < 2
        or len(sizes) == len(rows)
        or max(sizes.values()) > max(200, sizes.total() / 2)
        or sum(passage.linked for passage in inside) > sizes.total() / 2
        or 2 * sum(p.region("table") is not table.element for p in inside) > len(inside)
    )
