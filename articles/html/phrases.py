"""The wording that publishers share, from `data/phrases.tsv`."""

import re
from functools import cache, lru_cache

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
_DECORATION = re.compile(r"^\W*(?:(?:[\d.]+|[IVX]+\.)\s*)?|\s?\(\d+\)$|[\s:.]{1,3}$")
_LONGEST_HEADING = 80


@cache
def phrase(name: str) -> re.Pattern[str]:
    rows = (line.split("\t") for line in data_lines(__package__, "phrases.tsv"))
    return re.compile("|".join(pattern for key, pattern in rows if key == name), re.IGNORECASE)


def heading_kind(text: str) -> str:
    """What a well-known heading opens, such as "references"; for any other, the empty string."""
    return _kind(text) if len(text) <= _LONGEST_HEADING else ""


@lru_cache(maxsize=4096)
def _kind(text: str) -> str:
    bare = _DECORATION.sub("", text)
    return next((kind for kind in _HEADING_KINDS if phrase(kind).fullmatch(bare)), "")
