"""Parses a printed reference into fields, whatever its style.

The stages: take out identifiers and addresses; read the authors from the front; find the locator
(volume, issue, pages) and the year; divide what lies between into title and journal.
"""

import re

from litsift.articles.identifiers import find_doi, pmid_in
from litsift.articles.records import Reference
from litsift.articles.reference_authors import read_authors
from litsift.articles.reference_locator import Locator, find_locator
from litsift.articles.word_sets import word_set

# No real entry is longer, and the patterns' cost on a hostile one stays bounded.
_LONGEST_ENTRY = 3000
# Every choice begins with a plain letter, which lets the search skip ahead quickly.
_CLUTTER = re.compile(
    r"https?:\S*|www\.\S*|doi\b:?|DOI\b:?|PM(?:C?ID:? ?(?:PMC)?|C)\d+|IS[BS]N:? ?[\dX-]+"
    r"|arXiv: ?[\d.v]+|Epub\b[\w ,/-]{0,24}|Google Scholar|Cross[Rr]ef|PubMed"
    r"|\[(?:PubMed|Cross[Rr]ef|Google|PMC|DOI|Internet|Medline|[Cc]ited|[Aa]cc?ess)[^\]]{0,40}\]"
    r"|Ac(?:cessed|esso em|ceso en)\b[\w ,:/-]{0,24}(?:\. ?\d{4})?|accessed\b[\w ,:/-]{0,24}"
    r"|Retrieved\b[\w ,:/-]{0,24}?(?:from|$)|Available (?:at|from|online)\b:?"
    r"|Dispon[íi](?:vel em|ble en)"
)
_STRAY_SPACE = re.compile(r" (?:(?=[.,;:)])|(?<=\( ))")
_LABEL = re.compile(
    r"\[(\d{1,3})\]\.? ?|\(?(\d{1,3})[.)] ?(?=[^\W\d])|(\d{1,3}) (?=[A-Z]\w+,? [A-Z]+\b)"
)
# Chemists list several works under one number, as "a) ...; b) ...". The fields are the first's.
_FIRST_OF_SEVERAL = re.compile(r"\(?a\) (.*?)(?:[;.] \(?b\) |$)")
_YEAR = r"((?:1[6-9]|20)\d\d)([a-z]?)"
_YEAR_AFTER_AUTHORS = re.compile(
    rf"\(?{_YEAR}(?:,? [A-Z][a-z]+\.?(?: \d\d?)?(?=\)))?\)?(?:[.,: ]+|$)"
)
_YEAR_AFTER_INITIALS = re.compile(
    rf" (?:(?<=[A-Z] )|(?<=[A-Z]\. ))\(?{_YEAR}[).]\.? (?=[A-Z].{{30}})"
)
_YEAR_IN_BRACKETS = re.compile(rf"\((?:[^()]{{0,60}}[ ,])?{_YEAR}\)")
_ANY_YEAR = re.compile(rf"(?<![\dA-Za-bd-z/–-]){_YEAR}(?![\w–-])")
_LOCATOR_YEAR = re.compile(_YEAR)
_QUOTED_TITLE = re.compile(r"[“\"‘'«]{1,2}(.{8,}?)[,.]?[”\"’'»]{1,2}[,.]? (?![a-z]{3})")
_TITLE_END = re.compile(r"[.?!][”\"]? ")
_IN_A_BOOK = re.compile(r"[.,?] [Ii]n:|\. In [A-Z]")
_JOURNAL_WORDS = word_set("abbreviations.txt", "journal")
_LONGEST_ABBREVIATION = 11
_EDGE = " .,;:("


def parse_reference(text: str, label: str | None = None) -> Reference:
    """The fields of a printed entry. Whatever cannot be found is None.

    A number in front of the entry becomes its label; the rest of `text` is kept as it is.
    """
    text = " ".join(text.split())
    if (printed := _LABEL.match(text)) and label in (
        None,
        number := printed[printed.lastindex or 0],
    ):
        label, text = number, text[printed.end() :]
    entry, doi = _bare_entry(text)
    authors, start = read_authors(entry)
    dated = _YEAR_AFTER_AUTHORS.match(entry, start - entry.endswith("(", 0, start))
    # A name of an odd form may have ended the list of authors early.
    dated = dated or _YEAR_AFTER_INITIALS.search(entry, start)
    if dated and not entry[dated.end() : dated.end() + 1].isdecimal():
        start = dated.end()
        locator = find_locator(entry, start)
        # Some journals number their volumes by the year.
        locator = locator._replace(volume=locator.volume or locator.year)
        end = locator.start
    else:
        locator = find_locator(entry, start)
        dated = _find_year(entry, locator)
        end = (
            min(locator.start, dated.start()) if dated and dated.start() > start else locator.start
        )
        dated = dated or _ANY_YEAR.search(text, 0, _LONGEST_ENTRY)  # the day of a visit to a site
    title, journal = _title_and_journal(entry[start:end], is_in_journal=bool(locator.volume))
    return Reference(
        text=text,
        label=label,
        authors=authors,
        year=int(dated[1]) if dated else None,
        year_suffix=dated[2] if dated else "",
        title=title,
        journal=journal,
        volume=locator.volume,
        issue=locator.issue,
        first_page=locator.first_page,
        last_page=locator.last_page,
        doi=doi,
        pmid=pmid_in(text),
    )


def _bare_entry(text: str) -> tuple[str, str | None]:
    """The entry without identifiers, addresses and the publisher's link words; and its DOI."""
    entry, doi = text[:_LONGEST_ENTRY], None
    if first := _FIRST_OF_SEVERAL.match(entry):
        entry = first[1]
    if found := find_doi(entry):
        doi, start, end = found
        entry = f"{entry[:start]} {entry[end:]}"
    return _STRAY_SPACE.sub("", _CLUTTER.sub("", entry)).replace("()", "").rstrip(" .,;:(<>"), doi


def _find_year(entry: str, locator: Locator) -> re.Match[str] | None:
    """In the locator, else in brackets, else the last one: titles hold years too."""
    if locator.year:
        return _LOCATOR_YEAR.match(entry, entry.index(locator.year, locator.start))
    return (
        _YEAR_IN_BRACKETS.search(entry, locator.end)
        or _YEAR_IN_BRACKETS.search(entry)
        or _ANY_YEAR.search(entry, locator.end)
        or next(reversed([*_ANY_YEAR.finditer(entry, 0, locator.start)]), None)
    )


def _title_and_journal(middle: str, is_in_journal: bool) -> tuple[str | None, str | None]:
    middle = middle.strip(_EDGE)
    if quoted := _QUOTED_TITLE.match(middle):
        title, journal = quoted[1], middle[quoted.end() :]
    elif book := _IN_A_BOOK.search(middle):
        title, journal = middle[: book.start()], ""
    elif is_in_journal:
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
    first_word, stop, _ = middle.partition(". ")
    if (
        stop
        and first_word.isalpha()
        and len(first_word) > 6
        and first_word.lower() not in _JOURNAL_WORDS
    ):
        return len(first_word) + len(stop)  # a title of one word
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
