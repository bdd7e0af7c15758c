"""Finds what may be numbered citations in plain text, with one function for each style.

Each passes over what is plainly something else. Which style the article uses, and so which of
these candidates count, is decided in `citations`.
"""

import re
from collections.abc import Callable, Iterator

from litsift.articles.numbering import DASHES
from litsift.articles.typography import RAISED_DIGITS
from litsift.articles.word_lists import word_set

Span = tuple[int, int]
Finder = Callable[[str], Iterator[Span]]


_TAKES_POWER = word_set("not_cited_after.txt", "power")
_TAKES_LABEL = word_set("not_cited_after.txt", "label")
_RESIDUES = word_set("not_cited_after.txt", "residue")
_ELEMENTS = word_set("not_cited_after.txt", "element")

_NUMBER = rf"[\d{RAISED_DIGITS}]{{1,3}}[a-h]?"
_LIST = rf"{_NUMBER}(?:(?: ?[,;⁻{DASHES}]{{1,2}} ?|,? and | ){_NUMBER}){{0,40}}+"
_PAGE = r"(?:[,:] pp?\. ?\d{1,4}(?:[-–]\d{1,4})?)?"
_SQUARE = re.compile(
    rf"\[ ?(?:(?:e\.g\.|see|cf\.|[Rr]efs?\.?),? )?{_LIST}(?:\] ?[,{DASHES}]? ?\[{_LIST}){{0,30}}"
    rf"{_PAGE},? ?\]"
)
_ROUND = re.compile(rf"\( ?{_LIST}(?:\)[,{DASHES}] ?\({_LIST}){{0,30}} ?\)")
_RAISED = re.compile(
    rf"[⁽{RAISED_DIGITS}][{RAISED_DIGITS}]*+"
    rf"(?:(?:⁾? ?[,⁻˒’·{DASHES}]{{1,2}} ?⁽?| )[{RAISED_DIGITS}]++)*+⁾?"
)
_GLUED = re.compile(
    r"[1-9](?:(?<=[a-z)]{2}[.,;]\d)|(?<=[a-z]{4}\d)|(?<=[a-z][.,][”\"]\d))"
    rf"\d{{0,2}}(?:(?:, ?|[{DASHES}]| (?=\d+ [A-Z]))\d{{1,3}}){{0,20}}+(?= |$|[.,;](?!\d))"
)
_NAMED = re.compile(rf"ef(?<=\b[Rr]ef)(?:erence)?s?\.? ?({_LIST})(?!\w|\.\d)")
_WORD_BEFORE = re.compile(r"[^\W\d_]*+")
_ISOTOPE = re.compile(r"\]?m?([A-Z][a-z]?)(?![a-z])")
_INTERVAL_CUE = re.compile(
    r"(?:\b(?:CI|IQR|SD|range[sd]?|interval|scale|median)\b[ :,]*|[=∈±×<>≤≥] ?)$"
)
_QUANTITY = re.compile(r"(?<![\w.–-])(?!(?:19|20)\d\d\b)[−-]?\d+(?:\.\d+)?%? ?$")
_BASE = re.compile(r"(?<![\dA-WYZa-wyz])(?<![A-Za-z]-)(?:10|(?<![.,])2)$")
_DIGITS = re.compile(r"\d+")
_CONTEXT = 24


def square_marks(text: str) -> Iterator[Span]:
    """ "[3]", "[1, 4–6]", "[2]–[5]"; not an interval, an index or a label such as "[3]H"."""
    matches = list(_SQUARE.finditer(text))
    items = _list_items(text, matches)
    for match in matches:
        start, end = match.span()
        before = text[max(0, start - _CONTEXT) : start]
        if start in items or _is_interval(before, match[0]) or _is_variable(before):
            continue
        if text[end : end + 1].islower() and not before.endswith(" "):
            continue  # "calix[4]arene"
        yield start, end


def round_marks(text: str) -> Iterator[Span]:
    """ "(3)", "(1, 4–6)"; not an equation's number, an item of a list, or "12 (4)"."""
    matches = list(_ROUND.finditer(text))
    items = _list_items(text, matches)
    for match in matches:
        start, end = match.span()
        before = text[max(0, start - _CONTEXT) : start]
        if start in items or not before or _is_interval(before, match[0]):
            continue
        if _QUANTITY.search(before) or _is_variable(before):
            continue
        if _last_word(before.rstrip(" .")).lower() not in _TAKES_LABEL:
            yield start, end


