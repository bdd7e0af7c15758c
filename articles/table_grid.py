"""Lays cells that span rows and columns on a grid, so that each finds its column's headers."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from litsift.articles.draft import Block, Link, row_block
from litsift.articles.records import TableRow

# Spans are cut off here, or one `colspan="999999999"` would fill the memory.
_MAX_SPANNED_COLUMNS = 200


class Cell(NamedTuple):
    """A cell as the markup gives it. Offsets in `links` count from the start of `text`."""

    text: str
    rows: int = 1
    columns: int = 1
    header: bool = False  # a `th`, or any cell of a `thead`
    links: tuple[Link, ...] = ()


class _Slot(NamedTuple):
    cell: Cell
    column: int
    from_above: bool  # the cell began in an earlier row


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
    grid = [slots for slots in _lay_out(rows) if any(slot.cell.text for slot in slots)]
    header_rows = _header_row_count(grid)
    headers = _column_headers(grid[:header_rows])
    is_wide = any(len(slots) > 1 for slots in grid)
    blocks = []
    subheading = ""
    for number, slots in enumerate(grid):
        in_header = number < header_rows
        own = [Cell("") if slot.from_above else slot.cell for slot in slots]
        links = tuple(_row_links(own))
        if not any(cell.text for cell in own) or (in_header and not links):
            continue
        is_subheading = is_wide and not in_header and not any(cell.text for cell in own[1:])
        spanning = [slot.cell.text for slot in takewhile(lambda slot: slot.from_above, slots)]
        row = TableRow(
            table=table,
            cells=tuple(cell.text for cell in own),
            headers=tuple("" if in_header else _header_of(slot, headers) for slot in slots),
            caption=caption,
            group="" if is_subheading else " / ".join(filter(None, [subheading, *spanning])),
            footnote=footnote,
        )
        blocks.append(row_block(row, headings)._replace(links=links))
        if is_subheading:
            subheading = own[0].text
    return blocks


def _lay_out(rows: Sequence[Sequence[Cell]]) -> Iterator[list[_Slot]]:
    reaching: dict[int, tuple[Cell, int]] = {}  # by column: a cell from above, and its last row
    for number, cells in enumerate(rows):
        above = {column: cell for column, (cell, last) in reaching.items() if last >= number}
        slots = [_Slot(cell, column, True) for column, cell in above.items()]
        column = 0
        for cell in cells:
            while column in above:
                column += above[column].columns
            slots.append(_Slot(cell, column, False))
            if cell.rows > 1 and column < _MAX_SPANNED_COLUMNS:
                reaching[column] = (cell, number + cell.rows - 1)
            column += cell.columns
        yield sorted(slots, key=lambda slot: slot.column) if above else slots


def _header_row_count(grid: list[list[_Slot]]) -> int:
    """The leading rows of header cells; failing those, a first row of words over numbers."""
    for count, slots in enumerate(grid):
        if not all(slot.cell.header or not slot.cell.text for slot in slots):
            return count or _unmarked_header_row_count(grid)
    return _unmarked_header_row_count(grid)


def _unmarked_header_row_count(grid: list[list[_Slot]]) -> int:
    for count, slots in enumerate(grid[:4]):
        if any(_is_numeric(slot.cell.text) for slot in slots[1:]):
            # A lone first cell just above the numbers is a subheading, not a header.
            while count and not any(slot.cell.text for slot in grid[count - 1][1:]):
                count -= 1
            return count
    return 0


def _is_numeric(text: str) -> bool:
    return sum(map(str.isdecimal, text)) > sum(map(str.isalpha, text))


def _column_headers(header_rows: list[list[_Slot]]) -> dict[int, list[str]]:
    headers: dict[int, list[str]] = {}
    for slots in header_rows:
        for cell, start, from_above in slots:
            if cell.text and not from_above:
                for column in range(start, max(start + 1, _spanned_end(cell, start))):
                    headers.setdefault(column, []).append(cell.text)
    return headers


def _header_of(slot: _Slot, headers: dict[int, list[str]]) -> str:
    """A cell that spans columns has the headers that its first and last column share."""
    stack = headers.get(slot.column, [])
    if slot.cell.columns > 1:
        last = headers.get(_spanned_end(slot.cell, slot.column) - 1, [])
        stack = [text for text, other in zip(stack, last, strict=False) if text == other] or stack
    return " / ".join(stack)


def _spanned_end(cell: Cell, column: int) -> int:
    return min(column + cell.columns, _MAX_SPANNED_COLUMNS)


def _row_links(cells: list[Cell]) -> Iterator[Link]:
    offset = 0
    for cell in cells:
        for start, end, reference in cell.links:
            yield Link(offset + start, offset + end, reference)
        offset += len(cell.text) + len(" | ")
