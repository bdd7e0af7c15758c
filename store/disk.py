"""`Storage` on a local or network file system."""

import contextlib
import glob
import os
import stat
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from litsift.store.storage import Entry

UNFINISHED_SUFFIX = ".unfinished"


class Disk:
    def stat(self, location: str) -> Entry | None:
        try:
            status = os.stat(location)
        except (FileNotFoundError, NotADirectoryError):
            return None
        return None if stat.S_ISDIR(status.st_mode) else _entry(location, status)

    def is_folder(self, location: str) -> bool:
        return os.path.isdir(location)

    def walk(self, folder: str) -> Iterator[Entry]:
        """A folder's own files come together, before those of its subfolders."""
        if not os.path.isdir(folder):
            return
        # Each folder is entered once, which ends symlink loops. Links wait their turn, so a
        # file that can be reached without one is listed under its real path.
        entered: set[tuple[int, int]] = set()
        folders, links = [folder], list[str]()
        while folders or links:
            current = folders.pop() if folders else links.pop()
            try:
                status = os.stat(current)
                if (status.st_dev, status.st_ino) in entered:
                    continue
                entered.add((status.st_dev, status.st_ino))
                names = sorted(os.listdir(current))
            except OSError as error:
                yield Entry(current, 0, "", error.strerror or str(error))
                continue
            inner = []
            for name in names:
                path = f"{current.rstrip('/')}/{name}"
                if entry := _file_entry(path):
                    yield entry
                else:
                    inner.append(path)
            for path in reversed(inner):
                (links if os.path.islink(path) else folders).append(path)

    def glob(self, pattern: str) -> Iterator[str]:
        return (path.replace(os.sep, "/") for path in sorted(glob.glob(pattern, recursive=True)))

    def open(self, location: str) -> BinaryIO:
        return open(location, "rb")

    def read(self, location: str) -> bytes:
        return Path(location).read_bytes()

    def write(self, location: str, data: bytes) -> None:
        with _unfinished_copy(location, data) as unfinished:
            os.replace(unfinished, location)

    def create(self, location: str, data: bytes) -> bool:
        with _unfinished_copy(location, data) as unfinished:
            try:
                os.link(unfinished, location)
            except FileExistsError:
                return False
            except OSError:
                # FAT and some shares have no hard links. A local run's lock keeps rivals out.
                if os.path.exists(location):
                    return False
                os.replace(unfinished, location)
        return True

    def delete(self, location: str) -> None:
        Path(location).unlink(missing_ok=True)


def _entry(location: str, status: os.stat_result) -> Entry:
    # Reading a pipe or a device could block for ever.
    problem = "" if stat.S_ISREG(status.st_mode) else "Not a regular file"
    return Entry(location, status.st_size, str(status.st_mtime_ns), problem)


def _file_entry(path: str) -> Entry | None:
    """None for a folder."""
    try:
        status = os.stat(path)
    except OSError as error:
        return Entry(path, 0, "", error.strerror or str(error))
    return None if stat.S_ISDIR(status.st_mode) else _entry(path, status)


@contextlib.contextmanager
def _unfinished_copy(location: str, data: bytes) -> Iterator[Path]:
    """`data` safely on disk beside `location`, under a name that readers pass over."""
    path = Path(location).with_name(f".{uuid.uuid4().hex}{UNFINISHED_SUFFIX}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield path
    finally:
        path.unlink(missing_ok=True)
