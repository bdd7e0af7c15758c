"""The few file operations that a folder and a bucket both offer.

A location is an absolute path or a `gs://` URL, always with forward slashes. A missing file
raises `FileNotFoundError`, and other faults an `OSError` with an errno, on either side.
"""

import os
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, Protocol

from litsift.articles.errors import UsageError


class Entry(NamedTuple):
    """A file, with what tells whether it changed without reading it."""

    location: str
    size: int
    stamp: str  # the modification time in nanoseconds, or the object's generation
    problem: str = ""  # why a listing could not look at it, such as a broken link


class Storage(Protocol):
    def stat(self, location: str) -> Entry | None:
        """The file at `location`; None for a folder, or for nothing."""

    def is_folder(self, location: str) -> bool: ...

    def walk(self, folder: str) -> Iterator[Entry]:
        """Every file below `folder`, lazily and in a repeatable order; none if it is missing."""

    def glob(self, pattern: str) -> Iterator[str]:
        """The locations that match, where `**` crosses folders."""

    def open(self, location: str) -> BinaryIO:
        """A seekable stream for reading."""

    def read(self, location: str) -> bytes: ...

    def write(self, location: str, data: bytes) -> None:
        """Create or replace a file. Readers see all of it or none of it."""

    def create(self, location: str, data: bytes) -> bool:
        """Like `write`, but only if absent. Of several rivals, exactly one gets True."""

    def delete(self, location: str) -> None:
        """Remove a file, if it is there."""


def is_remote(location: str) -> bool:
    return location.startswith("gs://")


def absolute(location: str) -> str:
    """A path or URL as the user typed it, in the one spelling that rows use."""
    if is_remote(location):
        return "gs://" + location.removeprefix("gs://").rstrip("/")
    return os.path.abspath(os.path.expanduser(location)).replace(os.sep, "/")


def storage_for(location: str) -> Storage:
    from litsift.store.disk import Disk

    if not is_remote(location):
        return Disk()
    try:
        from litsift.store.bucket import buckets
    except ImportError as error:
        raise missing_extra(location, "gcp") from error
    return buckets()


def missing_extra(needed_for: str, extra: str) -> UsageError:
    return UsageError(
        f"{needed_for} needs litsift's '{extra}' extra. In litsift's source folder, run:"
        f" pip install '.[{extra}]'"
    )


def read_named(location: str, what: str) -> bytes:
    """A file that the user named, such as `what="keyword file"`; a wrong name is one clear line."""
    try:
        return storage_for(location).read(absolute(location))
    except OSError as error:
        cause = error.strerror or error
        raise UsageError(f"Cannot read the {what} {location}: {cause}. Check the path.") from error
