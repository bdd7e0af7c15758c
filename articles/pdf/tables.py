"""Finds the tables of a PDF and reads them as rows of cells.

The stages: captions (`table_captions`), the region that each belongs to (`table_regions`), columns
(`table_columns`), headers (`table_headers`) and rows (`table_rows`), which `table_cells` combines.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from litsift.articles.pdf.geometry import Box, Page
from litsift.articles.pdf.table_captions import Caption, find_captions, table_number
from litsift.articles.pdf.table_cells import is_table_of_values, read_rows
from litsift.articles.pdf.table_columns import is_value
from litsift.articles.pdf.table_regions import Region, Search, region_below, region_for
from litsift.articles.pdf.table_sheet import Prose, prose_style, sheet_of
from litsift.articles.records import TableRow

_VALUE = re.compile(r"[−–<>-]? ?\d[^A-Za-z]{0,24}$")
_LEAST_VALUES = 6  # on a page, before a table without a caption is looked for
_MOST_OPENINGS = 40  # rules tried on one page as the top of such a table
_STRAY_LINES = 3  # a running head or a note may stand between a table and the page's edge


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
    region: Region
    number: str | None  # as in the caption; None without one
    is_at_top: bool
    is_at_bottom: bool

    @property
    def heading_words(self) -> set[str]:
        return set(" ".join(self.table.rows[0].headers).split()) - {"/"}


def extract_tables(pages: list[Page]) -> tuple[list[Page], list[PdfTable]]:
    """The pages without the lines of table bodies, and the tables. Captions and footnotes stay."""
    prose = prose_style(pages)
    tables: list[list[_Part]] = []
    remaining = []
    for page in pages:
        removed: set[int] = set()
        last = tables[-1][-1] if tables else None
        is_open = last and last.is_at_bottom and last.table.page == page.number - 1
        for turn in _turns_to_search(page, bool(is_open)):
            for part in _parts_on(page, turn, prose, removed, last if is_open else None):
                if tables and _continues(tables[-1], part):
                    tables[-1].append(part)
                else:
                    tables.append([part])
        if removed:
            page = page._replace(lines=tuple(x for x in page.lines if id(x) not in removed))
        remaining.append(page)
    return remaining, [t for number, parts in enumerate(tables) for t in _united(parts, number)]


def _turns_to_search(page: Page, has_open_table: bool) -> list[int]:
    turns = {line.turn for line in page.lines if table_number(line) is not None}
    if has_open_table or (len(page.rules) > 1 and _has_values(page)):
        turns.add(0)
    return sorted(turns)


def _has_values(page: Page) -> bool:
    return sum(1 for line in page.lines if _VALUE.match(line.text)) >= _LEAST_VALUES


def _parts_on(
    page: Page, turn: int, prose: Prose, removed: set[int], left_open: _Part | None
) -> list[_Part]:
    """The tables of one direction on a page. Their lines are added to `removed`, by identity."""
    sheet = sheet_of(page, turn)
    search = Search(sheet, prose, set())
    parts = []
    for caption, region in _regions(search):
        title = f"{caption.text} {region.subtitle}".strip() if caption else ""
        if not (rows := read_rows(region, title)):
            continue
        lines = [line for band in region.bands for line in band.lines]
        x0, x1 = min(line.x0 for line in lines), max(line.x1 for line in lines)
        box = Box(x0, lines[0].y0, x1, lines[-1].y1)
        column = [line for line in sheet.lines if line.x0 < x1 and line.x1 > x0]
        top = min(box.y0, caption.y0) if caption else box.y0
        part = _Part(
            PdfTable(page.number, rows, *box.turned(-turn)),
            region,
            caption.number if caption else None,
            is_at_top=sum(line.y1 < top for line in column) <= _STRAY_LINES,
            is_at_bottom=sum(line.y0 > box.y1 for line in column) <= _STRAY_LINES,
        )
        is_rest = left_open and _continues([left_open], part)
        if caption or is_rest or (region.is_closed and is_table_of_values(rows)):
            search.taken.update(map(id, lines))
            removed.update(id(sheet.originals.get(id(line), line)) for line in lines)
            parts.append(part)
    return sorted(parts, key=lambda part: (part.table.x0 > 0.45 * page.width, part.table.y0))


def _regions(search: Search) -> Iterator[tuple[Caption | None, Region]]:
    """Regions that may be tables: those of captions, then those that hang from a rule."""
    for caption in find_captions(search.sheet, search.prose):
        if id(caption.lines[0]) not in search.taken and (region := region_for(caption, search)):
            yield caption, region
    for rule in [rule for rule in search.sheet.rules if rule.width > 120][:_MOST_OPENINGS]:
        first = search.free_lines(rule.x0, rule.x1, rule.y, rule.y + 30)
        if len(first) > 1 and (region := region_below(rule, search)):
            yield None, region


def _continues(parts: list[_Part], part: _Part) -> bool:
    """True when `part` carries on the table from the page or column before."""
    last = parts[-1]
    numbers = [earlier.number for earlier in parts if earlier.number is not None]
    if part.table.page > last.table.page + 1:
        return False
    if numbers and part.number is not None:
        return part.number == numbers[0] and (part.number != "" or part.is_at_top)
    if len(part.table.rows[0].cells) != len(last.table.rows[0].cells):
        return False
    if part.number is not None:
        # A caption that stands below its table comes with the last part.
        return _repeats_header(parts[0], part) and last.is_at_bottom
    return last.is_at_bottom and part.is_at_top


def _repeats_header(first: _Part, part: _Part) -> bool:
    words = part.heading_words
    return len(words & first.heading_words) >= 0.5 * len(words)


def _united(parts: list[_Part], number: int) -> Iterator[PdfTable]:
    """Every part of a table gets its caption, its headers and its footnote."""
    firsts = [part.table.rows[0] for part in parts]
    caption = next((row.caption for row in firsts if row.caption), "")
    footnote = max((row.footnote for row in firsts), key=len)
    for part in parts:
        rows = part.table.rows
        is_doubtful = part.number is None or any(map(is_value, rows[0].headers))
        if is_doubtful and not _repeats_header(parts[0], part):
            rows = read_rows(part.region, caption, has_header=False) or rows
        headers = rows[0].headers
        if not any(headers) and len(headers) == len(firsts[0].headers):
            headers = firsts[0].headers
        united = (
            replace(row, table=number, headers=headers, caption=caption, footnote=footnote)
            for row in rows
        )
        yield part.table._replace(rows=tuple(united))
