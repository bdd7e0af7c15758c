"""Cuts the bands of a table into pieces of text, and finds the columns that the pieces form."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.pdf.geometry import Span
from litsift.articles.pdf.table_regions import CELL_GAP
from litsift.articles.pdf.table_sheet import Band
from litsift.articles.pdf.widths import x_at

# A piece that ends or begins like this is only a part of a value, however wide the gap.
_OPEN_END = re.compile(r"(?:\d ?[±×]|[(\[]|(?:^| )[<>≤≥−]|\d to)$")
_OPEN_START = re.compile(r"[±×](?: ?\d|$)|[)\]]|to [−-]?\d|[*∗⁎†‡]{1,3}$")
_BETWEEN_NUMBERS = re.compile(r"(?<=[\d)%*]) (?=[−–<>-]?\d)(?!\d{3}\b)(?![^()[\]]{0,30}[)\]])")
_WORD = re.compile(r"[^\W\d]{2}")
_PLACEHOLDERS = frozenset(
    ("-", "–", "—", "−", "··", "..", "...", "…", "NA", "NS", "ND", "NR", "N/A")
)
_BULLETS = frozenset("•●■▪◦○►➢·\ufffd")


class Piece(NamedTuple):
    """Text without a wide gap: a cell, or one line of a cell."""

    text: str
    x0: float
    x1: float
    spans: tuple[Span, ...]


class Column(NamedTuple):
    x0: float
    x1: float


def is_numeric(text: str) -> bool:
    """True for a value, with or without a unit or a mark."""
    digits = sum(map(str.isdecimal, text))
    return digits > 0 and digits >= sum(map(str.isalpha, text))


def is_value(text: str) -> bool:
    """True for a number, and for what stands in for a missing one."""
    return text in _PLACEHOLDERS or is_numeric(text)


def pieces_of(band: Band) -> list[Piece]:
    """The band's text, cut at wide gaps and between numbers."""
    groups: list[list[Span]] = []
    for line in band.lines:
        for index, span in enumerate(line.spans):
            if not groups or _stands_apart(groups[-1], span, band.size, new_line=not index):
                groups.append([span])
                continue
            last = groups[-1][-1]
            is_apart = span.x0 - last.x1 > 0.15 * band.size or span.text[0].isdecimal()
            if not index and is_apart and last.text[-1] not in "−–-. ":
                groups[-1][-1] = last._replace(text=last.text + " ")
            groups[-1].append(span)
    pieces = []
    for piece in map(_piece, groups):
        is_run = " " in piece.text and not _WORD.search(piece.text)
        gaps = [match.start() for match in _BETWEEN_NUMBERS.finditer(piece.text)] if is_run else []
        pieces += _cut(piece, gaps) if gaps else [piece]
    return pieces


def find_columns(rows: list[list[Piece]], header: list[list[Piece]]) -> list[Column]:
    """The fullest rows lay the columns down; a piece that touches several spans them."""
    columns: list[Column] = []
    for row in sorted((row for row in rows if len(row) > 1), key=len, reverse=True):
        for piece in row:
            _widen(columns, piece)
    if not columns:
        return []
    for piece in (row[0] for row in rows if len(row) == 1):
        if not touched(columns, piece):
            _widen(columns, piece)
    headings = [piece for row in header for piece in row]
    columns = _without_false_gaps(columns, rows, headings)
    # A heading over empty cells is a column; one that stands a little beside its numbers is not.
    fullest = max(reversed(header), key=len, default=[])
    for piece in fullest:
        if not touched(columns, piece):
            neighbour = nearest(columns, piece)
            if any(neighbour in touched(columns, other) for other in fullest):
                _widen(columns, piece)
    return columns


def touched(columns: list[Column], piece: Piece) -> range:
    """The columns that a piece overlaps. Columns are in order and never overlap each other."""
    stop = bisect_left(columns, (piece.x1,))
    first = stop
    while first and columns[first - 1].x1 > piece.x0:
        first -= 1
    return range(first, stop)


def nearest(columns: list[Column], piece: Piece) -> int:
    """The column that a piece overlaps most, or misses by least."""
    overlaps = [min(right, piece.x1) - max(left, piece.x0) for left, right in columns]
    return overlaps.index(max(overlaps))


