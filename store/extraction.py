"""The first stage of a run: from an input's name to its drafts, or to the reason for none."""

import hashlib
from collections.abc import Iterator
from typing import Self

from litsift.articles.errors import DocumentError
from litsift.articles.isolation import IsolatedParser
from litsift.articles.options import ReadOptions
from litsift.store.documents import Document
from litsift.store.editions import skip_reason
from litsift.store.items import UNLISTED, Item, Task
from litsift.store.limits import Limits
from litsift.store.sources import Fetcher


class Extractor:
    """Holds the parser's process and the open archives. It belongs to one thread."""

    def __init__(self, options: ReadOptions, limits: Limits) -> None:
        self._fetcher = Fetcher(limits)
        self._parser = IsolatedParser(options, limits.timeout, limits.max_memory)

    def extract(self, task: Task) -> Iterator[Document]:
        """Falls back on the next edition, as the XML of a scanned article often has no body."""
        winner = None
        for item in task:
            if winner:
                yield Document(item, "skipped", skip_reason(winner))
            elif item.status != UNLISTED:
                document = self._document(item)
                winner = item if document.status == "ok" else None
                yield document

    def close(self) -> None:
        self._parser.close()
        self._fetcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _document(self, item: Item) -> Document:
        if item.status:
            return Document(item, item.status, item.reason)
        try:
            data = self._fetcher.fetch(item)
        except DocumentError as error:
            return Document(item, error.status, error.reason)
        except OSError as error:
            # The fault may pass without the file changing, so the row gets no stamp.
            reason = f"It cannot be opened: {error.strerror or error}. The next run tries again."
            return Document(item._replace(stamp=""), "unreadable", reason)
        sha256 = hashlib.sha256(data).hexdigest()
        try:
            return Document(item, sha256=sha256, drafts=tuple(self._parser.read(data)))
        except DocumentError as error:
            return Document(item, error.status, error.reason, sha256)
