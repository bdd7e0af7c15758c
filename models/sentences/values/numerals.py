"""Finds the numbers of a text, each with its sign and the unit printed after it."""

import math
import re
from typing import NamedTuple

from litsift.articles.records import UNKNOWN_GLYPH
from litsift.models.sentences.values.units import Units

_DIGITS = re.compile(
    r"""(?=[.0-9])(?<![^\W_])(?<![0-9][.·])
    (?: (?P<grouped>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])(?:\.[0-9]+)?)
      | (?<![0-9],)[0-9]+,[0-9]+(?![0-9]|[.,][0-9])
      | [0-9]+(?:[.·][0-9]+)?
      | (?<![.)\]%°])\.[0-9]+ )
    (?: \ ?[×x]\ ?10(?P<raised>[⁻⁺]?[⁰¹²³⁴-⁹]{1,3}) | [eE](?P<exponent>[-−+][0-9]{1,3}) )?""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"(?<![0-9,.])(?:0,[0-9]|[0-9]{1,3},[0-9]{1,2}(?![0-9,.]))")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−", "0123456789-+-")
_DASHES = "-‐‑‒–−"
_WORD_BEFORE_SIGN = re.compile(r"\b(?:and|or|to|of|was|were|from|between)$")


class Numeral(NamedTuple):
    """A number printed at `text[start:end]`, sign and unit included."""

    number: float | None  # None when a glyph that may be its sign or a digit is unreadable
    unit: str | None
    start: int
    end: int
    is_decimal: bool
    is_adjective: bool = False  # "a 5-mm gap"
    warning: str | None = None


def find_numerals(text: str, units: Units) -> list[Numeral]:
    """The numbers of `text` in order, without those inside names such as `C4`, `3D` or `IL-6`."""
    numerals: list[Numeral] = []
    for digits in _DIGITS.finditer(text):
        previous_end = numerals[-1].end if numerals else None
        if numeral := _numeral(text, digits, previous_end, units):
            numerals.append(numeral)
    return numerals


def _numeral(
    text: str, digits: re.Match[str], previous_end: int | None, units: Units
) -> Numeral | None:
    start, end = digits.span()
    following = text[end : end + 1]
    is_adjective = following in ("-", "‐", "‑")
    unit = units.at(text, end + (is_adjective or following == " "))
    number, is_decimal, warning = _magnitude(text, digits)
    sign_start = _sign_start(text, start, previous_end)
    if unit is None and not is_decimal and _is_in_name(text, sign_start, start, end):
        return None
    if text[sign_start] in _DASHES:
        number = -number
    end = unit[1] if unit else end
    is_legible = UNKNOWN_GLYPH not in text[max(0, start - 1) : start] + _digit_like(text, digits)
    if not is_legible or not math.isfinite(number):
        printed = text[max(0, start - 1) : end]
        warning = f'"{printed}" could not be read as a number: look at the page.'
        return Numeral(None, unit and unit[0], start, end, is_decimal, warning=warning)
    is_adjective = is_adjective and unit is not None
    return Numeral(number, unit and unit[0], sign_start, end, is_decimal, is_adjective, warning)


def _digit_like(text: str, digits: re.Match[str]) -> str:
    """The character after the number if more digits follow it, as they would a decimal point."""
    end = digits.end()
    return text[end] if text[end + 1 : end + 2].isdigit() else ""


def _magnitude(text: str, digits: re.Match[str]) -> tuple[float, bool, str | None]:
    """The unsigned number, whether it has a fraction, and a warning if its comma is ambiguous."""
    printed = re.split("[ ×xeE]", digits[0], maxsplit=1)[0]
    warning = None
    if digits["grouped"]:
        is_ambiguous = printed.count(",") == 1 and "." not in printed
        if not (
            is_ambiguous
            and _DECIMAL_COMMA.search(text, max(0, digits.start() - 200), digits.end() + 200)
        ):
            printed = printed.replace(",", "")
        if is_ambiguous:
            warning = f'"{digits["grouped"]}" was read as {printed.replace(",", ".")}.'
    printed = printed.replace(",", ".").replace("·", ".")
    exponent = (digits["raised"] or digits["exponent"] or "0").translate(_LOWERED)
    return float(f"{printed}e{exponent}"), "." in printed, warning


def _sign_start(text: str, start: int, previous_end: int | None) -> int:
    """Where the number's sign stands, or `start`. A dash after a number joins a range instead."""
    position = start - 1
    if text[max(0, position - 1) : start] in ("− ", "+ "):
        position -= 1
    if position < 0 or text[position] not in _DASHES + "+":
        return start
    is_spaced = position < start - 1
    if previous_end == position or (is_spaced and previous_end == position - 1):
        return start
    before = text[max(0, position - 10) : position]
    if before.endswith(("+/", "+")):
        return start
    is_hyphen = before[-1:].isalnum() and text[position] != "−"
    return start if is_hyphen and not _WORD_BEFORE_SIGN.search(before) else position


def _is_in_name(text: str, sign_start: int, start: int, end: int) -> bool:
    after = text[end : end + 2]
    if after[:1].isalpha() or (after[:1] in ("-", "‐", "‑") and after[1:].isalpha()):
        return True
    before = text[max(0, start - 2) : start]
    return sign_start == start and before[-1:] in ("-", "‐", "‑") and before[:1].isalpha()
