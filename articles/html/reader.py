"""Reads a publisher's web page, in stages that each have a module.

decoding, markup   bytes to a tree
flatten, regions   the tree to passages, each knowing the roles of the elements around it
outline            the section of each passage
reference_lists    the lists, cut into `entries`, whose fields `entry_fields` reads
pieces             a letter and its reply apart
floats, prose      tables and captions; the article's own paragraphs, with their `links`
metadata, notes    meta tags and rubrics; footnotes and boxes that name other articles
access             whether all that amounts to a full text
"""

from dataclasses import replace

from litsift.articles.draft import Block, Draft
from litsift.articles.html.access import check_full_text
from litsift.articles.html.decoding import as_utf8
from litsift.articles.html.entry_fields import outward_links, references_of
from litsift.articles.html.flatten import flatten
from litsift.articles.html.floats import Float, find_floats, float_blocks, own_floats
from litsift.articles.html.links import Targets
from litsift.articles.html.markup import parse, text_of
from litsift.articles.html.metadata import find_title, first_value, meta_tags, read_metadata
from litsift.articles.html.notes import read_notes, read_related
from litsift.articles.html.outline import Placed, outline, with_declared_abstract
from litsift.articles.html.passages import Passage
from litsift.articles.html.pieces import Piece, cut_into_pieces
from litsift.articles.html.prose import choose_prose
from litsift.articles.html.reference_lists import find_lists
from litsift.articles.html.regions import settle_regions
from litsift.articles.options import ReadOptions
from litsift.articles.records import Metadata

_ABSTRACT_TAGS = "citation_abstract dc.description description og:description"
NO_LIST_WARNING = "No reference list was found; the page may load it later. Supply the PDF or XML."


def read(data: bytes, options: ReadOptions) -> list[Draft]:
    """One draft for the page's article, and one for each reply printed after it."""
    root = parse(as_utf8(data), options.max_depth)
    tags = meta_tags(root)
    passages = flatten(root)
    settle_regions(passages)
    page_title = next(map(text_of, root.iter("title")), "")
    title = find_title(passages, tags, page_title)
    metadata = read_metadata(tags, passages, title, page_title)
    lists = find_lists(passages)
    placed = outline(passages, title, lists[0].start if lists else len(passages))
    placed = with_declared_abstract(placed, first_value(tags, _ABSTRACT_TAGS) or "")
    pieces = cut_into_pieces(placed, lists)
    for found in lists:
        placed[found.start : found.end] = [
            Placed(passage, headings, "references")
            for passage, headings, _ in placed[found.start : found.end]
        ]
    ends = [*(piece.start for piece in pieces[1:]), len(placed)]
    drafts: list[Draft] = []
    for piece, end in zip(pieces, ends, strict=True):
        own = placed[piece.start : end]
        draft = _draft(own, piece, title, metadata)
        drafts.append(replace(draft, metadata=_of_reply(metadata, own)) if drafts else draft)
    check_full_text(drafts, passages, tags, [page_title, title.text if title else ""])
    return drafts


def _of_reply(letter: Metadata, placed: list[Placed]) -> Metadata:
    """A reply shares the letter's issue, but not its title, authors or identifiers."""
    heading = next((item.passage.text for item in placed[:5] if item.passage.level), None)
    return replace(letter, title=heading, authors=(), doi=None, pmid=None, article_type="reply")


def _draft(placed: list[Placed], piece: Piece, title: Passage | None, metadata: Metadata) -> Draft:
    entries = piece.entries
    indexed = [*((entry, at) for at, entry in enumerate(entries)), *piece.aliases]
    addresses = [outward_links(entry) for entry, _ in indexed]
    targets = Targets(indexed, addresses)
    floats = find_floats(placed)
    taken = {passage for item in floats for passage in item.passages}
    taken.update(item.passage for item in placed if item.use == "references")
    listed = entries[0][0] if entries else None
    list_at = next((at for at, item in enumerate(placed) if item.passage is listed), None)
    prose = choose_prose(placed, taken, title, list_at)
    blocks = {
        at: [targets.block(passage, "abstract" if use == "abstract" else "body", headings)]
        for at, (passage, headings, use) in prose.items()
    }
    floats = own_floats(floats, range(min(prose, default=0), max(prose, default=0) + 2))
    tables = 0
    for item in floats:
        blocks[item.at] = list(float_blocks(item, tables, targets))
        tables += item.table is not None
    return Draft(
        format="html",
        metadata=metadata,
        blocks=_in_order(blocks),
        references=tuple(references_of(entries, addresses[: len(entries)], metadata.doi)),
        related=read_related(placed, taken),
        notes=read_notes(placed, taken),
        warnings=_warnings(floats, bool(entries), len(prose)),
    )


def _in_order(blocks: dict[int, list[Block]]) -> tuple[Block, ...]:
    """A caption that several tables share stands once."""
    ordered = (block for at in sorted(blocks) for block in blocks[at])
    return tuple(
        {b.text if b.kind == "caption" else at: b for at, b in enumerate(ordered)}.values()
    )


def _warnings(floats: list[Float], has_list: bool, paragraphs: int) -> tuple[str, ...]:
    warnings = [NO_LIST_WARNING] if not has_list and paragraphs > 10 else []
    if missing := sum(item.lacks_its_table for item in floats):
        warnings.append(f"{missing} of its tables are images or on other pages and were not read.")
    return tuple(warnings)
