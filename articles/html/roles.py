"""What an element is for, judged by its tag and by the names that the publisher gave it."""

import re
from functools import cache, lru_cache

from litsift.articles.word_lists import data_lines

FIELDS = frozenset(
    {"surname", "given", "author", "year", "title", "journal", "volume", "page", "piece"}
)
FLOATS = frozenset({"float", "caption", "table note"})

_DROPPED = "title style script template select textarea svg iframe noscript audio video canvas rp"
_BY_TAG = {
    **dict.fromkeys(_DROPPED.split(), "drop"),
    **dict.fromkeys(("math", "mml:math", "m:math", "mjx-container", "tex-math"), "formula"),
    **dict.fromkeys(("nav", "dialog", "footer", "aside", "map"), "clutter"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    "figure": "float",
    "address": "front",
    "sup": "raised",
}
_NAMING_ATTRIBUTES = ("class", "role", "itemprop")
# The ids of these are often made of the section's own title, as in "related-work".
_TITLED_TAGS = frozenset({"section", "h1", "h2", "h3", "h4", "h5", "h6", "a", "span", "p", "li"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_NO_DIGITS = str.maketrans("", "", "0123456789")


def role_of(tag: str, attributes: dict[str, str]) -> str:
    """One of the roles of `data/roles.tsv`, or the empty string."""
    role = _BY_TAG.get(tag, "")
    if not attributes or role in ("drop", "formula", "raised") or tag in ("html", "body"):
        return role
    names = attributes.get("class", "")
    if "role" in attributes or "itemprop" in attributes:
        names = " ".join(attributes.get(name, "") for name in _NAMING_ATTRIBUTES)
    if "id" in attributes and tag not in _TITLED_TAGS:
        names += " " + attributes["id"].translate(_NO_DIGITS)
    if role := (names and _role_of_names(names)) or role:
        return role
    style = attributes.get("style", "")
    if "hidden" in attributes or (style and _HIDING_STYLE.search(style)):
        return "hidden"
    return "raised" if style and _RAISING_STYLE.search(style) else ""


@lru_cache(maxsize=16384)
def _role_of_names(names: str) -> str:
    return min(map(_first_match, names[:300].split()), default=(0, ""))[1]


@lru_cache(maxsize=16384)
def _first_match(name: str) -> tuple[int, str]:
    words = " ".join(_WORD.findall(name)).lower()
    for line, (role, pattern) in enumerate(_table()):
        if pattern.search(words):
            if role == "none":
                break
            return line, role
    return len(_table()), ""


@cache
def _table() -> list[tuple[str, re.Pattern[str]]]:
    rows = (line.split("\t") for line in data_lines(__package__, "roles.tsv"))
    return [(role, re.compile(rf"\b(?:{pattern})\b")) for role, pattern in rows]
