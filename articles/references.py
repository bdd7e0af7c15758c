"""Parses a printed reference into fields, whatever its style.

The stages: take out identifiers and addresses; read the authors from the front; find the locator
(volume, issue, pages) and the year; divide what lies between into title and journal.
"""

import re
from typing import Any

from litsift.articles.identifiers import find_doi, pmid_in
from litsift.articles.records import Reference
from litsift.articles.reference_authors import read_authors
from litsift.articles.reference_locator import Locator, find_locator
from litsift.articles.reference_title import title_and_journal
from litsift.articles.typography import single_spaced

# No real entry is longer, and the patterns' cost on a hostile one stays bounded.
_LONGEST_ENTRY = 3000
# Every choice begins with a plain letter, which lets the search skip ahead quickly.
_CLUTTER = re.compile(
    r"https?:\S*|www\.\S*|doi\b:?|DOI\b:?|PM(?:C?ID:? ?(?:PMC)?|C)\d+|IS[BS]N:? ?[\dX-]+"
    r"|arXiv: ?[\d.v]+|Epub\b[\w ,/-]{0,24}|Google Scholar|Cross[Rr]ef|PubMed"
    r"|\[(?:PubMed|Cross[Rr]ef|Google|PMC|DOI|Internet|Medline|[Cc]ited|[Aa]cc?ess)[^\]]{0,40}\]"
    r"|Ac(?:cessed|esso em|ceso en)\b[\w ,:/-]{0,24}(?:\. ?\d{4})?|accessed\b[\w ,:/-]{0,24}"
    r"|Retrieved\b[\w ,:/-]{0,24}?(?:from|$)|Available (?:at|from|online)\b:?"
    r"|Dispon[íi](?:vel em|ble en)|this issue,"
)
_STRAY_SPACE = re.compile(r" (?:(?=[.,;:)])|(?<=\( ))")
_LABEL = re.compile(
    r"\[(\d{1,3})\]\.? ?|\(?(\d{1,3})[.)] ?(?=[^\W\d])|(\d{1,3}) (?=[A-Z]\w+,? [A-Z]+\b)"
)
# Chemists list several works under one number, as "a) ...; b) ...". The fields are the first's.
_FIRST_OF_SEVERAL = re.compile(r"\(?a\) (.*?)(?:[;.] \(?b\) |$)")
# Notices of later corrections, whose DOI and volume are another article's.
_NOTICE = re.compile(
    r"\[(?:[Pp]ublished (?:corr|errat)|[Ee]rrat|[Rr]etracted in)[^\]]{0,200}\]"
    r"|Addendum|Errat(?:um|a)|Corrigendum|Retraction|Comment in"
    r"|Correction|Author Correction|Publisher Correction"
)
_PAGE_AT_END = re.compile(r"\d\)?[:,–-] ?[a-zA-Z]?\d+(?: \(\d{4}\))?[.;,]? ?\(?$|/\S+ $")
_YEAR = r"((?:1[6-9]|20)\d\d)([a-z]?)"
_YEAR_AFTER_AUTHORS = re.compile(
    rf"\(?{_YEAR}(?:,? [A-Z][a-z]+\.?(?: \d\d?)?(?=\)))?\)?(?:[.,: ]+|$)"
)
_YEAR_AFTER_INITIALS = re.compile(
    rf" (?:(?<=[A-Z] )|(?<=[A-Z]\. ))\(?{_YEAR}[).]\.? (?=[A-Z].{{30}})"
)
_YEAR_IN_BRACKETS = re.compile(rf"\((?:[^()]{{0,60}}[ ,])?{_YEAR}\)")
_ANY_YEAR = re.compile(rf"(?<![\dA-Za-bd-z/–-]){_YEAR}(?![\w–-])")
_BARE_NUMBER = re.compile(r"\d+(?:[:,(]| \(|$)")
_LOCATOR_YEAR = re.compile(_YEAR)


