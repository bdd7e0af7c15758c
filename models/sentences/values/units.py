"""Recognises a unit of measurement and gives it one spelling."""

import re
from collections.abc import Iterable
from functools import cache

from litsift.articles.word_lists import data_lines

_SHORTEST_WORD = 4  # shorter spellings are symbols, where case matters: mm and mM, ms and Ms
_PIECE = r"(?:[^\W\d_²³¹⁰-⁹]|[°˚◦℃%])[^\W\d_²³¹⁰-⁹]{0,15}"
_FIRST_PIECE = re.compile(_PIECE)
_POWER = re.compile(r"[²³]|[23](?![\d.,]?\d)")
_DIVISOR = re.compile(rf" ?/ ?({_PIECE})([²³23]?)| per ({_PIECE})|[ ·]({_PIECE})[⁻−]([¹²³123])")
_INVERSE = re.compile(r"[⁻\ufffd]([¹²³])")
_RAISED_POWERS = {"2": "²", "3": "³", "²": "²", "³": "³"}
_LENGTHS = frozenset({"nm", "µm", "mm", "cm", "m", "km"})


class Units:
    """The common units, and any others that a topic names."""

    def __init__(self, others: tuple[str, ...] = ()) -> None:
        self._names = dict(_common_spellings())
        self._phrases = _phrases(self._names)
        self._names |= {_key(unit): unit for unit in others if self.normalised(unit) is None}
        self._phrases = _phrases(self._names)

    def at(self, text: str, start: int) -> tuple[str, int] | None:
        """The unit that begins at `text[start]`, and where it ends."""
        found = self._simple_at(text, start)
        if found is None or text.startswith((" of freedom", "-of-freedom"), found[1]):
            return None
        name, end = found
        if name in _LENGTHS and (power := _POWER.match(text, end)):
            name, end = name + _RAISED_POWERS[power[0]], power.end()
        if inverse := _INVERSE.match(text, end):
            return f"1/{name}{_RAISED_POWERS.get(inverse[1], '')}", inverse.end()
        while divisor := _DIVISOR.match(text, end):
            below = self._name(divisor[1] or divisor[3] or divisor[4])
            if below is None:
                break
            name += f"/{below}{_RAISED_POWERS.get(divisor[2] or divisor[5], '')}"
            end = divisor.end()
        return name, end

    def normalised(self, spelling: str) -> str | None:
        """The name of a unit that is the whole of `spelling`."""
        found = self.at(spelling, 0)
        return found[0] if found and found[1] == len(spelling) else None

    def spellings(self, unit: str) -> list[str]:
        """Strings of which one, in some letter case, begins every mention of `unit`."""
        first = unit.removeprefix("1/").partition("/")[0]
        names = {unit, first, first.rstrip("²³")}
        return sorted(spelling for spelling, name in self._names.items() if name in names)

    def _simple_at(self, text: str, start: int) -> tuple[str, int] | None:
        piece = _FIRST_PIECE.match(text, start)
        if piece is None:
            return None
        for phrase in self._phrases.get(piece[0].lower(), ()):
            end = start + len(phrase)
            if _key(text[start:end]) == phrase and not text[end : end + 1].isalpha():
                return self._names[phrase], end
        if name := self._name(piece[0]):
            return name, piece.end()
        if piece[0][0] in "°º˚%":  # a sign needs no space after it: "2°and"
            return self._names[piece[0][0]], start + 1
        return None

    def _name(self, spelling: str) -> str | None:
        key = _key(spelling)
        if key not in self._names and len(key) > _SHORTEST_WORD:
            key = key.removesuffix("s")
        return self._names.get(key)


def _key(spelling: str) -> str:
    return spelling.lower() if len(spelling) >= _SHORTEST_WORD else spelling


def _phrases(spellings: Iterable[str]) -> dict[str, list[str]]:
    """The spellings of several pieces, such as "mm Hg", longest first, by their first piece."""
    phrases: dict[str, list[str]] = {}
    for spelling in sorted(spellings, key=len, reverse=True):
        first = _FIRST_PIECE.match(spelling)
        if first and first[0] != spelling:
            phrases.setdefault(first[0].lower(), []).append(spelling)
    return phrases


@cache
def _common_spellings() -> dict[str, str]:
    names = {}
    for line in data_lines(__package__, "units.txt"):
        name, _, others = line.partition(":")
        for spelling in filter(None, map(str.strip, [name, *others.split(",")])):
            names[_key(spelling)] = name
    return names
