"""Splits a paragraph into sentences, in one pass over its full stops.

A stop ends a sentence when a space and something that can open one follow, unless it belongs to
an abbreviation, an initial, a list number or a short aside in brackets.
"""

import re
from collections.abc import Sequence

from litsift.articles.records import Citation
from litsift.articles.typography import RAISED_DIGITS
from litsift.articles.word_lists import word_set

_NEVER_FINAL = word_set("abbreviations.txt", "never")
_BEFORE_NUMBER = word_set("abbreviations.txt", "number")
_BEFORE_NAME = word_set("abbreviations.txt", "name") | word_set("abbreviations.txt", "journal")
_LETTERED = "|".join(sorted(word_set("abbreviations.txt", "lettered")))
_OPENERS = word_set("sentence_openers.txt")

_STOP = re.compile(r"[.?!](?![a-z.?!])[\"'”’»)\]]{0,3}")
# Note marks, and citations that were not recognised, trail the stop just as the others do.
_TRAILING_MARK = re.compile(
    rf"[{RAISED_DIGITS}⁽*†‡][{RAISED_DIGITS}⁻⁽⁾,*†‡]{{0,60}}|[\[(]\d[\d,–\- ]{{0,60}}[\])]"
    r"|(?<=[a-z)%][a-z)%]\.|\d[)%]\.)\d{1,3}(?:[,–-]\d{1,3}){0,20}(?= [A-Z][a-z ])"
)
_NEXT_WORD = re.compile(r" [\"'“‘«¿¡]{0,2}(?:[(\[] ?)?([^ ]{1,40})")
_CLOSING_ASIDE = re.compile(r" \([^().]{1,60}(?:\.[^()]{0,40})?(?<!\.)\)(?:[.,;]|$)")
_LABEL = re.compile(r"[A-Z]?[-.]?\d|[A-Z]{2,}[-/]?\d\d|[IVX]+\b|[A-Z]\b(?! [a-z])")
_LETTER_AS_NAME = re.compile(rf"(?:\d|\b(?i:{_LETTERED})s?) $")
_DOTTED_LETTERS = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
# Of an item in a list, or of a figure or table: no sentence by itself.
_NUMBERING = re.compile(
    r"(?i:(?:figure|fig\.?|table|tabela|tabla|figura|scheme|box) [A-Z]?)?"
    r"(?:\d{1,2}(?:\.\d{1,2})*|[ivx]{1,4}|[IVX]{1,4}|[a-h])"
)
_LOWER_CASE_TERM = re.compile(r"[a-z]{1,3}[A-Z]|[α-ω]|p\d\d|(?:[a-z]|[ivx]+)\)")  # mRNA, p53, ii)
_WIDEST_GAP = 2  # between a stop and a mark that trails it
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
        if upcoming < len(marks) and marks[upcoming].start - end <= _WIDEST_GAP:
            end = _past_marks(text, end, marks[upcoming : upcoming + 12])
        if text[end : end + 1] != " " and (trailing := _TRAILING_MARK.match(text, end)):
            end = trailing.end()
        following = _NEXT_WORD.match(text, end)
        if following and _ends_sentence(text, start, at, end, following):
            spans.append((start, end))
            start = end + 1
    if start < len(text):
        spans.append((start, len(text)))
    return spans


def _past_marks(text: str, end: int, marks: Sequence[Citation]) -> int:
    for mark in marks:
        gap = text[end : mark.start] if mark.start - end <= _WIDEST_GAP else None
        if gap not in ("", " ", ",", ", ") or text[mark.start].isalpha():
            break
        if gap == " " and text[mark.end + 1 : mark.end + 2].islower():
            break  # "... was seen. [4] reported": the mark is the next sentence's subject
        end = mark.end
    return end


def _ends_sentence(text: str, start: int, at: int, end: int, following: re.Match[str]) -> bool:
    next_word = following[1]
    if not _can_open(next_word) or _is_in_aside(text, start, end):
        return False
    opens_bracket = text[end + 1] in "(["
    if opens_bracket and _CLOSING_ASIDE.match(text, end):
        return False  # "... was seen. (Table 3)."
    if text[at] != ".":
        return True
    earliest = max(start, at - _LONGEST_WORD)
    word_start = max(earliest, text.rfind(" ", earliest, at) + 1)
    word = text[word_start:at].lstrip("([\"'“‘")
    if at - start <= _LONGEST_WORD and _NUMBERING.fullmatch(text, start, at):
        return False
    # "REV" and "CV" are names, not abbreviations.
    short = word if word.isupper() and word not in ("FIG", "AL", "N") else word.lower()
    if end > at + 1:  # a quotation mark, a bracket or a citation closes the sentence
        if text[at + 1].isdecimal():
            return short not in _BEFORE_NUMBER and short not in _NEVER_FINAL
        return next_word.istitle() or next_word in _OPENERS or short not in _BEFORE_NAME
    if short in _NEVER_FINAL:
        return word == "Ca" and next_word in _OPENERS
    if short in _BEFORE_NUMBER and _LABEL.match(text, following.start(1)):
        return False
    if short in _BEFORE_NAME or _is_initial(word):
        if len(word) == 1 and _LETTER_AS_NAME.search(text, earliest, word_start):
            return next_word[1:2] != "." and not next_word.endswith(",")
        return next_word.rstrip(",") in _OPENERS and not opens_bracket
    return True


def _can_open(word: str) -> bool:
    first = word[0]
    if first.islower():
        return bool(_LOWER_CASE_TERM.match(word))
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