def parse_reference(text: str, label: str | None = None) -> Reference:
    """The fields of a printed entry. Whatever cannot be found is None.

    A number in front of the entry becomes its label; the rest of `text` is kept as it is.
    """
    return Reference(**printed_fields(text, label))


def printed_fields(text: str, label: str | None) -> dict[str, Any]:
    """As `parse_reference`, for a reader that has fields of its own to add."""
    text, label = split_label(single_spaced(text), label)
    entry, doi = _bare_entry(text)
    authors, start = read_authors(entry)
    dated = _year_after_authors(entry, start)
    if dated:
        start = dated.end()
        locator = find_locator(entry, start)
        # Some journals number their volumes by the year.
        locator = locator._replace(volume=locator.volume or locator.year)
    else:
        locator = find_locator(entry, start)
        dated = _year_elsewhere(entry, locator)
    end = dated.start() if dated and start < dated.start() < locator.start else locator.start
    title, journal = title_and_journal(entry[start:end], is_in_journal=bool(locator.volume))
    dated = dated or _ANY_YEAR.search(text, 0, _LONGEST_ENTRY)  # the day of a visit to a site
    return {
        "text": text,
        "label": label,
        "authors": authors,
        "year": int(dated[1]) if dated else None,
        "year_suffix": dated[2] if dated else "",
        "title": title,
        "journal": journal,
        "volume": locator.volume,
        "issue": locator.issue,
        "first_page": locator.first_page,
        "last_page": locator.last_page,
        "doi": doi,
        "pmid": pmid_in(text),
    }


def split_label(text: str, label: str | None) -> tuple[str, str | None]:
    """Take a number off the front of an entry, unless another is known to be its label."""
    printed = _LABEL.match(text)
    number = printed[printed.lastindex or 0] if printed else None
    if printed and label in (None, number):
        return text[printed.end() :], number
    return text, label


def _bare_entry(text: str) -> tuple[str, str | None]:
    """The entry without identifiers, addresses and the publisher's link words; and its DOI."""
    entry, doi = split_notice(text[:_LONGEST_ENTRY])[0], None
    if first := _FIRST_OF_SEVERAL.match(entry):
        entry = first[1]
    if found := find_doi(entry):
        doi, start, end = found
        entry = f"{entry[:start]} {entry[end:]}"
    entry = _CLUTTER.sub("", entry).replace("  ", " ")
    return _STRAY_SPACE.sub("", entry).replace("()", "").rstrip(" .,;:(<>"), doi


def split_notice(entry: str) -> tuple[str, str]:
    """The entry without the notice of a later correction; and that notice, if there is one."""
    for notice in _NOTICE.finditer(entry):
        start, end = notice.span()
        if notice[0].startswith("["):
            return entry[:start] + entry[end:], notice[0]
        # Earlier than the pages, such a word is the title.
        if _PAGE_AT_END.search(entry, max(0, start - 60), start):
            return entry[:start], entry[start:]
    return entry, ""


def _year_after_authors(entry: str, start: int) -> re.Match[str] | None:
    """As author-and-year styles have it. A year with a number after it opens the locator."""
    year = _YEAR_AFTER_AUTHORS.match(entry, start - entry.endswith("(", 0, start))
    # A name of an odd form may have ended the list of authors early.
    year = year or _YEAR_AFTER_INITIALS.search(entry, start)
    return year if year and not _BARE_NUMBER.match(entry, year.end()) else None


def _year_elsewhere(entry: str, locator: Locator) -> re.Match[str] | None:
    """In the locator, else in brackets, else the last one: titles hold years too."""
    if locator.year:
        return _LOCATOR_YEAR.match(entry, entry.index(locator.year, locator.start))
    return (
        _YEAR_IN_BRACKETS.search(entry, locator.end)
        or _YEAR_IN_BRACKETS.search(entry)
        or _ANY_YEAR.search(entry, locator.end)
        or next(reversed([*_ANY_YEAR.finditer(entry, 0, locator.start)]), None)
    )
