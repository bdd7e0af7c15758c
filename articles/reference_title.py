"""Divides what stands between a reference's authors and its volume into title and journal."""

import re

from litsift.articles.word_lists import word_set

_QUOTED_TITLE = re.compile(r"[“\"‘'«]{1,2}(.{8,}?)[,.]?[”\"’'»]{1,2}[,.]? (?![a-z]{3})")
_TITLE_END = re.compile(r"[.?!][”\"]? ")
_ONE_WORD_TITLE = re.compile(r"([^\W\d]{7,})\. ")
_IN_A_BOOK = re.compile(r"[.,?] [Ii]n:|\. In [A-Z]")
_JOURNAL_WORDS = word_set("abbreviations.txt", "journal")
_LONGEST_ABBREVIATION = 11
_EDGE = " .,;:("


def title_and_journal(middle: str, is_in_journal: bool) -> tuple[str | None, str | None]:
    middle = middle.strip(_EDGE)
    if quoted := _QUOTED_TITLE.match(middle):
        title, journal = quoted[1], middle[quoted.end() :]
    elif book := _IN_A_BOOK.search(middle):
        title, journal = middle[: book.start()], ""
    elif is_in_journal or middle.rpartition(" ")[2].lower() in _JOURNAL_WORDS:
        cut = _journal_start(middle)
        title, journal = middle[:cut], middle[cut:]
    else:
        title, _, journal = middle.partition(". ")
        if not _looks_like_journal(journal) or ":" in journal:
            journal = ""
    return title.strip(_EDGE) or None, journal.strip(_EDGE) or None


def _journal_start(middle: str) -> int:
    """After the last stop that does not close an abbreviation, as those of "J. Biol. Chem." do."""
    cut = len(middle)
    for start in reversed([0, *(stop.end() for stop in _TITLE_END.finditer(middle))]):
        piece = middle[start:cut]
        if cut < len(middle) and not _is_abbreviated(piece):
            # Physics and chemistry put only a comma or a space between the title and "J. Phys.".
            last = piece.rstrip().rpartition(" ")[2]
            is_journal = last[:1].isupper() and last.lower()[:-1] in _JOURNAL_WORDS
            return cut - len(last) - 1 if is_journal else cut
        cut = start
    if (title := _ONE_WORD_TITLE.match(middle)) and title[1].lower() not in _JOURNAL_WORDS:
        return title.end()
    if _looks_like_journal(middle):
        return 0
    before, comma, _ = middle.rpartition(", ")
    return len(before) + len(comma) if comma else len(middle)


def _is_abbreviated(piece: str) -> bool:
    words = piece.split()
    return (
        piece.endswith(". ")
        and len(words) <= 3
        and len(words[-1]) <= _LONGEST_ABBREVIATION
        and all(word[0].isupper() for word in words)
    )


def _looks_like_journal(text: str) -> bool:
    words = text.split()
    return len(words) <= 10 and sum(word.islower() and len(word) > 3 for word in words) <= 1
