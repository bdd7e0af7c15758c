"""What an element is for, judged by its tag and by the names that the publisher gave it."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from litsift.articles.html.markup import Element
from litsift.articles.word_lists import data_lines

FIELDS = frozenset({"surname", "author", "year", "title", "journal", "volume", "page", "piece"})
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
    "sub": "lowered",
}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hr html legend li main map nav ol p pre section summary
    table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
).union(HEADINGS)
_PLAIN_TAGS = frozenset({"i", "em", "span", "small", "cite", "abbr", "u"})
# The ids of these are often made of the section's own title, as in "related-work".
_TITLED_TAGS = frozenset({"section", "a", "span", "p", "li", *HEADINGS})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_NO_LINE = 1000
_DIGITS = b"0123456789"


@dataclass(frozen=True, slots=True)
class Traits:
    """What follows from an element's tag and the names of its attributes alone."""

    tag: str
    role: str
    is_plain: bool  # only its text matters
    is_block: bool
    span_kind: str  # "link", "bold" or nothing
    may_be_named: bool  # its attributes may give it another role
    has_class_alone: bool  # and no other attribute that could
    naming_attributes: tuple[str, ...]
    id_attributes: tuple[str, ...]
    is_styled: bool


@lru_cache(maxsize=4096)
def traits_of(tag: str, *attributes: str) -> Traits:
    role, is_block = _BY_TAG.get(tag, ""), tag in _BLOCKS
    naming = ["class", "role", "itemprop", *(() if tag in _TITLED_TAGS else ("id",))]
    naming_attributes = tuple(name for name in naming if name in attributes)
    is_styled = "style" in attributes or "hidden" in attributes
    is_settled = role in ("drop", "formula", "raised") or tag in ("html", "body", "img")
    if tag == "a":
        is_link = not {"id", "name", "class"}.issuperset(attributes)
    else:
        is_link = tag == "button" or any(name in ("rid", "data-rid") for name in attributes)
    return Traits(
        tag=tag,
        role=role,
        is_plain=tag in _PLAIN_TAGS and not attributes,
        is_block=is_block,
        span_kind="link" if is_link else "bold" if tag in ("b", "strong") else "",
        may_be_named=not is_settled and bool(naming_attributes or is_styled),
        has_class_alone=naming_attributes == ("class",) and not is_styled,
        naming_attributes=naming_attributes,
        # On a block, `data-bib-id` and its like name the block; on a link they name its target.
        id_attributes=tuple(
            name
            for name in attributes
            if name in ("id", "name") or (is_block and name[-3:] == "-id")
        ),
        is_styled=is_styled,
    )


def role_of(element: Element, traits: Traits) -> str:
    """One of the roles of `data/roles.tsv`, or the empty string."""
    if traits.has_class_alone:
        return _role_of_names(element.get(b"class", "")) or traits.role
    names = ""
    for attribute in traits.naming_attributes:
        value = element.get(attribute, "")
        if attribute == "id":
            value = "" if _is_named_after_heading(element, value) else _without_digits(value)
        names += " " + value
    if role := _role_of_names(names) or traits.role:
        return role
    if not traits.is_styled:
        return ""
    style = element.get("style", "")
    if element.get("hidden") is not None or _HIDING_STYLE.search(style):
        return "hidden"
    return "raised" if _RAISING_STYLE.search(style) else ""


def _without_digits(name: str) -> str:
    return name.encode().translate(None, _DIGITS).decode()  # several times faster than on `str`


def _is_named_after_heading(element: Element, name: str) -> bool:
    if "-" not in name or not len(element) or element[0].tag not in HEADINGS:
        return False
    return _WORD.findall(name.lower()) == _WORD.findall((element[0].text or "").lower())


# A publisher's pages share their class names, so these are looked up once.
@lru_cache(maxsize=16384)
def _role_of_names(names: str) -> str:
    return min(map(_first_match, names[:300].split()), default=(0, ""))[1]


@lru_cache(maxsize=16384)
def _first_match(name: str) -> tuple[int, str]:
    """The earliest line of the table that the name matches, and that line's role."""
    words = " ".join(_WORD.findall(name)).lower()
    if _any_line().match(words):  # most names match none
        for line, (role, pattern) in enumerate(_table()):
            if pattern.match(words):
                return (_NO_LINE, "") if role == "none" else (line, role)
    return _NO_LINE, ""


@cache
def _table() -> list[tuple[str, re.Pattern[str]]]:
    return [(role, _at_any_word(pattern)) for role, pattern in _rows()]


@cache
def _any_line() -> re.Pattern[str]:
    return _at_any_word("|".join(pattern for _, pattern in _rows()))


def _rows() -> list[list[str]]:
    return [line.split("\t") for line in data_lines(__package__, "roles.tsv")]


def _at_any_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:[a-z]++ )*?(?:{pattern})\b")
