"""Tells a table's header from its body, and gives each column its stack of headings."""

import re
from collections import Counter
from itertools import pairwise

from litsift.articles.pdf.table_columns import (
    Column,
    Piece,
    is_numeric,
    is_value,
    nearest,
    split_at_columns,
    touched,
)
from litsift.articles.pdf.table_sheet import Band, Rule, joined, rules_between

_Stack = list[tuple[range, str]]  # a column's headings from the bottom up, each with its columns

_MOST_HEADER_BANDS = 9
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d+)?")
_MEASUREMENT = re.compile(r"\d[.,·]\d|±|\d ?\(\d")


def header_height(bands: list[Band], rows: list[list[Piece]], rules: list[Rule]) -> int:
    """How many bands are header: those above a rule across the table, else above the numbers."""
    left, right = min(row[0].x0 for row in rows), max(row[-1].x1 for row in rows)
    limit = min(len(rows), _MOST_HEADER_BANDS + 1)
    first_row = next((i for i in range(limit) if len(rows[i]) > 1), 0)
    ruled = [
        index
        for index in range(first_row + 1, limit)
        if _is_ruled(rules_between(rules, bands[index - 1], bands[index]), left, right)
    ]
    first_data = next((i for i in range(limit) if _is_data(rows[i])), None)
    if ruled and (first_data is None or ruled[0] <= first_data):
        return _lowest_header_rule(rows, ruled, first_data or 0, left + 0.1 * (right - left))
    # Doses, times and thresholds head columns too, but measurements do not.
    if ruled and ruled[0] <= (first_data or 0) + 2 and not any(map(_is_measured, rows[: ruled[0]])):
        is_ruled_throughout = ruled[:3] == [1, 2, 3] and len(rows[0]) == 2
        return 0 if is_ruled_throughout else ruled[0]
    height = first_data if first_data is not None and first_data < 6 else first_row + 1
    height = min(height, len(rows) - 1)
    while height and len(rows[height - 1]) == 1 and rows[height - 1][0].x0 < rows[height][0].x1:
        height -= 1  # a lone first cell just above the numbers is a subheading
    return height


def _lowest_header_rule(
    rows: list[list[Piece]], ruled: list[int], first_data: int, margin: float
) -> int:
    """A rule may run through the header too. Where all rows are ruled, a first cell ends it."""
    height = ruled[0]
    for lower in ruled[1:]:
        stubs = [row for row in rows[height:lower] if row[0].x0 < margin]
        is_body = any(len(row) == 1 or len(ruled) > 2 for row in stubs)
        if lower > first_data or is_body:
            break
        height = lower
    while height < first_data and len(rows[height]) > 1 and rows[height][0].x0 >= margin:
        height += 1  # units or "n %" below the rule
    return height


def column_headers(
    bands: list[Band], rows: list[list[Piece]], rules: list[Rule], columns: list[Column]
) -> list[str]:
    """Each column's headings from the top down, joined by " / "."""
    stacks: list[_Stack] = [[] for _ in columns]
    for band, row in reversed(list(zip(bands, rows, strict=False))):
        floor = min(band.baseline + 1.3 * band.size, bands[len(rows) - 1].middle)
        below = [rule for rule in rules if band.middle < rule.y < floor]
        may_cut = _parts_lowest_headings if row is rows[-1] else _parts_headings
        pieces = [part for piece in row for part in split_at_columns(piece, columns, may_cut)]
        for piece, reach in zip(pieces, _reaches(pieces, below, columns, stacks), strict=True):
            is_ruled_off = any(
                rule.overlap(piece.x0, piece.x1) > 0 and rule.y < band.baseline + 0.9 * band.size
                for rule in below
            )
            for stack in (stacks[column] for column in reach):
                if stack and stack[-1][0] == reach and not is_ruled_off:
                    stack[-1] = reach, joined(piece.text, stack[-1][1])
                else:
                    stack.append((reach, piece.text))
    return [" / ".join(text for _, text in reversed(stack)) for stack in stacks]


def _parts_headings(before: str, after: str, gap: float) -> bool:
    return gap > 0.4


def _parts_lowest_headings(before: str, after: str, gap: float) -> bool:
    """Every column has a lowest heading of its own, so a capital letter is reason enough."""
    return gap > 0.4 or (after[:1].isupper() and before[-1:] not in "(,/")


