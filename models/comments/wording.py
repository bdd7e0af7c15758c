"""The named lists of patterns in `data/wording.txt`, each compiled when first used."""

import re
from functools import cache

from litsift.articles.word_lists import data_lines
from litsift.models.comments.words import unaccented

_QUOTES = str.maketrans("‘’ʼ“”„«»‐‑\xa0", '\'\'\'"""""-- ')
_GAP = ".{0,80}?"


def plain(text: str) -> str:
    """Text as the patterns expect it: lower case, straight quotes and no accents."""
    return (text if text.isascii() else unaccented(text.translate(_QUOTES))).lower()


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w(?=\w))(?:{_sources()[name]})")


def says(name: str, plain_text: str) -> bool:
    """Whether the text has any of the wordings listed under `name`."""
    return pattern(name).search(plain_text) is not None


@cache
def _sources() -> dict[str, str]:
    lists: dict[str, list[str]] = {}
    for line in data_lines(__package__, "wording.txt"):
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            current = lists[heading[1]] = []
        else:
            expanded = re.sub(r"<(\w+)>", lambda name: f"({'|'.join(lists[name[1]])})", line)
            current.append(expanded.replace("~", _GAP))
    return {name: "|".join(lines) for name, lines in lists.items()}
