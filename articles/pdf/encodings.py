"""What a glyph stands for, going by its name and by the font tables in `data`."""

import re
import string
from functools import cache
from typing import NamedTuple

from litsift.articles.records import UNKNOWN_GLYPH
from litsift.articles.typography import raised
from litsift.articles.word_lists import data_lines

NO_TEXT = "\u200b"  # a font's map cannot give nothing, so it gives this, and lines drop it

_NUMBERED = re.compile(r"(?:[Ccg]|\.0)(\d{1,4})(?:\._)?")
_WINDOWS_NUMBERED = re.compile(r"G([2-9A-F][0-9A-F])")
_SUPERIOR = re.compile(r"\.(?:sups|superior)$")
_QUOTE_SLOTS = {"’": 39, "‘": 96}  # Adobe's standard encoding, where it departs from ASCII
_SYMBOL_AREA = range(0xF020, 0xF100)  # Windows files a symbol font's code N under U+F000 + N


class Glyph(NamedTuple):
    """One code of a font, as the file describes it."""

    code: int
    name: str  # empty in fonts that do not name their glyphs
    named: str  # the character that Adobe's glyph list gives for the name, or empty
    claimed: str  # what extraction gives


class Family(NamedTuple):
    """The layout that a family of fonts shares."""

    by_code: dict[int, str]
    by_claim: dict[str, str]
    disguised: bool


def is_unknown(character: str) -> bool:
    """True for the replacement character, control codes and private-use codes."""
    return character == UNKNOWN_GLYPH or character < " " or "\ue000" <= character <= "\uf8ff"


def family_of(font_name: str) -> Family | None:
    """The family that `symbol_fonts.tsv` puts this font in."""
    for pattern, layouts, names in _families():
        if pattern.search(font_name):
            return _family(layouts, names == "disguised")
    return None


def is_text_face(font_name: str) -> bool:
    """True for the well-known faces of `text_faces.txt`, whose glyphs are what they claim."""
    return bool(_text_faces().match(font_name))


def look_up(glyph: Glyph, family: Family | None) -> str | None:
    """The glyph's text, where a table vouches for it."""
    names = _glyph_names()
    if text := names.get(glyph.name) or names.get(f"uni{ord(glyph.claimed):04X}"):
        return text
    if _SUPERIOR.search(glyph.name):
        return raised(glyph.claimed)
    if family:
        text = _from_family(glyph, family)
        return None if text == UNKNOWN_GLYPH else text
    return None


def hinted_text(glyph: Glyph) -> str | None:
    """The character at the code in a name such as `G41` or `C65`. Only a text font means it."""
    if match := _WINDOWS_NUMBERED.fullmatch(glyph.name):
        return bytes.fromhex(match[1]).decode("cp1252", "ignore") or None
    match = _NUMBERED.fullmatch(glyph.name)
    return chr(int(match[1])) if match and 32 < int(match[1]) < 127 else None


def _from_family(glyph: Glyph, family: Family) -> str | None:
    claim = glyph.claimed
    if match := _NUMBERED.fullmatch(glyph.name):
        if family.disguised or is_unknown(claim):
            return family.by_code.get(int(match[1]))
    elif ord(claim) in _SYMBOL_AREA:
        return family.by_code.get(ord(claim) & 0xFF)
    if family.disguised:
        claim = glyph.named or claim
    elif _is_credible(glyph, family):
        return claim
    if is_unknown(claim):
        return None if glyph.name else family.by_code.get(glyph.code)
    code = _QUOTE_SLOTS.get(claim, ord(claim))
    return family.by_claim.get(claim) or (family.by_code.get(code) if code < 256 else None)


def _is_credible(glyph: Glyph, family: Family) -> bool:
    """In a family that names its glyphs honestly: a named sign, or any character that it has."""
    claim = glyph.claimed
    if claim in "µ-" or (claim == glyph.named and claim in string.punctuation):
        return True
    return claim not in family.by_claim and claim in family.by_code.values()


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in data_lines("litsift.articles.pdf", name)]


def _texts(items: str) -> list[str]:
    return [NO_TEXT if item == "none" else item for item in items.split(" ")]


@cache
def _families() -> list[tuple[re.Pattern[str], str, str]]:
    return [
        (re.compile(font), layouts, names) for font, layouts, names in _rows("symbol_fonts.tsv")
    ]


@cache
def _family(layouts: str, disguised: bool) -> Family:
    family = Family({}, {}, disguised)
    rows = _rows("font_layouts.tsv")
    for layout in layouts.split():
        for slots, items in (row[1:] for row in rows if row[0] == layout):
            if slots.startswith("from "):
                family.by_code.update(enumerate(_texts(items), int(slots.split()[1])))
            else:
                family.by_claim.update(zip(slots.split(), _texts(items), strict=True))
    return family


@cache
def _text_faces() -> re.Pattern[str]:
    faces = "|".join(data_lines("litsift.articles.pdf", "text_faces.txt"))
    return re.compile(
        rf"(?!.*(?i:sym|greek|math|pi\b|exp|sorts|orn|phon))(?:[A-Z][a-z]{{5}})?(?:{faces})"
    )


@cache
def _glyph_names() -> dict[str, str]:
    rows = _rows("glyph_names.tsv")
    pairs = (zip(names.split(), _texts(items), strict=True) for names, items in rows)
    return {name: text for row in pairs for name, text in row}
