"""Writing a table of the decided view in each of the export formats."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, cast

from litsift.articles.errors import UsageError
from litsift.reports.sheets import DOCUMENTS, LINKS, SENTENCES, VALUES, SheetLayout
from litsift.reports.spreadsheet import write_csv, write_xlsx
from litsift.store.decided_view import DecidedView
from litsift.store.jsonl import json_line
from litsift.store.rows import Row
from litsift.store.storage import absolute, is_remote, storage_for

_LAYOUTS = {"sentences": SENTENCES, "values": VALUES, "comments": LINKS, "documents": DOCUMENTS}
_WORKBOOKS = {None: list(_LAYOUTS.values()), "sentences": [SENTENCES, VALUES]}


@dataclass(frozen=True)
class Export:
    format: str
    table: str | None = None  # None is the format's default
    pubmed_index: str | None = None
    unchecked: bool = False  # PubMed XML also takes `check` links that nobody has accepted

    def __post_init__(self) -> None:
        if self.format == "pubmed-xml" and self.table not in (None, "comments"):
            raise UsageError("PubMed XML holds only comment-on links. Give --table comments.")
        if self.format == "parquet" and self.table == "values":
            raise UsageError("In Parquet, values are a column of --table sentences. Export that.")
        if self.pubmed_index and LINKS not in self._layouts:
            raise UsageError("--pubmed-index gives PMIDs to links. Add --table comments.")

    @property
    def _layouts(self) -> list[SheetLayout]:
        if self.format == "xlsx" and self.table in _WORKBOOKS:
            return _WORKBOOKS[self.table]
        return [
            _LAYOUTS[self.table or ("comments" if self.format == "pubmed-xml" else "sentences")]
        ]

    def write(self, view: DecidedView, stream: BinaryIO, warn: Callable[[str], None]) -> None:
        sheets = [(layout, self._rows(view, layout)) for layout in self._layouts]
        layout, rows = sheets[0]
        if self.format == "xlsx":
            write_xlsx(sheets, stream, warn)
        elif self.format == "csv":
            write_csv(layout, rows, stream, warn)
        elif self.format == "parquet":
            from litsift.reports.parquet import write_parquet

            write_parquet(rows, layout.table, stream)
        elif self.format == "pubmed-xml":
            from litsift.reports.pubmed_xml import write_pubmed_xml

            links = _without_rejected_links(rows)
            if held_back := write_pubmed_xml(links, stream, unchecked=self.unchecked):
                warn(
                    f"Held back {held_back:,} links marked check. Accept them in the report or a"
                    " sheet, or add --unchecked."
                )
        else:
            stream.writelines(map(json_line, layout.records(rows) if layout is VALUES else rows))

    def _rows(self, view: DecidedView, layout: SheetLayout) -> Iterator[Row]:
        rows = view.rows(layout.table)
        if self.pubmed_index and layout is LINKS:
            from litsift.store.pubmed_index import with_pmids

            return with_pmids(rows, self.pubmed_index)
        return rows


def _without_rejected_links(rows: Iterator[Row]) -> Iterator[Row]:
    """PubMed XML has no way to mark a link as rejected."""
    for row in rows:
        yield row | {"targets": [t for t in row["targets"] if t["decision"] != "reject"]}


@contextmanager
def replacing(location: str) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only once all of it is written."""
    location = absolute(location)
    if is_remote(location):
        with tempfile.TemporaryFile() as spool:
            yield cast(BinaryIO, spool)
            spool.seek(0)
            storage_for(location).write(location, spool.read())
        return
    if os.path.isdir(location):
        raise UsageError(f"{location} is a folder. Give --to the name of a file.")
    if os.path.exists(location) and not os.path.isfile(location):  # a pipe or a device
        with open(location, "wb") as stream:
            yield stream
        return
    path = Path(location).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".litsift-{os.getpid()}.unfinished")
    try:
        with unfinished.open("wb") as stream:
            yield stream
        unfinished.replace(path)
    except PermissionError as error:
        raise UsageError(
            f"Cannot write {location}: {error.strerror}. Close it if it is open in Excel,"
            " or choose another name."
        ) from error
    finally:
        unfinished.unlink(missing_ok=True)
