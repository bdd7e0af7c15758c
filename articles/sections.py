"""What headings say: the part of the article, and headings that run into a paragraph."""

import re
from functools import lru_cache
from typing import cast

from litsift.articles.records import Part
from litsift.articles.typography import folded
from litsift.articles.word_lists import data_lines, word_set

_PARTS = [
    (cast(Part, part), re.compile(pattern))
    for part, pattern in (
        line.split("\t") for line in data_lines("litsift.articles", "section_parts.tsv")
    )
]
_NUMBERING = re.compile(r"^(?:[\d.]+|[ivx]+\b\.?|[a-h]\.)[ |)]*")
_RUN_IN_WORDS = word_set("run_in_headings.txt")
_RUN_IN_OPENINGS = frozenset(word[:3] for word in _RUN_IN_WORDS)  # rules out most sentences
_RUN_IN = re.compile(
    r"([A-Z][^\W\d]++(?:(?:,? |/| & )[^\W\d]+){0,6}+)(?:\(s\))?(?: ?[:.] | ?[—–] ?)"
)
_RUN_IN_JOINTS = re.compile(r"(?:[ ,/&]|\band\b)+")


@lru_cache(maxsize=1024)
def part_of(heading: str) -> Part:
    """What a top-level section with this heading is for."""
    words = _NUMBERING.sub("", folded(heading[:120])).strip(" .:")
    return next((part for part, pattern in _PARTS if pattern.search(words)), "other")


def run_in_heading(text: str, start: int) -> tuple[str, int] | None:
    """The heading, such as "Results:", that stands at `start`, and where the text goes on."""
    if text[start : start + 3].lower() not in _RUN_IN_OPENINGS:
        return None
    match = _RUN_IN.match(text, start)
    if match and _RUN_IN_WORDS.issuperset(_RUN_IN_JOINTS.split(match[1].lower())):
        return match[1], match.end()
    return None
