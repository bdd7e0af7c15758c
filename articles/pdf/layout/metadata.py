"""Reads what an article says about itself from its first page, running heads and cover sheet."""

import re
from collections import defaultdict

from litsift.articles.identifiers import doi_in
from litsift.articles.pdf.geometry import Line
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.authors import find_authors
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.pdf.layout.furniture import Stripped
from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.imprint import Imprint, read_imprint
from litsift.articles.pdf.layout.passages import Passage
from litsift.articles.records import Metadata

_TITLE_MARKS = " *∗⁎†‡☆★✩�"
_SELF_CITATION = re.compile(r"(?i)(?:please |how to |to )?cit(?:e|ation)\b")
_DATED = re.compile(
    r"(?i)(?:©|ª|copyright|published|available online|accepted)\D{0,30}(?:\d\d?\D{1,12})?"
)
_FOLIO = re.compile(r"[A-Za-z]?[1-9]\d{0,4}")


def read_metadata(
    passages: list[Passage], furniture: Stripped, joiner: LineJoiner, *, shares_file: bool
) -> Metadata:
    """What is not printed stays None.

    Args:
        shares_file: Other articles are in the file, so a DOI in the margin may be theirs.
    """
    title = [p.box for p in passages if p.role == "title"]
    start = (title or [p.box for p in passages])[0].page if passages else 0
    margins = _rows([(page, line) for page, line in furniture.heads if start <= page < start + 3])
    notes = _own_notes(passages, start, joiner)
    cover = [line.text for line in furniture.cover]
    about = [*notes, *margins] if shares_file else [*margins, *notes, *cover]
    imprint = read_imprint([*margins, *notes, *cover])
    folio = _folio(furniture.heads, start)
    if (
        shares_file
        or (folio and not imprint.first_page)
        or _is_section_range(imprint.first_page, folio)
    ):
        imprint = imprint._replace(first_page=folio, last_page=None)
    top = title[0].y0 if title else 0
    above_title = [p.box.text for p in passages if p.box.page == start and p.box.y0 < top]
    return Metadata(
        title=_title(title, joiner),
        authors=find_authors(passages),
        year=imprint.year or _year(margins, notes + cover),
        month=imprint.month,
        journal=imprint.journal,
        volume=imprint.volume,
        issue=imprint.issue,
        first_page=imprint.first_page,
        last_page=imprint.last_page,
        doi=next(filter(None, map(doi_in, about)), None) or _doi_in_prose(passages, imprint),
        headings=_rubrics(above_title + margins),
    )


def _title(boxes: list[Box], joiner: LineJoiner) -> str | None:
    """Typesetters leave job codes beside the title, in type too small to see."""
    lines = [
        "".join(span.text for span in line.spans if span.size > 0.2 * line.size).strip()
        for box in boxes
        for line in box.lines
    ]
    return joiner.join("\n".join(lines)).rstrip(_TITLE_MARKS) or None


def _rows(heads: list[tuple[int, Line]]) -> list[str]:
    """A running head is often set in pieces across the page."""
    rows: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for page, line in heads:
        if not cues.STAMP.match(line.text) or "doi" in line.text:
            rows[page, round(line.baseline / 4)].append(line)
    ordered = (sorted(rows[key], key=lambda line: line.x0) for key in sorted(rows))
    return list(dict.fromkeys(" | ".join(line.text for line in row) for row in ordered))


def _own_notes(passages: list[Passage], start: int, joiner: LineJoiner) -> list[str]:
    """Small print on the first page or at the end, unless it is about another article."""
    notes, about_other = [], False
    for index, passage in enumerate(passages):
        box = passage.box
        at_end = index > len(passages) - 15 and passage.role == "note"
        if passage.role not in ("front", "note", "stray") or not (box.page == start or at_end):
            about_other = False
            continue
        text = joiner.join(box.text)
        is_own = _SELF_CITATION.match(text) is not None
        if is_own or not (cues.OTHER_ARTICLE.search(text[:100]) or about_other):
            if box.page == start or is_own or cues.NOTE.match(text):
                notes.append(text)
            about_other = False
        else:
            about_other = not about_other and doi_in(text) is None
    return notes


def _doi_in_prose(passages: list[Passage], imprint: Imprint) -> str | None:
    """Some journals print the article's own volume, pages and DOI at the end of its abstract."""
    opening = [p.box.text for p in passages if p.role in ("abstract", "body")][:8]
    for text in opening if imprint.first_page and imprint.last_page else ():
        _, found, after = text.partition(f"{imprint.first_page}–{imprint.last_page}")
        if found and (doi := doi_in(after[:90].replace("\n", " "))):
            return doi
    return None


def _folio(heads: list[tuple[int, Line]], page: int) -> str | None:
    """The page's printed number, unless it merely counts the file's pages."""
    printed = (part for at, line in heads if at == page for part in line.text.split("|"))
    numbers = [part.strip() for part in printed if _FOLIO.fullmatch(part.strip())]
    numbers = [number for number in numbers if not cues.YEAR.fullmatch(number)] or numbers
    return numbers[0] if numbers and numbers[0] not in ("1", "2", str(page)) else None


def _is_section_range(first_page: str | None, folio: str | None) -> bool:
    """The foot of a short piece may give the pages of its whole department."""
    return bool(folio and first_page and folio[0].isalpha() and folio[0] == first_page[0])


def _year(margins: list[str], notes: list[str]) -> int | None:
    for line in margins:
        if not cues.STAMP.match(line) and (year := cues.YEAR.search(line.partition("10.")[0])):
            return int(year[0])
    dates = (cues.YEAR.match(note, cue.end()) for note in notes for cue in _DATED.finditer(note))
    return max((int(date[0]) for date in dates if date), default=None)


def _rubrics(texts: list[str]) -> tuple[str, ...]:
    parts = (
        part for text in texts if len(text) < 200 for part in (text, *re.split(r"[|/\n]", text))
    )
    found = (cues.bare_heading(part) for part in parts if cues.is_heading(cues.RUBRIC, part))
    rubrics = {rubric.lower(): rubric for rubric in found}
    rubrics.pop("open access", None)
    return tuple(rubrics.values())
