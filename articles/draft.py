"""What a reader hands over: an article as blocks of text, before sentences and citations."""

from dataclasses import dataclass, field
from typing import NamedTuple

from litsift.articles.records import Format, Kind, Metadata, Reference, RelatedArticle, TableRow


class Link(NamedTuple):
    """A hyperlink from `text[start:end]` of a block to an entry of the reference list."""

    start: int
    end: int
    reference: int


class Block(NamedTuple):
    """A paragraph, a caption or a table row. Its white space is already single spaces."""

    text: str
    kind: Kind = "body"
    headings: tuple[str, ...] = ()  # of the enclosing sections, outermost first
    page: int | None = None
    page_turns: tuple[tuple[int, int], ...] = ()  # (offset in `text`, the page that starts there)
    links: tuple[Link, ...] = ()
    row: TableRow | None = None


@dataclass(frozen=True, kw_only=True)
class Draft:
    """An `Article` with blocks in place of sentences; the other fields carry over as they are."""

    format: Format
    metadata: Metadata = field(default_factory=Metadata)
    blocks: tuple[Block, ...] = ()
    references: tuple[Reference, ...] = ()
    related: tuple[RelatedArticle, ...] = ()
    notes: tuple[str, ...] = ()
    ocr: bool = False
    warnings: tuple[str, ...] = ()


def row_block(row: TableRow, headings: tuple[str, ...] = (), page: int | None = None) -> Block:
    """A table row as a block. The bar keeps the numbers of neighbouring cells apart."""
    return Block(" | ".join(row.cells), "table", headings, page, row=row)
