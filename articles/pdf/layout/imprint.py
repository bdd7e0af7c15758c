"""Reads the journal, date, volume and pages from lines such as "J Exp 2010;28(3):123-9"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.pdf.layout import cues

_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)(?!\d)"
_VOLUME = r"(?<![\d./–-])(?P<volume>\d{1,4})(?: ?\((?P<issue>[\w –-]{1,10})\))?"
_PAGES = r"(?P<first>[A-Za-z]{0,2}\d{1,8})(?: ?[–−e-] ?(?P<last>[A-Za-z]?\d{1,6}))?(?![\d/]|\.\d)"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = r"(?i:(?P<month>" + "|".join(_MONTHS) + r")[a-z]{0,6}\.?)"
_LOCATORS = [
    re.compile(pattern)
    for pattern in (
        rf"{_VOLUME} \({_YEAR}\),? {_PAGES}",  # 59 (2001) 311–318
        rf"\(?{_YEAR}\)?(?: \w{{3}})?[;,.]? ?{_VOLUME}(?::\d{{1,2}}(?=:))? ?[:,] ?{_PAGES}",
        rf"{_VOLUME} ?[:,] ?{_PAGES}[,.]? \(?(?:{_MONTH} (?:\d\d?, )?)?{_YEAR}",  # 27, 40–43, 2017
        rf"(?<=[a-z|] ){_VOLUME}: ?{_PAGES}(?= ?\|| ?\. ?doi)",  # | 7:45231 |
    )
]
_NAMED_VOLUME = re.compile(r"\b(?:vol(?:ume|umen)?\.?|v\.) ?(\d{1,4})\b", re.IGNORECASE)
_NAMED_ISSUE = re.compile(r"\b(?:no\.?|number|issue|n\.) ?(\d{1,3})\b", re.IGNORECASE)
_NAMED_PAGES = re.compile(rf"\b(?:pp?\. ?|[Pp]ages |Article (?:ID )?){_PAGES}")
_DATE = re.compile(rf"\b{_MONTH},? (?:\d\d?, )?{_YEAR}")
_NOT_THE_NAME = re.compile(
    r"\S*(?:www\.|https?:|\.com\b|\.org\b)\S*|\b(?i:doi)\b.{0,80}|^.{0,300}?(?:et al\.?,?| / )"
    rf"|\b{_MONTH},? \d[^|]{{0,80}}|\d\S*|\(Reprinted\)|\bxx+\b"
    r"|\b(?i:no|number|issue|pp?|article|printed in .*)\b\.?"
)
_SEPARATOR = re.compile(r"[|•·/]|(?<=[a-z]{7})\. (?=[A-Z][a-z]+\.? [A-Z])")
_ACCESSED = re.compile(r"(?i)accessed|download")
_DIGIT = re.compile(r"\d")


class Imprint(NamedTuple):
    journal: str | None = None
    year: int | None = None
    month: int | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None


def read_imprint(lines: list[str]) -> Imprint:
    """Each field from the first line that has it; lines with a volume and pages come first."""
    lines = [line[:400] for line in lines if not _ACCESSED.match(line)]
    found = [Imprint(), *_located(lines), *_named(lines), Imprint(_journal_by_itself(lines))]
    imprint = Imprint._make(next(filter(None, field), None) for field in zip(*found, strict=True))
    first, last = imprint.first_page or "", imprint.last_page
    if last and last.isdecimal() and len(last) < len(first):
        return imprint._replace(last_page=first[: -len(last)] + last)
    return imprint


def _located(lines: list[str]) -> Iterator[Imprint]:
    for line in filter(_DIGIT.search, lines):
        if found := next(filter(None, (pattern.search(line) for pattern in _LOCATORS)), None):
            fields = found.groupdict()
            pages = _NAMED_PAGES.search(line, found.end()) or found
            yield Imprint(
                _journal(line[: found.start()]),
                int(year) if (year := fields.get("year")) else None,
                _month(fields.get("month")),
                found["volume"],
                found["issue"],
                pages["first"],
                pages["last"],
            )
            return


def _named(lines: list[str]) -> Iterator[Imprint]:
    for above, line in pairwise(["", *lines]):
        if volume := _NAMED_VOLUME.search(line):
            issue, pages = _NAMED_ISSUE.search(line), _NAMED_PAGES.search(line)
            date, year = _DATE.search(line), cues.YEAR.search(line.replace(volume[0], ""))
            journal = _journal(line[: volume.start()]) or _journal(line[volume.end() :])
            yield Imprint(
                journal or (_journal(above) if not _DIGIT.search(above) else None),
                int(date["year"]) if date else int(year[0]) if year else None,
                _month(date["month"]) if date else None,
                volume[1],
                issue[1] if issue else None,
                pages["first"] if pages else None,
                pages["last"] if pages else None,
            )


def _month(name: str | None) -> int | None:
    return _MONTHS.index(name.lower()) + 1 if name and name.lower() in _MONTHS else None


def _journal(text: str) -> str | None:
    """The last name in the text, which stands nearest before the volume."""
    for part in reversed(_SEPARATOR.split(_NOT_THE_NAME.sub("|", text))):
        name = " ".join(part.split()).strip(" ,;:()—–-")
        is_name = name[:1].isupper() and 2 < len(name) < 70 and not cues.NOTE.match(name)
        if is_name and not cues.is_heading(cues.RUBRIC, name):
            return name.removesuffix(".") if name.count(".") == 1 else name
    return None


def _journal_by_itself(lines: list[str]) -> str | None:
    """A running head or banner that gives the journal's name without a volume."""
    parts = (part for line in lines[:16] if len(line) < 160 for part in line.split("|"))
    names = (_journal(part) for part in parts if cues.JOURNAL.search(part.strip()))
    return next((name for name in names if name and cues.JOURNAL.search(name)), None)
