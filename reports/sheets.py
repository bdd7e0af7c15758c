"""The flat sheets that rows become in a spreadsheet, and their columns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from litsift.store.rows import Row, Table

Cell = str | int | float | None


@dataclass(frozen=True)
class SheetLayout:
    name: str
    table: Table
    columns: dict[str, int]  # each with its width in characters
    flatten: Callable[[Row], Iterable[Row]]

    def records(self, rows: Iterable[Row]) -> Iterator[Row]:
        """One record for each line of the sheet, with just its columns."""
        for row in rows:
            for line in self.flatten(row):
                yield {column: line.get(column) for column in self.columns}

    def lines(self, rows: Iterable[Row]) -> Iterator[list[Cell]]:
        return ([_cell(value) for value in record.values()] for record in self.records(rows))


def _cell(value: Cell | list[str]) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "; ".join(item.removesuffix(".") for item in value) if isinstance(value, list) else value


def _sentence(row: Row) -> Iterator[Row]:
    table = row["table"] or {}
    yield row | {
        "author": row["first_author"],
        "table_caption": table.get("caption"),
        "table_group": table.get("group"),
        "table_headers": " | ".join(table["headers"]) if any(table.get("headers", ())) else None,
    }


def _values(row: Row) -> Iterator[Row]:
    (sentence,) = _sentence(row)
    for value in row["values"] if row["is_hit"] else ():
        yield {
            **sentence,
            **value,
            "sentence_id": row["id"],
            "printed": row["text"][value["start"] : value["end"]],
            "table_column": _column_header(row, value["start"]),
            "reviewed": row["decision"],
        }


def cell_spans(row: Row) -> list[tuple[int, int]]:
    """Where each cell of a table row lies in its text; none unless all of them are found."""
    spans, end = [], 0
    for cell in row["table"]["cells"] if row["table"] else ():
        start = row["text"].find(cell, end)
        if start < 0:
            return []
        end = start + len(cell)
        spans.append((start, end))
    return spans


def _column_header(row: Row, offset: int) -> str | None:
    headers = row["table"]["headers"] if row["table"] else ()
    cells = zip(cell_spans(row), headers, strict=False)
    return next((header for (start, end), header in cells if start <= offset < end), None)


def _links(row: Row) -> Iterator[Row]:
    article = row | {"author": row["first_author"]}
    if not row["targets"]:
        yield article | {"reasons": "No link is listed for this article."}
    for target in row["targets"]:
        yield {
            **target,
            **article,
            "reference": target["text"],
            "target_doi": target["doi"],
            "target_pmid": target["pmid"],
        }


def _document(row: Row) -> Iterator[Row]:
    yield row | {"author": row["first_author"]}


_PAPER = {"author": 14, "year": 6, "title": 30, "doi": 14}
_PLACE = {"page": 6, "section": 14}
_REVIEW = {"decision": 11, "note": 24}
_TABLE = {"table_caption": 30, "table_group": 14}
_FILE = {"record_id": 12, "duplicate_of": 14, "source": 40}

SENTENCES = SheetLayout(
    "sentences",
    "sentences",
    {"id": 10, **_PAPER, **_PLACE, "text": 70, **_REVIEW}
    | {"origin": 8, "score": 8, "keyword": 18, "warnings": 24, "kind": 9}
    | {**_TABLE, "table_headers": 30, "topic": 14, "is_hit": 8, **_FILE, "article": 8},
    _sentence,
)
VALUES = SheetLayout(
    "values",
    "sentences",
    {"sentence_id": 13, **_PAPER, **_PLACE, "printed": 20}
    | {"value": 8, "sd": 8, "low": 8, "high": 8, "unit": 7, "text": 70}
    | {"origin": 8, "reviewed": 11, "warnings": 24}
    | {"table_column": 20, **_TABLE, "topic": 14, **_FILE, "article": 8},
    _values,
)
LINKS = SheetLayout(
    "links",
    "comments",
    {"id": 10, **_PAPER, "genre": 10, "reference": 50, "confidence": 12, **_REVIEW}
    | {"sentence": 50, "page": 6, "reasons": 40, "score": 8, "found_in": 14, "disagreement": 14}
    | {"target_doi": 20, "target_pmid": 13, "pmid": 10, **_FILE, "article": 8},
    _links,
)
DOCUMENTS = SheetLayout(
    "documents",
    "documents",
    {"status": 12, "reason": 40, **_PAPER, "journal": 20, "hits": 6, "links": 7}
    | {"format": 8, "ocr": 6, "warnings": 24, **_FILE, "run": 6, "processed_at": 22},
    _document,
)
