"""Reads a topic from a keyword file: plain text, CSV or xlsx, however it was saved."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from litsift.articles.errors import UsageError
from litsift.models.sentences.topic import NO_UNIT, Topic
from litsift.models.sentences.values.units import Units
from litsift.models.sentences.words import folded_words
from litsift.store.saved_files import Sheet, decode_text, read_sheets
from litsift.store.storage import absolute, read_named

_KEYWORD_HEADERS = frozenset(
    noun + plural
    for noun in ("keyword", "key word", "key-word", "key phrase", "phrase", "search term", "term")
    for plural in ("", "s")
)
_SETTINGS = {"name": "name", "topic": "name", "unit": "units", "units": "units"}
_SETTINGS |= {"exclude": "exclude"} | dict.fromkeys(_KEYWORD_HEADERS, "keywords")
_SETTING = re.compile(r"([^\W\d][\w -]{0,20}?) ?[:=](.*)", re.DOTALL)
_COMMENT = re.compile(r"#(?![,;\t])")  # "#," begins the header of a numbered list
_BULLET = re.compile(r"^(?:[-*•·–]|[0-9]{1,3}[.)]) +")
_LISTING_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_TITLE = re.compile(r"\b(?:key ?words?|search terms)\b|:$", re.IGNORECASE)
_TITLE_ROWS = 3
_LONGEST_KEYWORD = 20  # words

Entry = tuple[str, str]  # "keywords" or a setting's name, and one of its values


def read_topic(location: str) -> Topic:
    """The topic of a keyword file, named after the file unless a `name:` line says otherwise.

    Raises:
        UsageError: The file is missing, empty or ambiguous; the message says where and why.
    """
    entries = defaultdict(list)
    for field, value in _entries(read_named(location, "keyword file"), location):
        if cleaned := " ".join(unicodedata.normalize("NFC", value).split()).strip("\"'“”‘’ "):
            entries[field].append(cleaned)
    keywords = _phrases(entries["keywords"], location)
    if not keywords:
        raise UsageError(f"{location} has no keywords. Write one keyword or phrase on each line.")
    if len({name.lower() for name in entries["name"]}) > 1:
        raise UsageError(f"{location} names several topics. Give each its own keyword file.")
    return Topic(
        name=entries["name"][0].lower() if entries["name"] else _name_from_path(location),
        keywords=keywords,
        units=tuple(sorted({_unit(spelling) for spelling in entries["units"]})),
        exclude=_phrases(entries["exclude"], location),
    )


def _entries(data: bytes, name: str) -> Iterator[Entry]:
    is_workbook = data.startswith(b"PK\x03\x04")
    if not is_workbook:
        # Comments and settings go first: their commas must not pass for a delimiter.
        lines = decode_text(data, name).split("\n")
        for number, line in enumerate(lines):
            settings = _settings(line.strip())
            if settings or _COMMENT.match(line.strip()):
                yield from settings
                lines[number] = ""
        data = "\n".join(lines).encode()
    rows = _only_sheet(read_sheets(data, name, _KEYWORD_HEADERS), name)
    for number, row in enumerate(rows):
        line = ";".join(filter(None, row))
        settings = _settings(line)
        if settings or (_COMMENT.match(line) and not _is_header(row)):
            yield from settings
            rows[number] = []
    header = next((number for number, row in enumerate(rows) if _is_header(row)), None)
    if header is None:
        yield from _listed(rows, name, commas_are_text=is_workbook)
    else:
        yield from _tabulated(rows, header, name)


def _settings(line: str) -> list[Entry]:
    setting = _SETTING.fullmatch(line)
    field = setting and _SETTINGS.get(setting[1].lower())
    if not setting or not field:
        return []
    values = re.split("[;\t]" if field == "name" else f"[;\t]|{_LISTING_COMMA.pattern}", setting[2])
    return [(field, value.strip(", ")) for value in values if value.strip(", ")]


def _is_header(row: list[str]) -> bool:
    return any(cell.lower().rstrip(":") in _KEYWORD_HEADERS for cell in row)


def _only_sheet(sheets: dict[str, Sheet], name: str) -> Sheet:
    filled = {title: rows for title, rows in sheets.items() if any(rows)}
    chosen = {title: rows for title, rows in filled.items() if any(map(_is_header, rows))} or filled
    if len(chosen) > 1:
        raise UsageError(
            f"{name} has several sheets that could hold the keywords ({', '.join(chosen)})."
            ' Put the header "keyword" on only one of them.'
        )
    return next(iter(chosen.values()), [])


def _tabulated(rows: Sheet, header: int, name: str) -> Iterator[Entry]:
    """The columns under a header. What stands above it is a title."""
    # A title may itself be the word "Keywords", with the real header below it.
    below = next((n for n in range(header + 1, len(rows)) if rows[n]), None)
    if below is not None and _is_header(rows[below]):
        header = below
    is_one_column = all(len(row) <= 1 for row in rows)
    if is_one_column and any(rows[:header]) and _could_be_keyword(rows, header):
        raise UsageError(
            f'{name}, row {header + 1}: "{rows[header][0]}" could be a header or a keyword.'
            " Delete it, or delete the rows above it."
        )
    fields = [_SETTINGS.get(cell.lower().rstrip(":")) for cell in rows[header]]
    for row in rows[header + 1 :]:
        if row == rows[header]:
            continue
        cells = [";".join(row)] if len(fields) == 1 else row
        for field, cell in zip(fields, cells, strict=False):
            if field is not None:
                values = re.split("[;,\n]" if field == "units" else "[;\n]", cell)
                yield from ((field, value) for value in values)


def _could_be_keyword(rows: Sheet, header: int) -> bool:
    """Below several rows, or as a word that a topic might use, it may be no header at all."""
    return sum(map(bool, rows[:header])) > _TITLE_ROWS or "key" not in rows[header][0].lower()


def _listed(rows: Sheet, name: str, *, commas_are_text: bool) -> Iterator[Entry]:
    """A list without a header: one column, perhaps numbered, or a single row."""
    filled = [
        (number, cells)
        for number, row in enumerate(rows, 1)
        if (cells := [cell for cell in row if any(map(str.isalpha, cell))])
    ]
    if len(filled) > 1 and len(filled[0][1]) == 1 and _TITLE.search(filled[0][1][0]):
        del filled[0]
    for number, cells in filled:
        if len(filled) == 1:
            cells = [part for cell in cells for part in _LISTING_COMMA.split(cell)]
        elif len(cells) > 1 or (not commas_are_text and _LISTING_COMMA.search(cells[0].strip(","))):
            raise UsageError(
                f'{name}, row {number}: "{", ".join(cells)}" could be one keyword, several, or a'
                ' keyword with a note. Write one on each line, or head their column "keyword".'
            )
        if setting := _SETTING.fullmatch(cells[0]):
            raise UsageError(
                f'{name}, row {number}: "{setting[1]}" is not a setting. The settings are name,'
                " units and exclude. If this is a keyword, leave out its colon or equals sign."
            )
        yield from (("keywords", value) for cell in cells for value in re.split("[;\t\n]", cell))


def _phrases(values: list[str], name: str) -> tuple[str, ...]:
    phrases = {_BULLET.sub("", value).strip(",.\"'“”‘’ ").lower() for value in values}
    for phrase in sorted(phrases):
        if len(phrase.split()) > _LONGEST_KEYWORD:
            raise UsageError(
                f'{name}: "{phrase[:60]}…" is too long for a keyword. Write one short phrase on'
                " each line, and start a comment with #."
            )
    return tuple(sorted(phrase for phrase in phrases if folded_words(phrase)))


def _unit(spelling: str) -> str:
    if spelling.lower() == NO_UNIT:
        return NO_UNIT
    units = Units()
    return units.normalised(spelling) or units.normalised(spelling.lower()) or spelling


def _name_from_path(location: str) -> str:
    """`pain-keywords.txt` and `pain/keywords.txt` both give "pain"."""
    path = PurePosixPath(absolute(location))
    stem = re.sub(r"[-_ ]?key ?words?[-_ ]?", "", path.stem.lower())
    return stem or path.parent.name.lower() or "topic"