def _is_data(row: list[Piece]) -> bool:
    """True for a row of values, unless they are years or just count the columns."""
    values = [p.text for p in row[1:] if is_value(p.text) and "=" not in p.text]
    is_counting = "|1|2|3|" in "".join(f"|{piece.text.rstrip('.')}" for piece in row) + "|"
    is_heading = is_counting or all(map(_YEAR.fullmatch, values))
    return len(values) >= max(1, (len(row) - 1) / 2) and not is_heading


def _is_measured(row: list[Piece]) -> bool:
    values = [is_numeric(p.text) and bool(_MEASUREMENT.search(p.text)) for p in row[1:]]
    return sum(values) >= max(1, len(values) / 3)


def _is_ruled(rules: list[Rule], left: float, right: float) -> bool:
    covered = sum(max(0, rule.overlap(left, right)) for rule in rules)
    return covered > 0.8 * (right - left) and min(rule.x0 for rule in rules) < left + 12


def _reaches(
    pieces: list[Piece], below: list[Rule], columns: list[Column], stacks: list[_Stack]
) -> list[range]:
    """The columns under each heading of one band, given the headings of the bands below."""
    if len(pieces) == len(columns):
        return [range(index, index + 1) for index in range(len(columns))]
    owned = [list(touched(columns, piece)) or [nearest(columns, piece)] for piece in pieces]
    reaches = []
    for index, (piece, own) in enumerate(zip(pieces, owned, strict=True)):
        first = owned[index - 1][-1] + 1 if index else min(1, own[0])
        stop = owned[index + 1][0] if index + 1 < len(owned) else len(columns)
        if not all(stacks[i] for i in own):  # the lowest heading of a column
            is_shared = len(own) > 1 and (own[0] < first or own[-1] >= stop)
            own = [nearest(columns, piece)] if is_shared else own
        elif ruled := _over_rule(piece, pieces, below, columns):
            own = ruled
        else:
            own = _centred(piece, own, range(first, stop), columns)
        lower = stacks[own[0]][-1][0] if stacks[own[0]] else range(0)
        is_its_first_line = own[-1] in lower and first <= lower.start and lower.stop <= stop
        reaches.append(lower if is_its_first_line else range(own[0], own[-1] + 1))
    return _over_repeats(reaches, [nearest(columns, piece) for piece in pieces], stacks)


def _over_rule(
    piece: Piece, band: list[Piece], below: list[Rule], columns: list[Column]
) -> list[int]:
    """The columns of a short rule that underlines this heading alone."""
    for rule in below:
        under = [other for other in band if rule.overlap(other.x0, other.x1) > 0]
        if under == [piece] and rule.x0 > columns[0].x0:
            return [i for i, (x0, x1) in enumerate(columns) if rule.x0 < (x0 + x1) / 2 < rule.x1]
    return []


def _centred(piece: Piece, own: list[int], free: range, columns: list[Column]) -> list[int]:
    """The run of columns that a heading is centred on, unless it lines up with a single one."""
    size, middle = piece.spans[0].size, (piece.x0 + piece.x1) / 2
    x0, x1 = columns[own[0]]
    misfit = min(abs(piece.x0 - x0), abs(piece.x1 - x1), abs(middle - (x0 + x1) / 2))
    if len(own) == 1 and misfit < 0.7 * size:
        return own
    runs = [
        (abs((columns[first].x0 + columns[last].x1) / 2 - middle), first, last)
        for first in range(max(free.start, own[0] - 8), own[0] + 1)
        for last in range(own[-1], min(free.stop, own[-1] + 9))
    ]
    fitting = [(last - first, first, last) for off, first, last in runs if off < size]
    _, first, last = max(fitting, default=(0, own[0], own[-1]))
    return list(range(first, last + 1))


def _over_repeats(reaches: list[range], homes: list[int], stacks: list[_Stack]) -> list[range]:
    """Where headings repeat, as in "Mean SD Mean SD", each round belongs to one heading above."""
    labels = [tuple(text.casefold() for _, text in stack) for stack in stacks]
    counts = Counter(labels)
    repeated = next((label for label in labels if label and counts[label] > 1), None)
    if not repeated:
        return reaches
    starts = [index for index, label in enumerate(labels) if label == repeated]
    length = min(b - a for a, b in pairwise(starts))
    rounds = [range(start, min(start + length, len(stacks))) for start in starts]
    above = [[i for i, home in enumerate(homes) if home in columns] for columns in rounds]
    if any(len(headings) != 1 for headings in above):
        return reaches
    widened = list(reaches)
    for (heading,), columns in zip(above, rounds, strict=True):
        widened[heading] = columns
    return widened
