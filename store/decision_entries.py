"""Reading what a reviewer hands back: an edited sheet, or the file that the report saves."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from litsift.articles.errors import UsageError
from litsift.store.saved_files import Sheet, decode_text, read_sheets
from litsift.store.storage import read_named

Choice = Literal["accept", "reject", "undecided"]

REPORT_FORMAT = "litsift-report-decisions"
REPORT_VERSION = 1

_SPELLINGS: dict[Choice, str] = {
    "accept": "accept accepted a yes y true 1 include included keep add added ok",
    "reject": "reject rejected r no n false 0 exclude excluded",
    "undecided": "undecided",
}
_CHOICES = {word: choice for choice, words in _SPELLINGS.items() for word in words.split()}
_COLUMNS = frozenset(
    {"id", "decision", "note", "text", "reference", "target_doi", "topic", "page", "article"}
    | {"source", "record_id", "doi", "title"}
)
_OTHER_NAMES = {"notes": "note", "decisions": "decision"}


class UnclearEntryError(UsageError):
    """A sheet of ours in which a reviewer wrote something that we will not guess at."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One row on which the reviewer said something. A column that is absent or blank is ""."""

    place: str  # the file and row, for messages
    choice: Choice | None  # None leaves an earlier decision as it is
    note: str | None  # likewise
    id: str = ""
    is_new: bool = False  # it has a text, and its id is left empty
    is_correction: bool = False  # its text is meant whole, and not as a part of a longer one
    is_link: bool = False
    text: str = ""  # the sentence, or a link's reference
    target_doi: str = ""
    topic: str = ""
    page: int | None = None
    article: int | None = None
    source: str = ""
    record_id: str = ""
    doi: str = ""
    title: str = ""
    edit: str = ""  # the report's name for this change


def read_entries(location: str) -> list[Entry]:
    """The rows of a file that hold a decision, a note or an added sentence.

    Raises:
        UsageError: The file cannot be read, or can be read in more than one way.
    """
    data = read_named(location, "decisions file")
    name = posixpath.basename(location)
    if re.match(rb"[\s\x00\xef\xbb\xbf\xfe\xff]*\{", data):
        return list(_report_entries(decode_text(data, name), name))
    entries: list[Entry] = []
    usable = False
    for title, sheet in read_sheets(data, name, _COLUMNS).items():
        place = f"{name}, sheet '{title}'" if title else name
        if (start := _header_index(sheet, place)) is not None:
            usable = True
            entries += _sheet_entries(sheet, start, place)
    if not usable:
        raise UsageError(
            f"{name} has no header row with the columns 'id' and 'decision'. Edit a sheet from"
            " 'litsift export', or import the file that the report saves."
        )
    return entries


def _report_entries(text: str, name: str) -> Iterator[Entry]:
    try:
        saved = json.loads(text)
        if saved["format"] != REPORT_FORMAT:
            raise ValueError(f"its format is {saved['format']!r}")
        if saved["version"] > REPORT_VERSION:
            raise UsageError(f"{name} was saved by a newer litsift's report. Upgrade litsift.")
        records = [
            {key: "" if value is None else str(value) for key, value in record.items()}
            for record in saved["decisions"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UsageError(
            f"{name} is damaged, or was not saved by the report ({error}). Save it there again."
        ) from error
    for number, cells in enumerate(records, 1):
        if entry := _entry(cells, f"{name}, entry {number}", blank_note=""):
            yield entry


def _column(heading: str) -> str:
    name = re.sub(r"[\W_]+", "_", heading.lower()).strip("_")
    return _OTHER_NAMES.get(name, name)


def _header_index(sheet: Sheet, place: str) -> int | None:
    """None for a sheet that takes no decisions, such as the values."""
    for index, row in enumerate(sheet):
        names = [name for name in map(_column, row) if name in _COLUMNS]
        if "decision" in names and {"id", "text", "reference"} & set(names):
            return index
        # A user's own "Decision 1" or "Decision (AB)" must not pass for an untouched sheet.
        if "id" in names and {"text", "reference"} & set(names):
            raise UnclearEntryError(
                f"{place}, row {index + 1}: the header has no column 'decision'."
                " Give that name to the column with your decisions."
            )
    return None


def _sheet_entries(sheet: Sheet, start: int, place: str) -> Iterator[Entry]:
    header: list[str] = []
    for number, row in enumerate(sheet[start:], start + 1):
        names = [_column(cell) for cell in row]
        # Sheets that were pasted below one another bring their own header rows.
        if "decision" in names and {"id", "text", "reference"} & set(names):
            header = names
            if twice := sorted(name for name in _COLUMNS if header.count(name) > 1):
                raise UnclearEntryError(
                    f"{place}, row {number}: two columns are called '{twice[0]}'. Rename one."
                )
            continue
        cells = dict.fromkeys(header, "") | dict(zip(header, row, strict=False))
        if entry := _entry(cells, f"{place}, row {number}", blank_note=None):
            yield entry


def _entry(cells: Mapping[str, str], place: str, blank_note: str | None) -> Entry | None:
    def cell(column: str) -> str:
        # An apostrophe is how our CSV keeps Excel from computing a cell.
        return re.sub(r"^'(?=[^']*$|[=+@-])", "", cells.get(column, "").strip())

    word = cell("decision").lower().rstrip(".!")
    if word and word not in _CHOICES:
        raise UnclearEntryError(
            f"{place}: the decision '{cell('decision')}' is not understood. Write accept, reject or"
            " undecided, or leave it empty. Nothing was imported."
        )
    choice = _CHOICES.get(word)
    text = cell("reference") or cell("text")
    is_new = "id" in cells and not cell("id") and bool(text or cell("target_doi"))
    if not (choice or cell("note") or is_new):
        return None
    return Entry(
        place=place,
        choice=choice,
        is_new=is_new,
        note=cell("note") or blank_note,
        id=cell("id").lower(),
        is_link="reference" in cells,
        text=text,
        target_doi=cell("target_doi"),
        topic=cell("topic"),
        page=_whole_number(cell("page")),
        article=_whole_number(cell("article")),
        source=cell("source"),
        record_id=cell("record_id"),
        doi=cell("doi"),
        title=cell("title"),
        edit=cell("edit") if blank_note is not None else "",
    )


def _whole_number(text: str) -> int | None:
    found = re.fullmatch(r"(?:p\.? ?)?([0-9]{1,6})(?:[.,]0*)?", text)
    return int(found[1]) if found else None
