"""An SQLite index of PubMed, in which exports look up PMIDs. A doubtful match gives none."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from litsift.articles.errors import LitsiftError, UsageError
from litsift.models.comments.identity import journal_words, same_journal
from litsift.models.comments.words import name_key
from litsift.store.pubmed_files import Citation, read_citations
from litsift.store.rows import Row
from litsift.store.storage import Entry, absolute, is_remote, storage_for

INDEX_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"LtSf")
_SCHEMA = f"""
BEGIN;
CREATE TABLE citations (
    pmid INTEGER PRIMARY KEY, deleted INTEGER, doi TEXT, journal TEXT, year INTEGER, volume TEXT,
    issue TEXT, first_page TEXT, first_author TEXT, ref_source TEXT, release INTEGER
);
CREATE INDEX by_doi ON citations (doi);
CREATE INDEX by_place ON citations (volume, first_page);
CREATE TABLE files (location TEXT, size INTEGER, stamp TEXT, release INTEGER);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {INDEX_VERSION};
COMMIT;
"""
_COLUMNS = ", ".join(Citation._fields)
# The newer release wins, so that an old file which is indexed late cannot undo a deletion.
_STORE = f"""
INSERT INTO citations VALUES ({"?, " * len(Citation._fields)} ?)
ON CONFLICT (pmid) DO UPDATE
SET {", ".join(f"{name} = excluded.{name}" for name in (*Citation._fields[1:], "release"))}
WHERE excluded.release >= release
"""
_RELEASE = re.compile(r"(?:pubmed|medline)(\d\d)n(\d{4})[^/]*$")


class PubmedIndex:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def __len__(self) -> int:
        return int(
            self._db.execute("SELECT count(*) FROM citations WHERE NOT deleted").fetchone()[0]
        )

    def add(self, file: Entry) -> bool:
        """Index all of a file, or on a fault none of it. False if it is there already."""
        identity = (ascii(file.location), file.size, file.stamp)
        query = "SELECT 1 FROM files WHERE (location, size, stamp) = (?, ?, ?)"
        if self._db.execute(query, identity).fetchone():
            return False
        if numbered := _RELEASE.search(file.location):
            release = int(numbered[1] + numbered[2])
        else:  # a file that NLM did not name counts as the newest so far
            release = self._db.execute("SELECT max(release) FROM files").fetchone()[0] or 0
        with self._db, storage_for(file.location).open(file.location) as stream:
            citations = read_citations(stream, file.location)
            self._db.executemany(_STORE, ((*citation, release) for citation in citations))
            self._db.execute("INSERT INTO files VALUES (?, ?, ?, ?)", (*identity, release))
        return True

    def completed(self, row: Row) -> Row:
        """A comment or a target with its PMID and PubMed's `ref_source`, if these are certain."""
        if row.get("pmid"):
            given = self._select("pmid = ?", row["pmid"])
            if not given:
                return row
            if not given[0].deleted:
                return row | {"ref_source": given[0].ref_source}
        found = self._by_doi(row) or self._by_place(row)
        if len(found) > 1:
            found = [citation for citation in found if _has_author(citation, row)]
        if len(found) != 1:
            return row | {"pmid": None}
        return row | {"pmid": str(found[0].pmid), "ref_source": found[0].ref_source}

    def _by_doi(self, row: Row) -> list[Citation]:
        return self._select("doi = ?", row["doi"].lower()) if row.get("doi") else []

    def _by_place(self, row: Row) -> list[Citation]:
        if not (row.get("volume") and row.get("first_page")):
            return []
        found = self._select(
            "volume = ? AND first_page = ?", row["volume"], row["first_page"].lower()
        )
        return [c for c in found if _has_journal(c, row) and not _contradicts(c, row)]

    def _select(self, condition: str, *values: str) -> list[Citation]:
        query = f"SELECT {_COLUMNS} FROM citations WHERE {condition}"
        return [Citation(*found) for found in self._db.execute(query, values)]


def _has_author(citation: Citation, row: Row) -> bool:
    return name_key(row.get("first_author") or "") == name_key(citation.first_author) != ""


def _has_journal(citation: Citation, row: Row) -> bool:
    """`Cell` could abbreviate `Cells`, so a name that PubMed does not list needs the author too."""
    ours = [name for name in (row.get("journal"), row.get("journal_abbreviation")) if name]
    pairs = [(one, other) for one in ours for other in citation.journal.split("\t")]
    if any(journal_words(one) == journal_words(other) != [] for one, other in pairs):
        return True
    return _has_author(citation, row) and any(same_journal(*pair) for pair in pairs)


def _contradicts(citation: Citation, row: Row) -> bool:
    """Letters share pages, and some journals start every issue at page 1."""
    pairs = (
        ((row.get("doi") or "").lower(), citation.doi),
        (name_key(row.get("first_author") or ""), name_key(citation.first_author)),
        (re.findall(r"\d+", row.get("issue") or "")[:1], re.findall(r"\d+", citation.issue)[:1]),
    )
    # Online and print years often differ by one.
    is_other_year = bool(row.get("year") and citation.year and abs(row["year"] - citation.year) > 1)
    return is_other_year or any(ours and theirs and ours != theirs for ours, theirs in pairs)


def with_pmids(rows: Iterable[Row], index: str) -> Iterator[Row]:
    """Comment rows in which the article and its targets have the PMIDs that `index` is sure of."""
    with open_index(index) as pubmed:
        for row in rows:
            yield pubmed.completed(row) | {"targets": list(map(pubmed.completed, row["targets"]))}


@contextmanager
def open_index(location: str, *, writable: bool = False) -> Iterator[PubmedIndex]:
    """An index on disk or in a bucket. A writable one is created if it is missing."""
    if not writable and storage_for(location).stat(absolute(location)) is None:
        raise UsageError(
            f"There is no PubMed index {location}. Make it with 'litsift index-pubmed'."
        )
    with _local_copy(absolute(location), writable) as path:
        try:
            uri = f"{path.as_uri()}?mode={'rwc' if writable else 'ro'}"
            with closing(sqlite3.connect(uri, uri=True)) as connection:
                if writable and not path.stat().st_size:
                    connection.executescript(_SCHEMA)
                _check_version(connection, location)
                yield PubmedIndex(connection)
        except sqlite3.Error as error:
            raise LitsiftError(
                f"Cannot use {location} as a PubMed index: {error}. Check the path and the free"
                " space, or make a new one with 'litsift index-pubmed'."
            ) from error


def _check_version(connection: sqlite3.Connection, location: str) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise UsageError(f"{location} is not a PubMed index of litsift's. Check the path.")
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > INDEX_VERSION:
        raise UsageError(
            f"{location} has index format {version}, and this litsift reads up to {INDEX_VERSION}."
            " Upgrade litsift."
        )


@contextmanager
def _local_copy(location: str, writable: bool) -> Iterator[Path]:
    """SQLite needs a real file, so an index in a bucket is fetched, and put back if changed."""
    if not is_remote(location):
        if writable:
            os.makedirs(os.path.dirname(location), exist_ok=True)
        yield Path(location)
        return
    storage = storage_for(location)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "index.sqlite")
        if storage.stat(location):
            with storage.open(location) as remote, path.open("wb") as local:
                shutil.copyfileobj(remote, local)
        yield path
        if writable:
            storage.write(location, path.read_bytes())
