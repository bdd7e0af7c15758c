"""The wording that publishers share, from `data/phrases.tsv`."""

import re
from functools import cache

from litsift.articles.word_lists import data_lines

_HEADING_KINDS = (
    "references",
    "abstract",
    "summary",
    "body",
    "reply",
    "note",
    "related",
    "clutter",
    "afterword",
)
_NUMBER = re.compile(r"^\W*(?:(?:[\d.]+|[IVX]+\.)\s*)?")
_LONGEST_HEADING = 80


@cache
def phrase(name: str) -> re.Pattern[str]:
    rows = (line.split("\t") for line in data_lines(__package__, "phrases.tsv"))
    return re.compile("|".join(pattern for key, pattern in rows if key == name), re.IGNORECASE)


def heading_kind(text: str) -> str:
    """What a well-known heading opens, such as "references"; for any other, the empty string."""
    if len(text) > _LONGEST_HEADING:
        return ""
    match = _headings().fullmatch(_NUMBER.sub("", text, count=1).rstrip(" :.").lower())
    return (match and match.lastgroup) or ""


@cache
def _headings() -> re.Pattern[str]:
    kinds = (f"(?P<{kind}>{phrase(kind).pattern})" for kind in _HEADING_KINDS)
    return re.compile(rf"(?:{'|'.join(kinds)})(?: ?\(\d+\))?")
