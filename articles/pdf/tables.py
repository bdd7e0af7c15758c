"""Finds the tables of a PDF and reads them as rows of cells.

The stages: captions (`table_captions`), the region that each belongs to (`table_regions`), columns
(`table_columns`), headers (`table_headers`) and rows (`table_rows`).
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from litsift.articles.pdf.geometry import Box, Page
from litsift.articles.pdf.table_captions import Caption, find_captions, table_number
from litsift.articles.pdf.table_columns import find_columns, is_numeric, pieces_of
from litsift.articles.pdf.table_headers import column_headers, header_height
from litsift.articles.pdf.table_regions import Region, Search, region_below, region_for
from litsift.articles.pdf.table_rows import body_rows, groups_of
from litsift.articles.pdf.table_sheet import Prose, joined, prose_style, sheet_of
from litsift.articles.records import TableRow

_VALUE = re.compile(r"[−–<>-]? ?\d[^A-Za-z]{0,24}$")
_LEAST_VALUES = 6  # on a page, before a table without a caption is looked for
_MOST_OPENINGS = 40  # rules tried on one page as the top of such a table
_REMAINDER = re.compile(r"[(\[][^A-Za-z]*$|±")


class PdfTable(NamedTuple):
    """The part of a table that stands on one page, with the box around its header and body."""

    page: int
    rows: tuple[TableRow, ...]
    x0: float
    y0: float
    x1: float
    y1: float


class _Part(NamedTuple):
    table: PdfTable
    number: str | None  # as in the caption; None without one
    says_continued: bool
    is_at_top: bool
    is_at_bottom: bool


def extract_tables(pages: list[Page]) -> tuple[list[Page], list[PdfTable]]:
    """The pages without the lines of table bodies, and the tables. Captions and footnotes stay."""
    prose = prose_style(pages)
    tables: list[list[_Part]] = []
    remaining = []
    for page in pages:
        removed: set[int] = set()
        for turn in _turns_to_search(page, tables):
            for part in _parts_on(page, turn, prose, removed, _left_open(tables, page)):
                if tables and _continues(tables[-1][-1], part):
                    tables[-1].append(part)
                else:
                    tables.append([part])
        kept = (
            tuple(line for line in page.lines if id(line) not in removed) if removed else page.lines
        )
        remaining.append(page._replace(lines=kept))
    return remaining, [t for number, parts in enumerate(tables) for t in _united(parts, number)]


def _left_open(tables: list[list[_Part]], page: Page) -> _Part | None:
    """The table that ran to the bottom of the page before."""
    last = tables[-1][-1] if tables else None
    return last if last and last.is_at_bottom and last.table.page == page.number - 1 else None


def _turns_to_search(page: Page, tables: list[list[_Part]]) -> list[int]:
    turns = {line.turn for line in page.lines if table_number(line) is not None}
    if _left_open(tables, page) or (len(page.rules) > 1 and _has_values(page)):
        turns.add(0)
    return sorted(turns)


def _has_values(page: Page) -> bool:
    return sum(1 for line in page.lines if _VALUE.match(line.text)) >= _LEAST_VALUES


def _parts_on(
    page: Page, turn: int, prose: Prose, removed: set[int], left_open: _Part | None
) -> list[_Part]:
    sheet = sheet_of(page, turn)
    search = Search(sheet, prose, set())
    parts = []
    for caption, region in _regions(search, left_open):
        rows = _rows(region, caption.text if caption else "")
        lines = [line for band in region.bands for line in band.lines]
        x0, x1 = min(line.x0 for line in lines), max(line.x1 for line in lines)
        box = Box(x0, lines[0].y0, x1, lines[-1].y1)
        above = sum(line.y1 < box.y0 for line in sheet.lines) - len(
            caption.lines if caption else ()
        )
        below = sum(line.y0 > box.y1 and line.x0 < x1 and line.x1 > x0 for line in sheet.lines)
        part = _Part(
            PdfTable(page.number, rows, *box.turned(-turn)),
            caption.number if caption else None,
            says_continued=bool(caption and caption.is_continuation),
            is_at_top=above < 4,
            is_at_bottom=below < 4,
        )
        is_rest = left_open and _continues(left_open, part)
        if rows and (caption or is_rest or (region.is_closed and _is_table_of_values(rows))):
            search.taken.update(map(id, lines))
            removed.update(id(sheet.originals.get(id(line), line)) for line in lines)
            parts.append(part)
    return sorted(parts, key=lambda part: part.number is not None or not part.is_at_top)


def _regions(search: Search, left_open: _Part | None) -> Iterator[tuple[Caption | None, Region]]:
    """Regions that may be tables: those of captions, then those that hang from a rule."""
    for caption in find_captions(search.sheet, search.prose):
        if id(caption.lines[0]) not in search.taken and (region := region_for(caption, search)):
            yield caption, region
    openings = [rule for rule in search.sheet.rules if rule.width > 120][:_MOST_OPENINGS]
    for rule in openings:
        first = search.free_lines(rule.x0, rule.x1, rule.y, rule.y + 30)
        if len(first) > 1 and (region := region_below(rule, search)):
            yield None, region


def _rows(region: Region, caption: str) -> tuple[TableRow, ...]:
    """Empty unless the region has at least two columns."""
    bands = region.bands
    pieces = [pieces_of(band) for band in bands]
    height = header_height(region, pieces)
    columns = find_columns(pieces[height:], pieces[:height])
    if len(columns) < 2:
        return ()
    headers = column_headers(bands, pieces[:height], region.rules, columns)
    rows = body_rows(bands[height:], pieces[height:], region.rules, columns)
    for index in reversed(range(1, len(columns))):
        cells = [row.cells[index] for row in rows if row.cells[index]]
        has_own_header = headers[index] not in ("", headers[index - 1])
        if (
            cells
            and all(map(_REMAINDER.match, cells))
            and not (has_own_header and headers[index - 1])
        ):
            # "12 (40%)" with the brackets aligned is one column.
            headers[index - 1 : index + 1] = [headers[index - 1] or headers[index]]
            for row in rows:
                row.cells[index - 1 : index + 1] = [
                    " ".join(row.cells[index - 1 : index + 1]).strip()
                ]
    footnote = reduce(joined, (band.text for band in region.footnote), "")
    return tuple(
        TableRow(
            table=0,
            cells=tuple(cell.replace("\xad", "") for cell in row.cells),
            headers=tuple(headers),
            caption=caption,
            group=group,
            footnote=footnote,
        )
        for row, group in zip(rows, groups_of(rows, bands[-1].size), strict=True)
    )


def _is_table_of_values(rows: tuple[TableRow, ...]) -> bool:
    """Without a caption only a well-filled grid of numbers under headers counts: a chart has none."""
    cells = [cell for row in rows for cell in row.cells[1:]]
    headed = sum(map(bool, rows[0].headers)) >= max(2, len(rows[0].headers) - 1)
    return headed and len(rows) > 1 and sum(map(is_numeric, cells)) >= max(4, len(cells) / 2)


def _continues(earlier: _Part, part: _Part) -> bool:
    if part.number is not None:
        return part.number == earlier.number and (part.says_continued or part.number != "")
    is_next = part.table.page == earlier.table.page + 1 and earlier.is_at_bottom and part.is_at_top
    rows = part.table.rows
    return is_next and bool(rows) and len(rows[0].cells) == len(earlier.table.rows[0].cells)


def _united(parts: list[_Part], number: int) -> Iterator[PdfTable]:
    """Every part of a table gets the first one's caption and the last footnote."""
    first = parts[0].table.rows[0]
    notes = [part.table.rows[0].footnote for part in parts]
    footnote = max(notes, key=len)
    for part in parts:
        headers = part.table.rows[0].headers
        if not any(headers) and len(headers) == len(first.headers):
            headers = first.headers
        rows = (
            replace(row, table=number, headers=headers, caption=first.caption, footnote=footnote)
            for row in part.table.rows
        )
        yield part.table._replace(rows=tuple(rows))
