"""Says what each paragraph of an article is: prose, heading, caption, note or a figure's text."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.abstract import mark_abstract
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.captions import mark_captions, mark_table_footnotes
from litsift.articles.pdf.layout.headings import could_be_heading, mark_headings
from litsift.articles.pdf.layout.notes import mark_front, mark_notes, mark_remaining_notes
from litsift.articles.pdf.layout.passages import (
    BodyStyle,
    Passage,
    body_style,
    is_prose,
    is_right_below,
)
from litsift.articles.pdf.layout.stories import Story

_QUOTES = '“‘"«[…'
_LIST_ITEM = re.compile(r"(?:[•▪●–-] ?|\(?(?:\d\d?|[a-z]|[ivx]{2,4})[.)] )\S+ \S+ ")


def assign_roles(story: Story) -> list[Passage]:
    """The article's paragraphs in reading order. Most steps label only what is still stray."""
    body = body_style(story.boxes)
    title = {id(box) for box in story.title}
    passages = [Passage(box, "title" if id(box) in title else "stray") for box in story.boxes]
    mark_captions(passages, body)
    mark_table_footnotes(passages, body, story.tables)
    mark_notes(passages, body)
    mark_front(passages, body)
    _mark_body(passages, body)
    mark_headings(passages, body)
    _mark_other_prose(passages, body)
    mark_remaining_notes(passages)
    mark_abstract(passages, body)
    return passages


def _mark_body(passages: list[Passage], body: BodyStyle) -> None:
    """Prose of the main size, and scraps in the same type that belong to it."""
    last: Box | None = None
    for passage in passages:
        box = passage.box
        if passage.role != "stray" or not (same_size(body.size, box.size) or body.matches(box)):
            continue
        if could_be_heading(box, body) and not (box.text.endswith(".") and box.font == body.font):
            continue
        if is_prose(box) or (last and box.font == last.font and _belongs_after(box, last)):
            passage.role, last = "body", box


def _belongs_after(box: Box, last: Box) -> bool:
    """A short sentence, a list item, or the rest of a sentence that is mostly numbers."""
    is_finished = cues.ends_sentence(box.text)
    if is_right_below(box, last, 2) and (not box.opens_stack or _LIST_ITEM.match(box.text)):
        return True
    if cues.ends_sentence(last.text):
        return is_finished and box.text[0].isupper() and box.text.count(" ") > 1
    return is_finished or (len(box.lines) > 1 and len(box.text) > 30 * len(box.lines))


def _mark_other_prose(passages: list[Passage], body: BodyStyle) -> None:
    """Prose in another size is a section in small type, a quotation, or a panel."""
    before: Passage | None = None
    section_size = body.size
    last_body = max((i for i, passage in enumerate(passages) if passage.role == "body"), default=0)
    for index, passage in enumerate(passages):
        box = passage.box
        if passage.role == "stray" and before and (is_prose(box) or not box.opens_stack):
            is_close = is_right_below(box, before.box, 3.5)
            in_section = before.role == "body" and same_size(section_size, box.size)
            if (
                (before.role == "heading" and is_close)
                or (in_section and (is_close or is_prose(box)))
                or _is_quotation(box, before, body)
                or (index < last_body and box.page > passages[0].box.page and _is_panel(box, body))
            ):
                passage.role = "body"
        if passage.role == "stray" and box.size > body.size and _is_panel(box, body):
            passage.role = "body"
        if passage.role == "body" and before and before.role == "heading":
            section_size = box.size
        if passage.role in ("heading", "body"):
            before = passage


def _is_panel(box: Box, body: BodyStyle) -> bool:
    """A long paragraph may hold results, so it is read even if its place is in doubt."""
    return (
        len(box.text) > 300
        and box.size > 0.78 * body.size
        and (box.text[0].isalpha() or box.text[0] in _QUOTES)
        and cues.ends_sentence(box.text)
        and cues.plainness(box.text) > 0.8
    )


def _is_quotation(box: Box, before: Passage, body: BodyStyle) -> bool:
    """Slightly smaller type that follows on from the prose; a footnote opens with its mark."""
    return (
        before.role == "body"
        and box.size > 0.78 * body.size
        and box.text[0] not in cues.FOOTNOTE_MARKS
        and is_right_below(box, before.box, 2.2)
        and (
            box.x0 - before.box.x0 > box.size
            or before.box.text.endswith(":")
            or box.text[0] in _QUOTES
            or same_size(before.box.size, box.size)
        )
    )
