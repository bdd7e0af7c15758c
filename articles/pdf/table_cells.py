"""Reads the region of a table as rows of cells under their headers."""

import re
from functools import reduce

from litsift.articles.pdf.table_columns import find_columns, is_value, pieces_of
from litsift.articles.pdf.table_headers import column_headers, header_height
from litsift.articles.pdf.table_regions import Region
from litsift.articles.pdf.table_rows import Row, body_rows, groups_of
from litsift.articles.pdf.table_sheet import joined
from litsift.articles.records import TableRow

_CONTINUATION_NOTE = re.compile(
    r"(?i)\(?(?:table \w+ )?continue[ds](?: (?:from|on|in) [a-z ]+)?\)?"
)
_REMAINDER = re.compile(r"[(\[][^A-Za-z]*$|±")


def read_rows(region: Region, caption: str, *, has_header: bool = True) -> tuple[TableRow, ...]:
    """The rows below the header; none unless the region has at least two columns."""
    bands = [band for band in region.bands if not _CONTINUATION_NOTE.fullmatch(band.text)]
    if not bands:
        return ()
    pieces = [pieces_of(band) for band in bands]
    height = header_height(bands, pieces, region.rules) if has_header else 0
    columns = find_columns(pieces[height:], pieces[:height])
    if len(columns) < 2:
        return ()
    headers = column_headers(bands, pieces[:height], region.rules, columns)
    rows = body_rows(bands[height:], pieces[height:], region.rules, columns)
    _join_remainders(headers, rows)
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


def is_table_of_values(rows: tuple[TableRow, ...]) -> bool:
    """True for a well-filled grid of numbers under headers, which no chart's labels form."""
    cells = [cell for row in rows for cell in row.cells[1:]]
    headed = sum(map(bool, rows[0].headers)) >= max(1, len(rows[0].headers) - 1)
    has_words = any(re.search("[A-Za-z]", header) for header in rows[0].headers)
    is_filled = sum(map(is_value, cells)) >= max(4, len(cells) / 2)
    return headed and has_words and len(rows) > 1 and is_filled


def _join_remainders(headers: list[str], rows: list[Row]) -> None:
    """Makes one column of "12 (40%)" or "1.2 ± 0.3" where the second halves are aligned."""
    for right in reversed(range(2, len(headers))):
        left = right - 1
        cells = [row.cells[right] for row in rows if row.cells[right]]
        own = headers[right].rpartition(" / ")[2] if headers[right] != headers[left] else ""
        has_own_header = headers[left] and own and not own.startswith(("(", "±"))
        if cells and all(map(_REMAINDER.match, cells)) and not has_own_header:
            headers[left : right + 1] = [
                f"{headers[left]} {own}" if headers[left] else headers[right]
            ]
            headers[left] = headers[left].strip()
            for row in rows:
                row.cells[left : right + 1] = [f"{row.cells[left]} {row.cells[right]}".strip()]
