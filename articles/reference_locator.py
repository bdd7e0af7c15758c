"""Finds where a printed reference says the work stands: volume, issue and pages."""

import re
from typing import NamedTuple

from litsift.articles.numbering import DASHES


class Locator(NamedTuple):
    """The fields that were found, and the span of the entry's text that holds them."""

    start: int
    end: int
    year: str | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None


_ANY_YEAR = r"(?:1[6-9]|20)\d\d"
_YEAR = rf"(?P<year>{_ANY_YEAR})[a-z]?"
_DATE = rf"{_YEAR}(?:,? [A-Z][a-z]{{2,8}}\.?(?:[-–/][A-Z][a-z]{{2}})?(?: \d\d?(?:[-–]\d\d?)?)?)?"
_VOLUME = rf"(?P<volume>[A-Z]?\d{{1,4}}[A-Z]?)(?:[{DASHES}/]\d{{1,4}}(?=[:(]|, \d+[{DASHES}]))?"
_SUPPLEMENT = r"(?:,? ?(?:[Ss]uppl?(?:ement)?|Pt|Spec No)\b\.? ?\w{0,4})?"
_ISSUE = (
    rf"{_SUPPLEMENT}(?:[,.]? ?\((?!{_ANY_YEAR}\) ?\d)(?P<issue>[^()]{{1,24}})\)"
    rf"|, (?:[Nn]o|[Ii]ssue)\.? ?(?P<named_issue>[\w–-]{{1,9}}))?{_SUPPLEMENT}"
)
_SPACED_PAGE = r"\d\d \d{3}(?=[–-]\d\d \d)|(?<=\d[–-])\d\d \d{3}"  # 10 836–10 839
_PAGE = rf"(?:{_SPACED_PAGE}|[A-Za-z]{{0,7}}\d{{1,16}}(?:[a-z]{{2}}\d{{1,4}}|[A-Za-z])?)"
# One of Elsevier's fonts gives "e" for the dash.
_PAGES = (
    rf"(?P<first_page>{_PAGE})(?:(?: ?[{DASHES}]{{1,2}} ?|e)(?P<last_page>{_PAGE}))?"
    r"(?!\w|\.\d{2}|/)"
)
_PAGE_WORD = r"(?:(?:pp?|[Pp]ages?|[Aa]rticle(?: ID| [Nn]o| number)?)\b\.? ?)?"
_ENDS = r"(?= ?[.,;(\[]| ?$| e\d)"
_DAY_AND_YEAR = re.compile(
    rf"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{{0,6}}\.? \d\d?, {_ANY_YEAR}$"
)
_DIGIT = re.compile(r"\d")
# What follows a locator is short; more than this means that the match lies in the title.
_LONGEST_REST = 24

# The ways to print a locator, the least ambiguous first.
_FORMS = tuple(
    re.compile(form)
    for form in (
        # Vancouver and ACS: 2004 Mar;12(3):45-9 and 2004, 12, 45-49
        rf"{_DATE}\)?[.,]? ?[;,:. ] ?{_VOLUME}{_ISSUE}(?: ?[:,;] ?|(?<=\)) ?)"
        rf"{_PAGE_WORD}{_PAGES}",
        # IEEE and ABNT: vol. 12, no. 3, pp. 45-49 and v. 12, n. 3, p. 45-49
        rf"\b(?:[Vv]ol(?:ume)?\b\.?|v\.) ?{_VOLUME}(?:,? ?(?:\(|(?:[Nn]o?|[Ii]ssue)\b\.? ?)"
        rf"(?P<issue>[\w–/-]{{1,9}})\)?)?{_SUPPLEMENT}"
        rf"(?:[,:.] ?{_PAGE_WORD}(?!{_ANY_YEAR}\b(?![-–])){_PAGES})?",
        # Elsevier and Chicago: 12 (2004) 45-49 and 12, no. 3 (2004): 45-49
        rf"\b{_VOLUME}{_ISSUE},? ?\((?:\w+\.? )?{_YEAR}\)[:,]? ?{_PAGE_WORD}{_PAGES}",
        # APA, Harvard and Nature: 12(3), 45-49 and 12: 45-49
        rf"(?<![\w–-])(?!{_ANY_YEAR} ?[:,]){_VOLUME}{_ISSUE} ?[:,] ?"
        rf"{_PAGE_WORD}{_PAGES}(?(last_page)|{_ENDS})",
        # The same, with words after it or an unusual separator: 12(3) 45-49
        rf"(?<![\w–-])(?!{_ANY_YEAR}){_VOLUME}{_ISSUE}(?: ?: ?|[;.]? ){_PAGES}{_ENDS}",
        # Without pages: 2004;12(3)
        rf"{_DATE} ?[;,] ?{_VOLUME}{_ISSUE}{_ENDS}",
        # Without a volume: pp. 45-49 and 2004:45-9
        rf"(?:\bpp?\.? ?|{_DATE} ?[:;,] ?|[,:]? (?=\d+[{DASHES}]\d+$|e\d{{3}})(?!{_ANY_YEAR}))"
        + _PAGES,
        # A volume alone, at the end: 12(3).
        rf"(?<=[a-z.,] )(?!{_ANY_YEAR}){_VOLUME}{_ISSUE}(?: \({_YEAR}\))?[., ]*$",
    )
)


def find_locator(text: str, start: int) -> Locator:
    """The first locator after `start` that has a range of pages or closes the entry."""
    nothing = Locator(len(text), len(text))
    digit = _DIGIT.search(text, start)
    if not digit:
        return nothing
    start = max(start, digit.start() - len("Volume A"))
    doubtful = None
    for form in _FORMS:
        for match in form.finditer(text, start):
            fields = match.groupdict()
            locator = Locator(
                *match.span(),
                fields.get("year"),
                fields.get("volume"),
                fields.get("issue") or fields.get("named_issue"),
                fields.get("first_page"),
                fields.get("last_page"),
            )
            if _DAY_AND_YEAR.search(text, max(0, match.start() - 11), match.end()):
                continue
            if doubtful and not locator.volume:
                return doubtful
            if locator.last_page or len(text) - locator.end <= _LONGEST_REST:
                return locator
            doubtful = doubtful or locator
    return doubtful or nothing