def split_at_columns(
    piece: Piece, columns: list[Column], may_cut: Callable[[str, str, float], bool]
) -> list[Piece]:
    """Parts cells that stand so close that they came as one piece.

    `may_cut` judges a space by the text before it, the text after it and its width in ems.
    """
    spanned = touched(columns, piece)
    if len(spanned) < 2:
        return [piece]
    offsets = [match.start() for match in re.finditer(" ", piece.text)]
    size = piece.spans[0].size
    if len(offsets) == len(spanned) - 1 and piece.x1 - piece.x0 > 0.7 * size * len(piece.text):
        return _cut(piece, offsets)  # a word to a column, held apart by stretched spaces
    spaces = {}
    for at in offsets:
        before, after = piece.text[:at], piece.text[at + 1 :]
        if may_cut(before, after, _gap_at(piece, at) / size) and not _is_inside_value(
            before, after
        ):
            spaces[at] = _x_of(piece, at)
    cuts: list[int] = []
    for left, right in pairwise(columns[index] for index in spanned):
        middle = (left.x1 + right.x0) / 2
        fitting = [at for at, x in spaces.items() if left.x1 - size < x < right.x0 + 0.5 * size]
        if fitting:
            cuts.append(min(fitting, key=lambda offset: abs(spaces[offset] - middle)))
    return _cut(piece, sorted(set(cuts)))


def _is_inside_value(before: str, after: str) -> bool:
    is_bracketed = before.count("(") > before.count(")")
    return bool(is_bracketed or _OPEN_END.search(before[-4:]) or _OPEN_START.match(after))


def _gap_at(piece: Piece, offset: int) -> float:
    end = 0
    for span, following in pairwise(piece.spans):
        end += len(span.text)
        if offset in (end - 1, end):
            return following.x0 - span.x1
    return 0.0


def _stands_apart(group: list[Span], span: Span, size: float, new_line: bool) -> bool:
    last = group[-1]
    gap = (span.x0 - last.x1) / size
    if gap < (0.4 if new_line else CELL_GAP):
        return False
    before = "".join([part.text for part in group[-3:]]).rstrip()
    is_open = _OPEN_END.search(before[-4:]) or before in _BULLETS
    return not (gap < 2.5 and (is_open or _OPEN_START.match(span.text.strip())))


def _piece(spans: list[Span]) -> Piece:
    text = "".join([span.text for span in spans]).strip()
    return Piece(text, spans[0].x0, max(spans[-1].x1, spans[0].x0 + 0.1), tuple(spans))


def _x_of(piece: Piece, offset: int) -> float:
    offset += piece.spans[0].text.startswith(" ")
    for span in piece.spans:
        if offset < len(span.text):
            return x_at(span, offset)
        offset -= len(span.text)
    return piece.x1


def _cut(piece: Piece, spaces: list[int]) -> list[Piece]:
    """The parts of a piece between the spaces at these offsets."""
    parts = []
    for before, end in pairwise([-1, *spaces, len(piece.text)]):
        text, x0, x1 = piece.text[before + 1 : end], _x_of(piece, before + 1), _x_of(piece, end)
        parts.append(_piece([piece.spans[0]._replace(text=text, x0=x0, x1=x1)]))
    return parts


def _widen(columns: list[Column], piece: Piece) -> None:
    found = touched(columns, piece)
    if not found:
        columns.append(Column(piece.x0, piece.x1))
        columns.sort()
    elif len(found) == 1:
        left, right = columns[found[0]]
        if piece.x0 < left or piece.x1 > right:
            columns[found[0]] = Column(min(left, piece.x0), max(right, piece.x1))


def _without_false_gaps(
    columns: list[Column], rows: list[list[Piece]], headings: list[Piece]
) -> list[Column]:
    """Joins neighbours that no row fills both of: one column whose cells are aligned unevenly."""
    filled: list[set[int]] = [set() for _ in columns]
    kinds: list[set[bool]] = [set() for _ in columns]
    for number, row in [*enumerate(rows), (-1, headings)]:
        for piece in row:
            if len(found := touched(columns, piece)) == 1:
                filled[found[0]].add(number)
                if number >= 0 and len(kinds[found[0]]) < 2:
                    kinds[found[0]].add(piece.text[0].isalpha())
    kept, kept_rows = columns[:1], filled[:1]
    for column, own, (left, right) in zip(columns[1:], filled[1:], pairwise(kinds), strict=True):
        if own & kept_rows[-1] or not left & right:  # nor are words and numbers one column
            kept.append(column)
            kept_rows.append(own)
        else:
            kept[-1] = Column(kept[-1].x0, column.x1)
            kept_rows[-1] |= own
    return kept
