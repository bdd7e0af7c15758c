"""Finds an article's citation marks, in the ways that Kim, Le and Thoma list.

Hyperlinks are believed. Where they are missing, every style is tried on the whole article and
only the one that explains most of the reference list is kept. So "(2)" is no citation in an
article that cites as "[2]", and "mm²" is none in an article that cites by author and year.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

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
from litsift.articles.typography import RAISED_DIGITS

Marks = list[list[Citation]]  # for each block, in order and without overlap


class _Style(NamedTuple):
    finder: Finder
    least_share: float  # of the list, that it must cite to be believed
    beside: tuple[Finder, ...]  # what journals of this style write where its mark would mislead


class _Numbers(NamedTuple):
    start: int
    end: int
    printed: list[int]


# Other things look like round and flattened marks far more often than like square ones.
_NUMBERED_STYLES = (
    _Style(square_marks, 0.05, (named_marks,)),
    _Style(raised_marks, 0.15, (named_marks,)),
    _Style(round_marks, 0.25, (named_marks, square_marks)),
    _Style(glued_marks, 0.3, (named_marks, raised_marks)),
)
_MOST_OF_THE_LIST = 0.6
_SOURCES_HEADER = re.compile(r"\b(?:ref|study|studies|author|source|citation|trial)", re.IGNORECASE)
_NUMBERED_NOTE = re.compile(r"(?:^|[.;] )¹")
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
    index = AuthorYearIndex(references)
    is_numbered = any(reference.label for reference in references)
    by_name = [] if is_numbered else [list(index.marks(block.text)) for block in blocks]
    # In a list without numbers, names that match are far better evidence than numbers that fit.
    to_beat = 2 * _cited_count(by_name)
    best = None
    for style in _NUMBERED_STYLES:
        if to_beat > _MOST_OF_THE_LIST * len(references):
            break
        marks = [_numbered(block, style.finder) for block in blocks]
        count = _resolved_count(blocks, marks, numbers)
        if count > to_beat and count >= style.least_share * len(references):
            best, to_beat = (style, marks), count
    if is_numbered and to_beat <= _MOST_OF_THE_LIST * len(references):
        by_name = [list(index.marks(block.text)) for block in blocks]
    if best and to_beat >= _cited_count(by_name):
        return _numbered_citations(
            blocks, *best, numbers if is_numbered else _if_whole(best[1], numbers)
        )
    if _cited_count(by_name):
        return by_name
    # Nothing answers to the list, or there is none. Square brackets are citations all the same.
    square = [_resolved(_numbered(block, square_marks), {}) for block in blocks]
    return [_merged(*both) for both in zip(square, by_name, strict=True)]


def _numbered_citations(
    blocks: Sequence[Block], style: _Style, marks: list[list[_Numbers]], numbers: Numbering
) -> Marks:
    citations = [_resolved(in_block, numbers, style.finder is square_marks) for in_block in marks]
    for finder in style.beside:
        for at, block in enumerate(blocks):
            citations[at] = _merged(citations[at], _resolved(_numbered(block, finder), numbers))
    return citations


def _numbered(block: Block, finder: Finder) -> list[_Numbers]:
    return [
        _Numbers(start, end, printed)
        for start, end in finder(block.text)
        if (printed := printed_numbers(block.text[start:end]))
        and (not block.row or _cites_in_table(block.row, start))
    ]


def _resolved(marks: list[_Numbers], numbers: Numbering, is_clear: bool = False) -> list[Citation]:
    citations = []
    for start, end, printed in marks:
        # A number far past the end of the list shows that this is something else, such as "(95)".
        fits = not numbers or all(n in numbers or n <= len(numbers) + 3 for n in printed)
        if fits or (is_clear and len(printed) == 1):
            cited = dict.fromkeys(index for n in printed for index in numbers.get(n, ()))
            citations.append(Citation(start=start, end=end, references=tuple(cited)))
    return citations


def _resolved_count(
    blocks: Sequence[Block], marks: list[list[_Numbers]], numbers: Numbering
) -> int:
    """How many entries the prose would cite. Tables have too many numbers to be evidence."""
    pairs = zip(blocks, marks, strict=True)
    return _cited_count(
        _resolved(found, numbers) for block, found in pairs if found and not block.row
    )


def _if_whole(marks: list[list[_Numbers]], by_position: Numbering) -> Numbering:
    """Positions stand in for labels only if the text cites no more entries than the list has."""
    printed = {number for in_block in marks for mark in in_block for number in mark.printed}
    lacks_entries = {len(by_position) + 1, len(by_position) + 2} <= printed
    return {} if lacks_entries else by_position


def _cites_in_table(row: TableRow, offset: int) -> bool:
    """Marks in a table are percentages, ranges and notes, except after a name or among sources."""
    for cell, header in zip_longest(row.cells, row.headers, fillvalue=""):
        if offset < len(cell):
            if cell[offset] in RAISED_DIGITS + "⁽":
                return not _NUMBERED_NOTE.search(row.footnote)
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
