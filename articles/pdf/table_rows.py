"""Puts the pieces of a table's body into cells, and joins the lines of cells that wrap."""

import re
from dataclasses import dataclass
from itertools import pairwise

from litsift.articles.pdf.table_columns import (
    Column,
    Piece,
    is_value,
    nearest,
    split_at_columns,
    touched,
)
from litsift.articles.pdf.table_sheet import Band, Rule, joined, rules_between

_UNFINISHED = re.compile(r"(?:[,;/&±(–‐\xad-]|\b(?:of|and|or|to|in|for|with|the|by|at|on|vs\.?))$")
_BRACKETED = re.compile(r"[(\[±]")


@dataclass
class Row:
    """The cells of one row, which grow as its further lines are found."""

    cells: list[str]
    indent: float  # where the first cell begins


def body_rows(
    bands: list[Band], pieces: list[list[Piece]], rules: list[Rule], columns: list[Column]
) -> list[Row]:
    """The rows of a table's body."""
    width = columns[-1].x1 - columns[0].x0
    wide = [rule for rule in rules if rule.width > 0.5 * width]
    parted = [True, *(bool(rules_between(wide, a, b)) for a, b in pairwise(bands))]
    steps = [0.0, *((b.baseline - a.baseline) / b.size for a, b in pairwise(bands))]
    lines = [_cells(row, columns) for row in pieces]
    full = [step for step, cells in zip(steps[1:], lines[1:], strict=True) if _starts_row(cells)]
    usual_step = sorted(full)[len(full) // 2] if full else 0.0
    is_ruled = sum(parted) > max(1, 0.6 * len(full))

    rows: list[Row] = []
    for row, cells, step, is_parted in zip(pieces, lines, steps, parted, strict=True):
        is_close = step < 0.87 * usual_step or step < 0.85
        if not is_parted and step < 1.7 and _wraps(rows[-1].cells, cells, is_close, is_ruled):
            rows[-1].cells = [joined(a, b) for a, b in zip(rows[-1].cells, cells, strict=True)]
        else:
            rows.append(Row(cells, row[0].x0))
    return rows


def groups_of(rows: list[Row], em: float) -> list[str]:
    """For each row, the subheadings above it and the first cell that reaches down beside it."""
    groups = []
    headings: list[Row] = []  # outermost first
    is_indenting = False  # rows have been indented under the innermost heading
    beside = ""
    for row in rows:
        stub, is_heading = row.cells[0], not any(row.cells[1:])
        if stub and (is_heading or is_indenting):
            while headings and row.indent < headings[-1].indent + 0.4 * em:
                headings.pop()
        above = [heading.cells[0] for heading in headings]
        groups.append(" / ".join(above if stub or not beside else [*above, beside]))
        if stub:
            is_indenting = bool(headings) and row.indent > headings[-1].indent + 0.4 * em
            beside = "" if is_heading else stub
            if is_heading:
                headings.append(row)
                is_indenting = False
    return groups


def _cells(pieces: list[Piece], columns: list[Column]) -> list[str]:
    cells = [""] * len(columns)
    placed = [(piece, touched(columns, piece)) for piece in pieces]
    if len(pieces) > 1 and any(len(spanned) > 1 for _, spanned in placed):
        parts = (
            part for piece in pieces for part in split_at_columns(piece, columns, _begins_value)
        )
        placed = [(part, touched(columns, part)) for part in parts]
    for piece, spanned in placed:
        index = spanned[0] if spanned else nearest(columns, piece)
        if cells[index] and len(spanned) > 1:
            index = spanned[1]
        cells[index] = f"{cells[index]} {piece.text}" if cells[index] else piece.text
    return cells


def _begins_value(before: str, after: str, gap: float) -> bool:
    is_attached = after[:1] in "([–" or before[-1:] in ",;=–-"
    return not is_attached and (gap > 0.5 or is_value(after[:24]))


def _starts_row(cells: list[str]) -> bool:
    return bool(cells[0]) and not cells[0][0].islower() and any(cells[1:])


def _wraps(above: list[str], cells: list[str], is_close: bool, is_ruled: bool) -> bool:
    """True when this line carries on the cells of the row above."""
    pairs = [(upper, lower) for upper, lower in zip(above, cells, strict=True) if upper and lower]
    has_both_stubs = bool(above[0] and cells[0])
    if any(_are_two_values(upper, lower) for upper, lower in pairs[has_both_stubs:]):
        return False
    if has_both_stubs and not any(above[1:]) and any(map(is_value, cells[1:])):
        return _runs_on(above[0], cells[0])  # otherwise the line above is a subheading
    if is_close or is_ruled:
        return True
    if not cells[0]:
        brings_values = any(is_value(new) for old, new in zip(above, cells, strict=True) if not old)
        return bool(pairs) and not brings_values and _any_runs_on(pairs)
    if not above[0] or not _runs_on(above[0], cells[0]):
        return False
    return len(pairs) == 1 or _any_runs_on(pairs[1:])


def _are_two_values(upper: str, lower: str) -> bool:
    """Two values never share a cell, and a short word stands in for one as well as a dash."""
    is_pair = (is_value(upper) and (is_value(lower) or len(lower) < 3)) or (
        is_value(lower) and len(upper) < 3
    )
    return is_pair and not _is_one_value(upper, lower)


def _is_one_value(upper: str, lower: str) -> bool:
    """As in "4.1" over "(3.0–5.2)", or "3.0 to" over "5.2"."""
    if _BRACKETED.match(lower):
        return not _BRACKETED.match(upper)
    return len(upper) > 1 and bool(_UNFINISHED.search(upper[-6:]))


def _any_runs_on(pairs: list[tuple[str, str]]) -> bool:
    return any(_runs_on(upper, lower) for upper, lower in pairs)


def _runs_on(upper: str, lower: str) -> bool:
    is_unfinished = len(upper) > 1 and _UNFINISHED.search(upper[-6:])
    is_open = upper.count("(") > upper.count(")")
    is_lower = (
        lower[:2].islower() and (len(upper) > 12 or not upper[0].islower()) and len(lower) > 1
    )
    return bool(is_unfinished or is_open or is_lower or _BRACKETED.match(lower))
