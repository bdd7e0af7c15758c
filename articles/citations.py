"""Finds an article's citation marks, in the ways that Kim, Le and Thoma list.

Hyperlinks are believed. Where they are missing, every style is tried on the whole article and
only the one that explains most of the reference list is kept. So "(2)" is no citation in an
article that cites as "[2]", and "mm²" is none in an article that cites by author and year.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from litsift.articles.author_year import AuthorYearIndex
from litsift.articles.draft import Block
from litsift.articles.linked_marks import linked_marks
from litsift.articles.numbered_marks import (
    Finder,
    glued_marks,
    named_marks,
    raised_marks,
    round_marks,
    square_marks,
)
from litsift.articles.numbering import Numbering, numbering, printed_numbers
from litsift.articles.records import Citation, Reference, TableRow

Marks = list[list[Citation]]  # for each block, in order and without overlap

# Each numbered style, with the share of the list that it must cite to be believed. Other things
# look like round and flattened marks far more often than like square ones.
_NUMBERED_STYLES: tuple[tuple[Finder, float], ...] = (
    (square_marks, 0.05),
    (raised_marks, 0.15),
    (round_marks, 0.25),
    (glued_marks, 0.3),
)
_MOST_OF_THE_LIST = 0.6
_SOURCES_HEADER = re.compile(r"\b(?:ref|study|studies|author|source|citation|trial)", re.IGNORECASE)
_AFTER_NAME = re.compile(
    r"(?:(?:\bal\.?|\b(?:19|20)\d\d\)?),? ?\(|(?:[^\W\d]|\d{4})[.,)]{0,2} ?\[)$"
)


def find_citations(blocks: Sequence[Block], references: Sequence[Reference]) -> Marks:
    """The marks of each block, with offsets into the block's text."""
    numbers = numbering(references)
    linked = [
        linked_marks(block, numbers, len(references)) if block.links else [] for block in blocks
    ]
    if _cited_count(linked) > _MOST_OF_THE_LIST * len(references):
        return linked
    found = _marks_in_best_style(blocks, references, numbers)
    return [_merged(*both) for both in zip(linked, found, strict=True)]


def _marks_in_best_style(
    blocks: Sequence[Block], references: Sequence[Reference], numbers: Numbering
) -> Marks:
    best: Marks = []
    best_count = 0
    for finder, least_share in _NUMBERED_STYLES:
        marks = [_numbered(block, finder, numbers) for block in blocks]
        count = _cited_count(m for m, block in zip(marks, blocks, strict=True) if not block.row)
        if count > best_count and count >= least_share * len(references):
            best, best_count = marks, count
        elif not references and finder is square_marks and any(marks):
            return marks
        if best_count > _MOST_OF_THE_LIST * len(references) and references[0].label:
            break
    else:
        index = AuthorYearIndex(references)
        by_name = [list(index.marks(block.text)) for block in blocks]
        # Names that match are better evidence than numbers, unless the list is numbered too.
        weight = 1 if any(reference.label for reference in references) else 2
        if not best or weight * _cited_count(by_name) > best_count:
            return by_name
    return [
        _merged(marks, _numbered(block, named_marks, numbers)) if "ef" in block.text else marks
        for marks, block in zip(best, blocks, strict=True)
    ]


def _numbered(block: Block, finder: Finder, numbers: Numbering) -> list[Citation]:
    marks = []
    for start, end in finder(block.text):
        if block.row and finder is not raised_marks and not _cites_in_table(block.row, start):
            continue
        printed = printed_numbers(block.text[start:end])
        cited = [index for number in printed for index in numbers.get(number, ())]
        # A number far past the end of the list shows that this is something else, such as "(95)".
        if printed and (
            all(number in numbers or number <= len(numbers) + 3 for number in printed)
            or (finder is square_marks and (len(printed) == 1 or not numbers))
        ):
            marks.append(Citation(start=start, end=end, references=(*dict.fromkeys(cited),)))
    return marks


def _cites_in_table(row: TableRow, offset: int) -> bool:
    """Brackets in a table hold percentages and ranges, except after a name or among sources."""
    for cell, header in zip_longest(row.cells, row.headers, fillvalue=""):
        if offset < len(cell):
            before = cell[max(0, offset - 24) : offset + 1]
            return bool(_SOURCES_HEADER.search(header) or _AFTER_NAME.search(before))
        offset -= len(cell) + len(" | ")
    return False


def _cited_count(marks: Iterable[list[Citation]]) -> int:
    return len({index for in_block in marks for mark in in_block for index in mark.references})


def _merged(trusted: list[Citation], others: list[Citation]) -> list[Citation]:
    """The trusted marks, and those of the others that overlap none of them."""
    if not trusted or not others:
        return trusted or others
    taken = {offset for mark in trusted for offset in range(mark.start, mark.end + 1)}
    extra = [mark for mark in others if taken.isdisjoint(range(mark.start, mark.end + 1))]
    return sorted(trusted + extra, key=lambda mark: mark.start)
