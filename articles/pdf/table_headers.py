"""Tells a table's header from its body, and gives each column its stack of headings."""

import re
from collections import Counter

from litsift.articles.pdf.table_columns import (
    Column,
    Piece,
    is_numeric,
    nearest,
    split_at_columns,
    touched,
)
from litsift.articles.pdf.table_regions import Region
from litsift.articles.pdf.table_sheet import Band, Rule, joined, rules_between

_MOST_HEADER_BANDS = 9
_MEASUREMENT = re.compile(r"\d[.,·]\d|±|\d ?\(\d")


def header_height(region: Region, rows: list[list[Piece]]) -> int:
    """How many bands are header: those above a rule across the table, else above the numbers."""
    bands = region.bands
    left, right = min(row[0].x0 for row in rows), max(row[-1].x1 for row in rows)
    limit = min(len(rows), _MOST_HEADER_BANDS + 1)
    first_data = next((i for i in range(limit) if _is_data(rows[i], is_first=not i)), limit)
    first_row = next((i for i in range(limit) if len(rows[i]) > 1), 0)
    ruled = [
        index
        for index in range(first_row + 1, limit)
        if _is_ruled(rules_between(region.rules, bands[index - 1], bands[index]), left, right)
    ]
    if first_data == 0 and 1 not in ruled:
        return 0
    if ruled and (ruled[0] <= first_data + 2 or first_data == limit):
        # In a table that is ruled throughout, further header rows leave the first cell empty.
        height = ruled[0]
        for lower in ruled[1:]:
            if lower > first_data or rows[height][0].x0 < left + 0.1 * (right - left):
                break
            height = lower
        if height <= first_data or not any(_is_measured(row) for row in rows[:height]):
            return height
    height = first_data if first_data < min(limit, 6) else first_row + 1
    while height > 1 and len(rows[height - 1]) == 1 and rows[height - 1][0].x0 < rows[height][0].x1:
        height -= 1  # a lone first cell just above the numbers is a subheading
    return height


def column_headers(
    bands: list[Band], rows: list[list[Piece]], rules: list[Rule], columns: list[Column]
) -> list[str]:
    """Each column's headings from the top down, joined by " / ". `bands` has one to spare."""
    stacks: list[list[tuple[range, str]]] = [[] for _ in columns]
    for index in reversed(range(len(rows))):
        below = (
            rules_between(rules, bands[index], bands[index + 1]) if index + 1 < len(rows) else []
        )
        pieces = [p for piece in rows[index] for p in split_at_columns(piece, columns, True)]
        for piece, reach in zip(pieces, _reaches(pieces, below, columns, stacks), strict=True):
            is_ruled_off = any(rule.overlap(piece.x0, piece.x1) > 0 for rule in below)
            for column in reach:
                stack = stacks[column]
                if stack and stack[-1][0] == reach and not is_ruled_off:
                    stack[-1] = reach, joined(piece.text, stack[-1][1])
                else:
                    stack.append((reach, piece.text))
    return [" / ".join(text for _, text in reversed(stack)) for stack in stacks]


def _is_data(row: list[Piece], is_first: bool) -> bool:
    if is_first:  # years, doses and patients' numbers head columns too
        return _is_measured(row)
    values = [is_numeric(piece.text) and "=" not in piece.text for piece in row[1:]]
    return sum(values) >= max(1, len(values) / 2)


def _is_measured(row: list[Piece]) -> bool:
    values = [is_numeric(p.text) and bool(_MEASUREMENT.search(p.text)) for p in row[1:]]
    return sum(values) >= max(1, len(values) / 2)


def _is_ruled(rules: list[Rule], left: float, right: float) -> bool:
    covered = sum(max(0, rule.overlap(left, right)) for rule in rules)
    return covered > 0.8 * (right - left) and min(rule.x0 for rule in rules) < left + 12


def _reaches(
    pieces: list[Piece],
    below: list[Rule],
    columns: list[Column],
    stacks: list[list[tuple[range, str]]],
) -> list[range]:
    """The columns under each heading of one band, given the headings of the bands below."""
    reaches = []
    for piece in pieces:
        own = touched(columns, piece) or [nearest(columns, piece)]
        for rule in below:
            under = [other for other in pieces if rule.overlap(other.x0, other.x1) > 0]
            if under == [piece] and rule.x0 > columns[0].x0:
                own = [
                    i for i, c in enumerate(columns) if rule.x0 < (c.x0 + c.x1) / 2 < rule.x1
                ] or own
        lower = stacks[own[0]][-1][0] if stacks[own[0]] else range(0)
        reaches.append(lower if own[-1] in lower else range(own[0], own[-1] + 1))
    return _over_repeats(reaches, stacks)


def _over_repeats(reaches: list[range], stacks: list[list[tuple[range, str]]]) -> list[range]:
    """Where headings repeat, as in "Mean SD Mean SD", each round belongs to one heading above."""
    labels = [tuple(text for _, text in stack) for stack in stacks]
    counts = Counter(labels)
    repeated = [i for i, label in enumerate(labels) if label and counts[label] > 1]
    if not repeated:
        return reaches
    starts = [i for i in repeated if labels[i] == labels[repeated[0]]]
    length = min(b - a for a, b in zip(starts, starts[1:], strict=False))
    widened = list(reaches)
    for start in starts:
        turn = range(start, min(start + length, len(stacks)))
        above = [
            i for i, reach in enumerate(reaches) if reach[0] < turn.stop and reach[-1] >= start
        ]
        if len(above) == 1 and reaches[above[0]][0] in turn and reaches[above[0]][-1] in turn:
            widened[above[0]] = turn
    return widened
