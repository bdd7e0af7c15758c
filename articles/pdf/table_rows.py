"""Puts the pieces of a table's body into cells, and joins the lines of cells that wrap."""

import re
from dataclasses import dataclass
from itertools import pairwise

from litsift.articles.pdf.table_columns import (
    Column,
    Piece,
    is_numeric,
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
    is_ruled = sum(parted) > max(3, 0.6 * len(full))

    rows: list[Row] = []
    for row, cells, step, is_parted in zip(pieces, lines, steps, parted, strict=True):
        is_close = step < 0.87 * usual_step or step < 0.85
        if not is_parted and step < 1.7 and _wraps(rows[-1].cells, cells, is_close, is_ruled):
            rows[-1].cells = [joined(a, b) for a, b in zip(rows[-1].cells, cells, strict=True)]
        else:
            rows.append(Row(cells, row[0].x0))
    return rows


def groups_of(rows: list[Row], em: float) -> list[str]:
    """For each row, the subheading above it and the first cell that reaches down beside it."""
    groups = []
    heading: Row | None = None
    parent: Row | None = None
    has_indented = False
    for row in rows:
        if row.cells[0] and not any(row.cells[1:]):
            heading, parent, has_indented = row, None, False
            groups.append("")
            continue
        if heading and row.cells[0]:
            is_indented = row.indent > heading.indent + 0.4 * em
            heading = None if has_indented and not is_indented else heading
            has_indented |= is_indented
        # A first cell with values of its own heads the rows indented under it, flush left only.
        is_child = parent and (not row.cells[0] or _is_under(row, parent, rows[0], em))
        parent = parent if is_child else row
        above = [heading, parent if is_child else None]
        groups.append(" / ".join(other.cells[0] for other in above if other and other.cells[0]))
    return groups


def _is_under(row: Row, parent: Row, first: Row, em: float) -> bool:
    is_sparse = sum(map(bool, parent.cells)) < sum(map(bool, row.cells))
    return (
        is_sparse
        and abs(parent.indent - first.indent) < 1
        and row.indent > parent.indent + 0.4 * em
    )


def _cells(pieces: list[Piece], columns: list[Column]) -> list[str]:
    cells = [""] * len(columns)
    for whole in pieces:
        for piece in split_at_columns(whole, columns, False) if len(pieces) > 1 else [whole]:
            spanned = touched(columns, piece)
            index = spanned[0] if spanned else nearest(columns, piece)
            if cells[index] and len(spanned) > 1:
                index = spanned[1]
            cells[index] = f"{cells[index]} {piece.text}" if cells[index] else piece.text
    return cells


def _starts_row(cells: list[str]) -> bool:
    return bool(cells[0]) and not cells[0][0].islower() and any(cells[1:])


def _wraps(above: list[str], cells: list[str], is_close: bool, is_ruled: bool) -> bool:
    """True when this line carries on the cells of the row above."""
    pairs = [(upper, lower) for upper, lower in zip(above, cells, strict=True) if upper and lower]
    values = [pair for pair in pairs[bool(above[0] and cells[0]) :] if is_numeric(pair[1])]
    if any(is_numeric(upper) and not _is_one_value(upper, lower) for upper, lower in values):
        return False  # two numbers never share a cell
    if is_close or (is_ruled and not (cells[0][:1].isupper() and not any(above[1:]))):
        return True
    if not cells[0]:
        brings_values = any(
            is_numeric(new) for old, new in zip(above, cells, strict=True) if not old
        )
        return bool(pairs) and not brings_values and _any_runs_on(pairs)
    if not above[0] or not _runs_on(above[0], cells[0]):
        return False
    return len(pairs) == 1 or _any_runs_on(pairs[1:])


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
