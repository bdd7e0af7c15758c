"""Joins letters with their accents (NFC), since some programs save the two apart."""

from dataclasses import is_dataclass, replace
from itertools import chain, pairwise
from typing import Any
from unicodedata import normalize

from litsift.articles.draft import Block, Draft, Link


def with_composed_accents(draft: Draft) -> Draft:
    """The draft itself if nothing needs joining, as is nearly always so."""
    texts = chain(
        (draft.metadata.title or "", *draft.metadata.authors),
        (block.text for block in draft.blocks),
        (reference.text for reference in draft.references),
    )
    # In UTF-8 only the accents U+0300 to U+033F hold this byte; `is_normalized` is far slower.
    if not any(0xCC in text.encode("utf-8", "replace") for text in texts if not text.isascii()):
        return draft
    composed: Draft = _composed(draft)
    return composed


def _composed(value: Any) -> Any:
    if isinstance(value, str):
        return normalize("NFC", value)
    if isinstance(value, Block):
        return _composed_block(value)
    if isinstance(value, tuple):
        return tuple(map(_composed, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{name: _composed(field) for name, field in vars(value).items()})
    return value


def _composed_block(block: Block) -> Block:
    """The text gets shorter, so it is joined piece by piece between the offsets that must move."""
    offsets = {0, len(block.text), *(offset for offset, _ in block.page_turns)}
    offsets.update(offset for link in block.links for offset in (link.start, link.end))
    pieces, moved = [], {0: 0}
    for start, end in pairwise(sorted(offsets)):
        pieces.append(normalize("NFC", block.text[start:end]))
        moved[end] = moved[start] + len(pieces[-1])
    return block._replace(
        text="".join(pieces),
        headings=_composed(block.headings),
        page_turns=tuple((moved[offset], page) for offset, page in block.page_turns),
        links=tuple(Link(moved[start], moved[end], index) for start, end, index in block.links),
        row=_composed(block.row),
    )
