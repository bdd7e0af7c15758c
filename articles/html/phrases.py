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
# The table's groups are plain, for its readers' sake, but those that capture match more slowly.
_GROUP = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]|\((?!\?)")
_LONGEST_HEADING = 80


@cache
def phrase(name: str) -> re.Pattern[str]:
    return re.compile(_source(name), re.IGNORECASE)


def heading_kind(text: str) -> str:
    """What a well-known heading opens, such as "references"; for any other, the empty string."""
    if len(text) > _LONGEST_HEADING:
        return ""
    if not text[:2].isalpha() or text[0] in "IVX":
        text = _NUMBER.sub("", text, count=1)
    match = _headings().fullmatch(text.rstrip(" :.").lower())
    return (match and match.lastgroup) or ""


def _source(name: str) -> str:
    rows = (line.split("\t") for line in data_lines(__package__, "phrases.tsv"))
    source = "|".join(pattern for key, pattern in rows if key == name)
    return _GROUP.sub(lambda found: "(?:" if found[0] == "(" else found[0], source)


@cache
def _headings() -> re.Pattern[str]:
    kinds = (f"(?P<{kind}>{_source(kind)})" for kind in _HEADING_KINDS)
    return re.compile(rf"(?:{'|'.join(kinds)})(?: ?\(\d+\))?")