def raised_marks(text: str) -> Iterator[Span]:
    """ "¹²", "¹,⁴⁻⁶"; not an exponent, an isotope, a charge or a page, as in "³⁽p¹⁷⁾"."""
    for match in _RAISED.finditer(text):
        start, end = match.span()
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + 6]
        if not before or before.endswith(("⁻", "⁺", "⁽p", "⁽pp")) or after[:1] in ("⁺", "⁻", "+"):
            continue
        if not _is_exponent(before, match[0]) and not _is_prefix(before, after):
            is_bracketed = before.endswith("[") and after.startswith("]")
            yield (start - 1, end + 1) if is_bracketed else (start, end)


def glued_marks(text: str) -> Iterator[Span]:
    """ "as was shown.12 The": superscripts that were flattened, as by OCR."""
    for match in _GLUED.finditer(text):
        word = _last_word(text[max(0, match.start() - _CONTEXT) : match.start()].rstrip("."))
        if word.lower() not in _TAKES_LABEL:
            yield match.span()


def named_marks(text: str) -> Iterator[Span]:
    """ "ref. 12", which journals of any numbered style write where a mark would be misread."""
    return (match.span(1) for match in _NAMED.finditer(text))


def _last_word(text: str) -> str:
    word = _WORD_BEFORE.match(text[::-1])
    return word[0][::-1] if word else ""


def _is_interval(before: str, mark: str) -> bool:
    return bool(_INTERVAL_CUE.search(before)) and len(_DIGITS.findall(mark)) == 2


def _is_variable(before: str) -> bool:
    """A lone letter with the bracket set close: "x[1]", "t(24)", "F(1, 30)", "χ²(2)"."""
    return len(_last_word(before.removesuffix("²").removesuffix("2"))) == 1


def _list_items(text: str, matches: list[re.Match[str]]) -> set[int]:
    """Starts of "(1) ..., (2) ... and (3) ...": counted from 1, each in front of its item."""
    items: set[int] = set()
    run: list[int] = []
    for match in matches:
        start, end = match.span()
        if not text.startswith(" ", end) or text.startswith((" and ", " or "), end):
            continue
        follows_break = text.endswith((": ", "; ", ", ", ". ", " and ", " or "), 0, start)
        if match[0][1:-1] == "1":
            # "Roe [1] and [2] agree" cites; a list is led in by a break, or has round brackets.
            run = [start] if follows_break or not start or match[0] == "(1)" else []
            if text.endswith(": ", 0, start):
                items.add(start)
        elif run and follows_break and match[0][1:-1] == str(len(run) + 1):
            run.append(start)
            items.update(run[-2:])
    return items


def _is_exponent(before: str, mark: str) -> bool:
    if before[-1].isdecimal():
        # Any power of ten or two, and small powers of other numbers. "In 2004²" and "IL-6³" cite.
        is_power = _BASE.search(before) or (len(mark) == 1 and _QUANTITY.search(before))
        return mark.isdigit() and bool(is_power)
    if before[-1] == "." and before[-2:-1] in RAISED_DIGITS:
        return True  # the decimals of an exponent
    word = _last_word(before.removesuffix(" "))
    if mark not in ("²", "³", "⁴"):
        is_mass_number = word in _ELEMENTS and len(mark) > 1 and mark[0] not in "¹²³⁴"
        is_variable = len(word) == 1 and word.islower() and word not in _TAKES_POWER
        return mark.isdigit() and (is_mass_number or is_variable or word in _RESIDUES)
    if before[-1] == ")":
        return mark == "²" and any(sign in before.rpartition("(")[2] for sign in "+−/×")
    return len(word) == 1 or word in _TAKES_POWER or (len(word) == 2 and not word.isascii())


def _is_prefix(before: str, after: str) -> bool:
    """A mark that leans on the word after it: "¹⁸F", "[³H]", or a note's own number."""
    isotope = _ISOTOPE.match(after)
    if isotope and isotope[1] in _ELEMENTS and before[-1] not in ".,":
        return True
    return after[:1].isalpha() and before[-1] in " ([-/"
