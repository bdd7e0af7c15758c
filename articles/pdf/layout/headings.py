"""Labels section headings."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.pdf.layout.passages import BodyStyle, Passage, is_prose, is_right_below

_WORD = re.compile(r"[^\W\d_]{3}")
_DECIMAL = re.compile(r"\d[.·]\d")


def mark_headings(passages: list[Passage], body: BodyStyle) -> None:
    """A heading stands out, and has prose or another heading under it."""
    below: Passage | None = None
    for passage in reversed(passages):
        box = passage.box
        if passage.role == "stray" and could_be_heading(box, body):
            is_known = cues.is_heading(cues.MAIN_HEADING, box.text) and box.size > 0.85 * body.size
            if is_known or (below and _heads(box, below, body)):
                passage.role = "heading"
        if passage.role in ("heading", "body") or (passage.role == "stray" and is_prose(box)):
            below = passage


def could_be_heading(box: Box, body: BodyStyle) -> bool:
    """Short, and either a usual heading or set apart by its type or number."""
    text = box.text
    if len(text) > 180 or len(box.lines) > 4 or box.size < 0.7 * body.size or text[-1] in ",;":
        return False
    if any(cues.is_heading(c, text) for c in (cues.MAIN_HEADING, cues.BACK_HEADING, cues.ABSTRACT)):
        return not text.endswith(".") or text[0].isupper()
    if text[:6].islower() or not _WORD.search(text) or "=" in text or cues.SALUTATION.match(text):
        return False
    # Headings are not searched for data, so whatever may be a sentence stays prose.
    if len(text) > 80 and (cues.ends_sentence(text) or _DECIMAL.search(text, 8)):
        return False
    return _stands_out(box, body)


def _stands_out(box: Box, body: BodyStyle) -> bool:
    text = box.text
    if text.isupper() and len(text) > 6:
        return box.size > 0.75 * body.size  # small capitals
    spans = [span for line in box.lines for span in line.spans if len(span.text.strip()) > 2]
    if not spans or box.size < 0.85 * body.size:
        return False
    if box.size > 1.08 * body.size or all(
        s.font != body.font or s.bold != body.bold for s in spans
    ):
        return True
    number = cues.SECTION_NUMBER.match(text) if len(box.lines) == 1 else None
    return number is not None and (
        "." in (number[1] or "") or cues.MAIN_HEADING.match(text, number.end()) is not None
    )


def _heads(box: Box, below: Passage, body: BodyStyle) -> bool:
    # A centred heading may start to the right of a short line under it.
    if not is_right_below(below.box, box._replace(x0=box.x0 - 200), 3.5):
        return cues.SECTION_NUMBER.match(box.text) is not None and box.size > 0.95 * body.size
    if below.role == "heading":
        return not cues.ends_sentence(box.text) and not cues.is_heading(
            cues.MAIN_HEADING, below.box.text
        )
    return not below.box.text[:4].islower() or not below.box.text[0].isalpha()
