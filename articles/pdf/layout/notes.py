"""Labels and collects what is printed about the article: dates, addresses, licences, links."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.names import names_in
from litsift.articles.pdf.layout.passages import BodyStyle, Passage, is_prose, is_right_below

_VERB = re.compile(r"\b(?:was|were|is|are|ha[sd]|have|[Ww]e)\b")


def mark_notes(passages: list[Passage], body: BodyStyle) -> None:
    """Paragraphs with a stock opening or an address, and the small print that runs on."""
    in_note = False
    label: Box | None = None
    for passage in passages:
        box = passage.box
        if passage.role != "stray":
            continue
        opening = box.text[:120].lstrip(cues.FOOTNOTE_MARKS).replace("\n", " ") or box.text
        is_body = body.matches(box)
        if label and is_right_below(box, label, 2) and len(box.text) < 300:
            passage.role, label = "note", None
            continue
        label = box if cues.is_heading(cues.KEYWORDS, box.text) else None
        in_note = in_note and not box.opens_stack and not is_body
        if is_body and _reads_on(box, opening):
            continue
        if in_note or cues.NOTE.match(opening) or _is_keywords(opening) or is_affiliation(box):
            passage.role = "note"
            in_note = True


def _reads_on(box: Box, opening: str) -> bool:
    """Prose may name a hospital, or open with "This letter refers to", and still be prose."""
    if cues.NOTE.match(opening):
        is_continued = opening[0].islower() and " " in opening[:12]
        return len(box.text) > 250 and (is_continued or bool(cues.OTHER_ARTICLE.search(opening)))
    return not _is_keywords(opening) and _VERB.search(box.text, 0, 300) is not None


def _is_keywords(text: str) -> bool:
    found = cues.KEYWORDS.match(text)
    if not found or not text[0].isupper():
        return cues.is_heading(cues.KEYWORDS, text)
    return not text[found.end() :].startswith((" were", " used", " and", " in", " for", " are"))


def is_affiliation(box: Box) -> bool:
    """Names of institutions, in text that is nearly all capitalised."""
    text = box.text[:300]
    if cues.plainness(text) > 0.92:
        return False
    words = text.split()
    small = sum(word.islower() and len(word) > 3 and word.isalpha() for word in words)
    return small < 0.17 * len(words) and cues.INSTITUTION.search(text) is not None


def mark_front(passages: list[Passage], body: BodyStyle) -> None:
    """What stands before the title, and the names under it."""
    titles = [i for i, passage in enumerate(passages) if passage.role == "title"]
    if not titles:
        return
    for passage in passages[: titles[0]]:
        box = passage.box
        is_long = len(box.text) > (150 if body.matches(box) else 300)
        if passage.role == "stray" and not (is_long and is_prose(box)):
            passage.role = "front"
    title, before_prose = passages[titles[-1]].box, True
    for passage in passages[titles[-1] + 1 : titles[-1] + 60]:
        box = passage.box
        if passage.role != "stray":
            continue
        # A title may stand over several columns, with the byline in a later one.
        if (before_prose or is_right_below(box, title, 5)) and names_in(box):
            passage.role = "front"
        elif len(box.text) > 200 and is_prose(box):
            before_prose = False


def mark_remaining_notes(passages: list[Passage]) -> None:
    """Prose that has found no place, and lines that may cite another article, are not dropped."""
    for passage in passages:
        text = passage.box.text
        if passage.role == "stray" and len(text) > 14:
            cites = (
                cues.OTHER_ARTICLE.search(text, 0, 60) or cues.YEAR.search(text) or "doi" in text
            )
            if is_prose(passage.box) or (cites and cues.plainness(text) > 0.4):
                passage.role = "note"


def build_notes(passages: list[Passage], joiner: LineJoiner) -> list[str]:
    """Footnotes, boxes and the small print around the title, each box as one note."""
    notes: list[str] = []
    is_open = False
    for passage in passages:
        text = passage.box.text
        is_note = passage.role in ("note", "front")
        if is_note and is_open and not passage.box.opens_stack and not cues.NOTE.match(text):
            notes[-1] += "\n" + text
        elif is_note:
            notes.append(text)
        is_open = is_note
    return [joiner.join(note) for note in notes]
