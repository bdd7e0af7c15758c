"""From the numbers printed in a citation mark to entries of the reference list."""

import re
from collections.abc import Sequence

from litsift.articles.records import Reference
from litsift.articles.typography import unraised

DASHES = r"\-‐‑‒–—−"  # for use inside a character class
LONGEST_RANGE = 60

Numbering = dict[int, tuple[int, ...]]

_LABEL_NUMBER = re.compile(r"\W*(\d{1,4})(?!\d)")
_NUMBER_OR_RANGE = re.compile(
    rf"(\d{{1,4}})(?:[a-z]?[\])]? ?[{DASHES}]{{1,2}} ?[\[(]?(\d{{1,4}}))?"
)


def numbering(references: Sequence[Reference]) -> Numbering:
    """The entries that each number stands for: by label, or by position in a list without them.

    Entries labelled "4a" and "4b" both answer to 4.
    """
    numbers: Numbering = {}
    for index, reference in enumerate(references):
        if label := _LABEL_NUMBER.match(unraised(reference.label or "")):
            number = int(label[1])
            numbers[number] = (*numbers.get(number, ())[:25], index)
    if 2 * sum(map(len, numbers.values())) >= len(references):
        return numbers
    return {index + 1: (index,) for index in range(len(references))}


def printed_ranges(mark: str) -> list[tuple[int, int]]:
    """The first and last number of each item: "[1, 3–5]" gives (1, 1) and (3, 5). Not "p. 7"."""
    ranges = []
    for first, last in _NUMBER_OR_RANGE.findall(unraised(mark).partition(" p")[0]):
        if last and len(last) < len(first):
            last = first[: -len(last)] + last  # "112–5"
        ranges.append((int(first), int(last or first)))
    return ranges


def printed_numbers(mark: str) -> list[int]:
    """Every number that a mark covers, or none if it holds a zero or an impossible range."""
    numbers: list[int] = []
    for first, last in printed_ranges(mark):
        if first == 0 or not 0 <= last - first <= LONGEST_RANGE:
            return []
        numbers += range(first, last + 1)
    return numbers
