"""Writing sheets as CSV and xlsx, so that Excel shows every cell as it was written."""

import codecs
import csv
import re
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any, BinaryIO

from litsift.reports.plain_text import without_controls
from litsift.reports.sheets import Cell, SheetLayout
from litsift.store.rows import Row

EXCEL_ROWS = 1_048_576
EXCEL_CELL_CHARACTERS = 32_767
_CUT_NOTICE = " [cut here: too long for a cell; the JSON Lines export has all of it]"
_WRAPPED = {"text", "note", "reference", "sentence", "reasons", "reason"}

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_DATE_WORDS = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}|[ap]m?|e", re.IGNORECASE
)
_CONSTANT = re.compile(r"true|false|#[a-z/0]+[!?]?", re.IGNORECASE)
_SURVIVES = re.compile(r"[1-9]\d{0,10}|10\.\d{4,9}/.+")  # a short whole number, or a DOI


def write_csv(
    layout: SheetLayout, rows: Iterable[Row], stream: BinaryIO, warn: Callable[[str], None]
) -> None:
    """UTF-8 with a byte order mark, without which Excel garbles ± and −."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(layout.columns)
    written = 1
    for line in layout.lines(rows):
        writer.writerow(_as_csv_text(cell) if isinstance(cell, str) else cell for cell in line)
        written += 1
    if written > EXCEL_ROWS:
        warn(
            f"All {written:,} rows are written, but Excel opens only the first {EXCEL_ROWS:,}."
            " With --format xlsx the rest go on further sheets."
        )


def _as_csv_text(text: str) -> str:
    """CSV has no types, so an apostrophe goes before text that Excel would compute or convert."""
    text = without_controls(text)
    convertible = _FORMULA.match(text) or _CONSTANT.fullmatch(text) or _is_date_or_number(text)
    return f"'{text}" if convertible else text


def _is_date_or_number(text: str) -> bool:
    """Such as "1-2", "3/4", "007", "(5)", "1E5" and "SEPT2"."""
    if _SURVIVES.fullmatch(text) or not re.search(r"\d", text) or re.search("[|±]", text):
        return False
    return all(_DATE_WORDS.fullmatch(word[0]) for word in re.finditer(r"[^\W\d_]+", text))


def write_xlsx(
    sheets: Iterable[tuple[SheetLayout, Iterable[Row]]],
    stream: BinaryIO,
    warn: Callable[[str], None],
) -> None:
    """One workbook. Rows that a sheet cannot hold go on in "sentences 2", and so on."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    book = Workbook(stream, {"constant_memory": True, "use_zip64": True})
    for layout, rows in sheets:
        lines = layout.lines(rows)
        _add_sheet(book, layout.name, layout, lines, warn)
        # Each turn starts at the first line that the sheet before it had no room for.
        for number, line in enumerate(lines, 2):
            name = f"{layout.name} {number}"
            warn(f"More rows than a sheet can hold: they go on in the sheet '{name}'.")
            _add_sheet(book, name, layout, chain([line], lines), warn)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from error  # the OSError, such as a full disk


def _add_sheet(
    book: Any,
    name: str,
    layout: SheetLayout,
    lines: Iterable[list[Cell]],
    warn: Callable[[str], None],
) -> None:
    sheet = book.add_worksheet(name)
    _lay_out(book, sheet, layout)
    last = 0
    for last, line in enumerate(islice(lines, EXCEL_ROWS - 1), 1):
        for column, cell in enumerate(line):
            if isinstance(cell, int | float):
                sheet.write_number(last, column, cell)
            elif cell:
                text = without_controls(cell)
                if len(text) >= EXCEL_CELL_CHARACTERS:
                    warn(
                        f"Sheet '{name}', row {last + 1}: a text is too long and is marked as cut."
                    )
                    text = text[: EXCEL_CELL_CHARACTERS - len(_CUT_NOTICE)] + _CUT_NOTICE
                # XlsxWriter would copy "<r>…</r>" into the file as markup.
                sheet.write_string(last, column, f"{text} " if text.endswith("</r>") else text)
    sheet.autofilter(0, 0, last, len(layout.columns) - 1)


def _lay_out(book: Any, sheet: Any, layout: SheetLayout) -> None:
    heading = book.add_format({"bold": True, "bg_color": "#E8ECF1", "bottom": 1})
    for column, (title, width) in enumerate(layout.columns.items()):
        style: dict[str, object] = {"valign": "top"}
        if title in _WRAPPED:
            style |= {"text_wrap": True, "num_format": "@"}  # what is typed here stays text too
        sheet.set_column(column, column, width, book.add_format(style))
        sheet.write_string(0, column, title, heading)
        if title == "decision":
            choices = {"validate": "list", "source": ["accept", "reject", "undecided"]}
            sheet.data_validation(1, column, EXCEL_ROWS - 1, column, choices)
    sheet.freeze_panes(1, 0)
