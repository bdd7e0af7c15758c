"""Reads a whole collection into memory, for training and evaluation."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from litsift.articles import Article, DocumentError, read_articles
from litsift.store.disk import Disk
from litsift.store.storage import absolute


@dataclass(frozen=True, kw_only=True)
class ReadFile:
    """An input file with its articles, or the reason why it has none."""

    source: str
    status: str
    reason: str = ""
    sha256: str | None = None
    articles: tuple[Article, ...] = ()


def read_collection(inputs: Sequence[str], workers: int | None = None) -> list[ReadFile]:
    """Every file of `inputs`, ordered by source."""
    disk, files = Disk(), []
    for given in map(absolute, inputs):
        for source in [entry.location for entry in disk.walk(given)] or [given]:
            data = disk.read(source)
            sha256 = hashlib.sha256(data).hexdigest()
            try:
                articles = tuple(read_articles(data))
                files.append(ReadFile(source=source, status="ok", sha256=sha256, articles=articles))
            except DocumentError as error:
                files.append(ReadFile(source=source, status=error.status, reason=error.reason))
    return sorted(files, key=lambda file: file.source)
