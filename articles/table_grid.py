"""Lays cells that span rows and columns on a grid, so that each finds its column's headers."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from litsift.articles.draft import Block, Link, row_block
from litsift.articles.records import TableRow

# Spans are cut off here, or one `colspan="999999999"` would fill the memory.
_MAX_SPANNED_COLUMNS = 200
_MAX_STACKED_HEADERS = 10
_text_of, _links_of = attrgetter("text"), attrgetter("links")
_spans_of = attrgetter("rows", "columns")


class Cell(NamedTuple):
    """A cell as the markup gives it. Offsets in `links` count from the start of `text`."""

    text: str
    rows: int = 1
    columns: int = 1
    header: bool = False  # a `th`, or any cell of a `thead`
    links: tuple[Link, ...] = ()


class _Row(NamedTuple):
    """A row laid on the grid. A cell that reaches down from above is there, but without text."""

    cells: Sequence[Cell]
    texts: tuple[str, ...]
    columns: Sequence[int]  # where each cell starts
    under: tuple[str, ...] = ()  # the texts of the leading cells that reach down from above


def span(attribute: str | None) -> int:
    """The value of a `rowspan` or `colspan` attribute, or 1 if it has none that makes sense."""
    digits = (attribute or "").strip()
    return max(1, int(digits)) if digits.isdecimal() and len(digits) < 10 else 1


def table_blocks(
    rows: Sequence[Sequence[Cell]],
    *,
    table: int,
    caption: str = "",
    footnote: str = "",
    headings: tuple[str, ...] = (),
) -> list[Block]:
    """One block for each row below the header.

    A cell that spans rows is written in its first row only, so that no number counts twice; at
    the start of a row it becomes the `group` of the rows that it reaches into.
    """
    grid = [row for row in _lay_out(rows) if any(row.texts)]
    header_rows = _header_row_count(grid)
    stacks = _header_stacks(grid[:header_rows])
    is_wide = any(len(row.cells) > 1 for row in grid)
    blocks = []
    subheading = ""
    headers: tuple[str, ...] = ()
    columns: Sequence[int] = ()
    for number, row in enumerate(grid):
        links = tuple(_row_links(row.cells)) if any(map(_links_of, row.cells)) else ()
        in_header = number < header_rows
        if in_header and not links:
            continue
        # Rows without spans, whose columns are a range, share their headers.
        if not in_header and (row.columns != columns or not isinstance(columns, range)):
            columns = row.columns
            headers = tuple(map(partial(_header_of, stacks), row.cells, columns))
        is_subheading = is_wide and not in_header and not any(row.texts[1:])
        record = TableRow(
            table=table,
            cells=row.texts,
            headers=("",) * len(row.texts) if in_header else headers,
            caption=caption,
            group="" if is_subheading else " / ".join(filter(None, (subheading, *row.under))),
            footnote=footnote,
        )
        block = row_block(record, headings)
        blocks.append(block._replace(links=links) if links else block)
        if is_subheading:
            subheading = row.texts[0]
    return blocks


def _lay_out(rows: Sequence[Sequence[Cell]]) -> Iterator[_Row]:
    reaching: dict[int, tuple[Cell, int]] = {}  # by column: a cell from above, and its last row
    for number, cells in enumerate(rows):
        reaching = {column: reach for column, reach in reaching.items() if reach[1] >= number}
        if not reaching and set(map(_spans_of, cells)) == {(1, 1)}:
            yield _Row(cells, tuple(map(_text_of, cells)), range(len(cells)))
            continue
        above = {column: cell for column, (cell, _) in reaching.items()}
        placed = {column: Cell("", 1, cell.columns, cell.header) for column, cell in above.items()}
        column = 0
        for cell in cells:
            while column in above:
                column += above[column].columns
            placed[column] = cell
            if cell.rows > 1 and column < _MAX_SPANNED_COLUMNS:
                reaching[column] = (cell, number + cell.rows - 1)
            column += cell.columns
        columns = sorted(placed)
        in_order = [placed[column] for column in columns]
        under = tuple(above[column].text for column in takewhile(above.__contains__, columns))
        yield _Row(in_order, tuple(map(_text_of, in_order)), columns, under)


def _header_row_count(grid: list[_Row]) -> int:
    """The leading rows of header cells; failing those, the rows of words over the numbers."""
    for count, row in enumerate(grid):
        if not all(cell.header or not cell.text for cell in row.cells):
            return count or _unmarked_header_row_count(grid)
    return _unmarked_header_row_count(grid)


def _unmarked_header_row_count(grid: list[_Row]) -> int:
    for count, row in enumerate(grid[:6]):
        if any(map(_is_numeric, row.texts[1:])):
            # A lone first cell just above the numbers is a subheading, not a header.
            while count and not any(grid[count - 1].texts[1:]):
                count -= 1
            return count
    return 0


def _is_numeric(text: str) -> bool:
    return sum(map(str.isdecimal, text)) > sum(map(str.isalpha, text)) or text[:1].isdecimal()


def _header_stacks(header_rows: list[_Row]) -> dict[int, list[str]]:
    stacks: dict[int, list[str]] = {}
    for row in header_rows[-_MAX_STACKED_HEADERS:]:
        for cell, start in zip(row.cells, row.columns, strict=True):
            for column in range(start, max(start + 1, _spanned_end(cell, start))):
                stacks.setdefault(column, []).extend([cell.text] if cell.text else [])
    return stacks


def _header_of(stacks: dict[int, list[str]], cell: Cell, column: int) -> str:
    """A cell that spans columns has the headers that its first and last column share."""
    stack = stacks.get(column, [])
    if cell.columns > 1:
        last = stacks.get(_spanned_end(cell, column) - 1, [])
        stack = [text for text, other in zip(stack, last, strict=False) if text == other] or stack
    return " / ".join(stack)


def _spanned_end(cell: Cell, column: int) -> int:
    return min(column + cell.columns, _MAX_SPANNED_COLUMNS)


def _row_links(cells: Sequence[Cell]) -> Iterator[Link]:
    offset = 0
    for cell in cells:
        for start, end, reference in cell.links:
            yield Link(offset + start, offset + end, reference)
        offset += len(cell.text) + len(" | ")
