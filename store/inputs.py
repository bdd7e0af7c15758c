"""Finds the files that INPUT arguments stand for."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence

from litsift.articles.errors import UsageError
from litsift.store.catalogue import ArchiveUnavailableError, Catalogue
from litsift.store.items import Item
from litsift.store.jsonl import json_line
from litsift.store.limits import Limits
from litsift.store.names import is_archive, is_clutter
from litsift.store.storage import Entry, absolute, is_remote, read_named, storage_for

_WILDCARD = re.compile(r"[*?\[]")
_RECORD_FIELDS = ("record_id", "title", "first_author", "year", "journal", "doi")


class Inputs:
    """Files, folders, globs, archives, `@lists` and RIS exports, as one stream of items.

    Wrong arguments raise `UsageError` at once. A fault further in becomes an item with a status.

    Attributes:
        ignored: How many figures, metadata and system files the stream has passed over.
        containers: The folders, archives and library records that could be opened.
    """

    def __init__(self, arguments: Sequence[str], limits: Limits, output: str | None = None) -> None:
        self._limits = limits
        self._output = _real(output) + "/" if output else None
        self._arguments = [self._checked(argument) for argument in arguments]
        self._catalogue = Catalogue()
        self.ignored = 0
        self.containers: set[str] = set()

    def items(self, catalogue: Catalogue | None = None) -> Iterator[Item]:
        """A file that several arguments reach comes once for each."""
        self._catalogue, self.ignored = catalogue or Catalogue(), 0
        for argument in self._arguments:
            if argument.startswith("@"):
                for location in _listed_locations(argument[1:]):
                    yield from self._named(location)
            elif _exists(argument):
                yield from self._named(argument)
            else:
                for location in _matches(argument):
                    if not self._in_output(location):
                        yield from self._named(location, matched=True)
        self._catalogue.save()

    def _checked(self, argument: str) -> str:
        location = absolute(argument)
        if not argument.strip():
            raise UsageError("An INPUT is empty. Give a file, a folder, a glob or an archive.")
        if _exists(location):
            if self._in_output(location):
                raise UsageError(
                    f"The input {argument} is part of the output folder. Choose another --output."
                )
            return location
        if argument.startswith("@"):
            read_named(argument[1:], "list of inputs")
            return "@" + absolute(argument[1:])
        if not _WILDCARD.search(argument):
            raise UsageError(f"There is no file or folder {argument}. Check the path.")
        if next(_matches(argument), None) is None:
            raise UsageError(f"No file matches {argument}. Check the pattern.")
        return argument

    def _named(self, location: str, *, matched: bool = False) -> Iterator[Item]:
        storage = storage_for(location)
        if entry := storage.stat(location):
            if matched and is_clutter(location):
                self.ignored += 1
            elif location.lower().endswith(".ris"):
                yield from self._library(entry)
            else:
                yield from self._file(entry)
        elif storage.is_folder(location):
            yield from self._folder(location)
        else:
            yield _unreadable(location, "No such file")

    def _folder(self, folder: str) -> Iterator[Item]:
        parent, excluded = "", False
        for entry in storage_for(folder).walk(folder):
            if (entry_parent := entry.location.rpartition("/")[0]) != parent:
                parent, excluded = entry_parent, self._in_output(entry_parent)
                self.containers.add(parent)
            if excluded:
                continue
            if is_clutter(entry.location[len(folder) :]):
                self.ignored += 1
            else:
                yield from self._file(entry)

    def _file(self, entry: Entry) -> Iterator[Item]:
        item = Item(entry.location, entry.size, entry.stamp)
        if entry.problem:
            yield _unreadable(entry.location, entry.problem)
        elif is_archive(entry.location):
            yield from self._archive(item)
        else:
            yield item

    def _archive(self, archive: Item) -> Iterator[Item]:
        try:
            contents = self._catalogue.contents(archive, self._limits)
        except ArchiveUnavailableError as error:
            yield _unreadable(archive.source, str(error))
            return
        self.ignored += contents.ignored
        self.containers.add(archive.source)
        yield from contents.items

    def _library(self, export: Entry) -> Iterator[Item]:
        from litsift.store.ris import read_ris

        owners: dict[str, str] = {}
        for entry in read_ris(export.location):
            record = {field: getattr(entry, field) for field in _RECORD_FIELDS}
            # An edited record makes its files due again, since rows repeat its metadata.
            edition = hashlib.sha256(json_line([record, entry.missing])).hexdigest()[:8]
            own_source = f"{export.location}#{entry.record_id}"
            files = [location for location in entry.files if location not in owners]
            if files:
                self.containers.add(own_source)
            elif entry.files:
                reason = f"Its file is read for the record {owners[entry.files[0]]}."
                yield Item(own_source, 0, edition, "skipped", reason, record=record)
            else:
                reason = _no_file(entry.missing)
                yield Item(own_source, 0, edition, "no_file", reason, record=record)
            for location in files:
                owners[location] = entry.record_id
                for item in self._named(location):
                    yield item._replace(
                        record=record, stamp=item.stamp and f"{item.stamp}+{edition}"
                    )

    def _in_output(self, location: str) -> bool:
        return self._output is not None and (_real(location) + "/").startswith(self._output)


def _exists(location: str) -> bool:
    storage = storage_for(location)
    return storage.stat(location) is not None or storage.is_folder(location)


def _matches(pattern: str) -> Iterator[str]:
    # Matched as typed, so that brackets in the working folder's name are not taken for wildcards.
    return map(absolute, storage_for(pattern).glob(os.path.expanduser(pattern)))


def _real(location: str) -> str:
    return location if is_remote(location) else absolute(os.path.realpath(location))


def _listed_locations(list_file: str) -> Iterator[str]:
    """One a line. A relative path counts from the list's folder, or else the working folder."""
    from litsift.store.saved_files import decode_text

    folder = list_file.rpartition("/")[0]
    for line in re.split(r"[\r\n]+", decode_text(read_named(list_file, "list"), list_file)):
        path = line.strip().strip('"')
        if is_remote(path) or os.path.isabs(os.path.expanduser(path)):
            yield absolute(path)
        elif path and not path.startswith("#"):
            beside, here = absolute(f"{folder}/{path}"), absolute(path)
            yield here if _exists(here) and not _exists(beside) else beside


def _unreadable(location: str, cause: str) -> Item:
    reason = f"It cannot be opened: {cause}. The next run tries again."
    return Item(location, status="unreadable", reason=reason)


def _no_file(missing: Sequence[str]) -> str:
    if missing:
        return f"The record's attachment was not found: {', '.join(missing)}. Export with files."
    return "The record has no attachment. Attach the full text and export again."
