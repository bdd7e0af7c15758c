"""Text files and spreadsheets, however a person's editor, Windows or Excel saved them."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection
from datetime import datetime, time

from litsift.articles.errors import UsageError

Sheet = list[list[str]]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # first, since it starts like UTF-16's
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ZIP = b"PK\x03\x04"
_NOT_TEXT = {
    _ZIP: "a zip archive, a workbook or a Word document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed with gzip",
}
_LINE_END = re.compile("\r\r\n|\r\n|\r")  # the first is CRLF translated twice
_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)  # Excel's own hint
_SAMPLE_CHARACTERS = 100_000
_LONGEST_CELL = 2**24


def decode_text(data: bytes, name: str) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, with `\\n` for every line end.

    Raises:
        UsageError: The file is not text. The message calls it `name`.
    """
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise UsageError(f"{name} is {kind}, not plain text. Save it as UTF-8 text or CSV.")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise UsageError(
            f"{name} is cut short, or in an encoding other than UTF-8, UTF-16 and Windows-1252"
            f" (byte {error.object[error.start]:#04x}). Save it again as UTF-8."
        ) from error
    # Joined files keep their marks in the middle, and old programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise UsageError(f"{name} holds binary data, not text. Save it as UTF-8 text or CSV.")
    return _LINE_END.sub("\n", text)


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without a mark, UTF-16 shows in the zero half of every Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    # Line by line, since a file that two programs wrote to may be in two encodings.
    return "".join(_decode_line(line) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def read_sheets(data: bytes, name: str, headers: Collection[str] = ()) -> dict[str, Sheet]:
    """The cells of an xlsx workbook by sheet name, or of a text or CSV file under the name "".

    Cells are stripped, in NFC. A row has no empty cells at its end, and a blank row is an empty
    list, so that row numbers stay those that the user sees. Text in which most lines have no
    delimiter is one column.

    Args:
        headers: Column names to expect, in lower case. A delimiter that sets one apart wins.

    Raises:
        UsageError: The file is of another kind, or damaged. The message calls it `name`.
    """
    if data.startswith(_ZIP):
        return _read_workbook(data, name)
    return {"": _read_delimited(decode_text(data, name), name, headers)}


def _read_workbook(data: bytes, name: str) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                # Some programs declare a wrong size, which would cut the sheet short.
                sheet.reset_dimensions()
                rows = sheet.iter_rows(values_only=True)
                sheets[sheet.title] = [_trimmed([_cell_text(v) for v in row]) for row in rows]
    except Exception as error:
        raise UsageError(
            f"{name} is damaged, or is not an xlsx workbook ({error}). Save it as xlsx or CSV."
        ) from error
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else _LINE_END.sub("\n", str(value))


def _read_delimited(text: str, name: str, headers: Collection[str]) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter: str | None = declared[1]
        text = text[declared.end() :]
    else:
        delimiter = _find_delimiter(text[:_SAMPLE_CHARACTERS], headers)
    if delimiter is None:
        return [_trimmed([_unquoted(line)]) for line in text.removesuffix("\n").split("\n")]
    rows: Sheet = []
    try:
        for row in csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            rows.append(_trimmed(row))
    except csv.Error as error:
        # Reading on would fold the rows that follow into one cell.
        raise UsageError(
            f"{name}, row {len(rows) + 1}: a quotation mark is not closed at the end of its"
            " cell. Mend it, or save the file again from a spreadsheet."
        ) from error
    return rows


def _find_delimiter(sample: str, headers: Collection[str]) -> str | None:
    """The one that shows an expected header; else the one that cuts most rows to one width."""
    merits = {}
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in reader if any(cell.strip() for cell in row)]
        cut = [row for row in rows if len(row) > 1]
        named = max((sum(c.strip().lower() in headers for c in row) for row in cut), default=0)
        if named or len(cut) > len(rows) / 2:
            width, count = Counter(map(len, cut)).most_common(1)[0]
            merits[delimiter] = (named, count, width)
    return max(merits, key=merits.__getitem__, default=None)


def _unquoted(line: str) -> str:
    """A spreadsheet puts quotes around a cell with a comma even when there is one column."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip())
    return quoted[1].replace('""', '"') if quoted else line


def _trimmed(cells: list[str]) -> list[str]:
    cells = [unicodedata.normalize("NFC", cell).strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
