"""Splits a paragraph into sentences, in one pass over its full stops.

A stop ends a sentence when a space and something that can open one follow, unless it belongs to
an abbreviation, an initial, a list number or a short aside in brackets.
"""

import re
from collections.abc import Sequence

from litsift.articles.records import Citation
from litsift.articles.typography import RAISED_DIGITS
from litsift.articles.word_lists import data_lines


def _abbreviations(rule: str) -> frozenset[str]:
    lines = [line.split() for line in data_lines("litsift.articles", "abbreviations.txt")]
    return frozenset(word for first, *words in lines if first == rule for word in words)


_NEVER_FINAL = _abbreviations("never")
_BEFORE_NUMBER = _abbreviations("number")
_BEFORE_NAME = _abbreviations("name")
_OPENERS = frozenset(" ".join(data_lines("litsift.articles", "sentence_openers.txt")).split())

_STOP = re.compile(r"[.?!](?![a-z.?!])[\"'”’»)\]]{0,3}")
# Note marks, and citations that no entry answers, trail the stop just as resolved ones do.
_TRAILING_MARK = re.compile(
    rf"[{RAISED_DIGITS}⁽*†‡][{RAISED_DIGITS}⁻⁽⁾,*†‡]{{0,60}}|\[\d[\d,–\- ]{{0,60}}\]"
)
_NEXT_WORD = re.compile(r" [\"'“‘«(\[¿¡]{0,3}([^ ]{1,40})")
_LABEL = re.compile(r"[A-Z]{0,2}[-.]?\d|[IVX]+\b|[A-Z]\b(?! [a-z])")
_DOTTED_LETTERS = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_LIST_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*|[ivx]{1,4}|[IVX]{1,4}|[a-h]")
_LOWER_CASE_TERM = re.compile(r"[a-z]{1,3}[A-Z]|[α-ω]|p\d\d")  # mRNA, pH, β-actin, p53
_LONGEST_WORD = 24
_LONGEST_ASIDE = 60


def sentence_spans(text: str, marks: Sequence[Citation] = ()) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only the spaces between sentences are left out.

    No mark is cut in two, and one that follows a full stop goes with the sentence before it.
    """
    spans = []
    start = 0
    upcoming = 0  # the first mark that does not end before the stop
    for stop in _STOP.finditer(text):
        at, end = stop.span()
        while upcoming < len(marks) and marks[upcoming].end <= at:
            upcoming += 1
        if at < start or (upcoming < len(marks) and marks[upcoming].start <= at):
            continue
        end = _past_marks(text, end, marks, upcoming)
        following = _NEXT_WORD.match(text, end)
        if following and _ends_sentence(text, start, at, end, following):
            spans.append((start, end))
            start = end + 1
    if start < len(text):
        spans.append((start, len(text)))
    return spans


def _past_marks(text: str, end: int, marks: Sequence[Citation], upcoming: int) -> int:
    for mark in marks[upcoming : upcoming + 12]:
        gap = text[end : mark.start] if mark.start - end <= 2 else None
        if gap not in ("", " ", ",", ", ") or text[mark.start].isalpha():
            break
        if gap == " " and text[mark.end + 1 : mark.end + 2].islower():
            break  # "... was seen. [4] reported": the mark is the next sentence's subject
        end = mark.end
    trailing = _TRAILING_MARK.match(text, end)
    return trailing.end() if trailing else end


def _ends_sentence(text: str, start: int, at: int, end: int, following: re.Match[str]) -> bool:
    next_word = following[1]
    if not _can_open(next_word) or _is_in_aside(text, start, end):
        return False
    if text[at] != ".":
        return True
    earliest = max(start, at - _LONGEST_WORD)
    word_start = max(earliest, text.rfind(" ", earliest, at) + 1)
    word = text[word_start:at].lstrip("([\"'“‘")
    if word_start == start and _LIST_NUMBER.fullmatch(word):
        return False
    lower = word.lower()
    is_closed = end > at + 1  # by a quotation mark, a bracket or a citation
    if lower in _NEVER_FINAL and not is_closed and (word.islower() or not word.isupper()):
        return word == "Ca" and next_word in _OPENERS
    if lower in _BEFORE_NUMBER and not is_closed and _LABEL.match(text, following.start(1)):
        return False
    if lower in _BEFORE_NAME or _is_initial(word):
        if is_closed and lower != "al":
            return next_word[0].isupper()
        return next_word.rstrip(",") in _OPENERS and text[end + 1] not in "(["
    # Figure legends open with "(a)", but "(12)" or "(2004)" there is a stray citation.
    return not (text[end + 1] in "([" and next_word[0].isdigit() and next_word[-1] in ".,;")


def _can_open(word: str) -> bool:
    first = word[0]
    if first.islower():
        return word[1:2] == ")" or bool(_LOWER_CASE_TERM.match(word))
    return first.isalnum() or first in "•*†‡§"


def _is_initial(word: str) -> bool:
    """ "J", "J.-P", "U.S" or "i.v": the stop after it is needed anyway."""
    if len(word) == 1:
        return word.isupper()
    return "." in word and bool(_DOTTED_LETTERS.fullmatch(word))


def _is_in_aside(text: str, start: int, end: int) -> bool:
    """Whether brackets open shortly before `end` and close shortly after it."""
    opening = text.rfind("(", max(start, end - _LONGEST_ASIDE), end)
    if opening < 0 or text.find(")", opening, end) >= 0:
        return False
    closing = text.find(")", end, end + _LONGEST_ASIDE)
    return closing >= 0 and text.find("(", end, closing) < 0
