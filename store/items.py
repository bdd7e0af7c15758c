"""An input as the listing finds it, before anything is read."""

from typing import Any, NamedTuple

from litsift.store.rows import Row

# Where a member starts in its archive, and its size; one step for each enclosing archive.
Route = tuple[tuple[int, int], ...]

# The status of a version that only the ledger knows: it can be superseded, but not read.
UNLISTED = "unlisted"


class Item(NamedTuple):
    source: str
    size: int = 0
    stamp: str = ""  # changes when the content does; an item without one is always due
    status: str = ""  # set, with the reason, when the listing alone settles the item
    reason: str = ""
    archive: str = ""  # the outermost archive, for a member of one
    route: Route = ()
    seek_index: str = ""  # lets a reader start in the middle of a gzipped archive
    modified: int = 0  # of a member, in seconds
    record: Row | None = None  # the user's own metadata, from a reference manager

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Item":
        item = cls(*fields)
        return item._replace(route=tuple((start, size) for start, size in item.route))


# Editions of one article, best first: they are read in turn until one gives an article.
Task = tuple[Item, ...]
