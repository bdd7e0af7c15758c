"""Says what each paragraph of an article is: prose, heading, caption, note or a figure's text."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, prose_sizes, same_size
from litsift.articles.pdf.layout.names import names_in
from litsift.articles.pdf.layout.stories import Story
from litsift.articles.pdf.tables import PdfTable

Role = Literal["title", "front", "heading", "abstract", "body", "caption", "note", "stray"]

_WORD = re.compile(r"[^\W\d_]{3}")
_QUOTES = '“‘"«[…'
_DECIMAL = re.compile(r"\d[.·]\d")
_VERB = re.compile(r"\b(?:was|were|is|are|ha[sd]|have|[Ww]e)\b")
_FOOTNOTE_MARKS = "*∗⁎†‡§¶#✉☯¤⇑☆★⁰¹²³⁴⁵⁶⁷⁸⁹ "


@dataclass(slots=True)
class Passage:
    """A paragraph, and the role that the stages so far have given it."""

    box: Box
    role: Role = "stray"


@dataclass(frozen=True)
class BodyStyle:
    size: float
    font: str
    bold: bool
    other_sizes: tuple[float, ...]  # some journals set the methods in smaller type

    def has_size(self, size: float) -> bool:
        return same_size(self.size, size) or any(same_size(own, size) for own in self.other_sizes)

    def matches(self, box: Box) -> bool:
        return box.font == self.font and self.has_size(box.size)


def body_style(story: Story) -> BodyStyle:
    """The type that the article's prose is set in."""
    size, *others = prose_sizes(story.boxes)
    fonts: Counter[tuple[str, bool]] = Counter()
    for box in story.boxes:
        if same_size(size, box.size):
            fonts[box.font, box.bold] += len(box.text)
    return BodyStyle(size, *max(fonts, key=fonts.__getitem__, default=("", False)), tuple(others))


def assign_roles(story: Story, body: BodyStyle) -> list[Passage]:
    """The article's paragraphs in reading order. Each step labels only what is still stray."""
    title = {id(box) for box in story.title}
    passages = [Passage(box, "title" if id(box) in title else "stray") for box in story.boxes]
    _mark_captions(passages, body)
    _mark_table_footnotes(passages, body, story.tables)
    _mark_notes(passages, body)
    _mark_front(passages)
    _mark_body(passages, body)
    _mark_headings(passages, body)
    _mark_other_prose(passages, body)
    return passages


def is_prose(box: Box) -> bool:
    """Running text, as against labels, cells, formulas and lists of names."""
    text = box.text
    if len(text) < 16 * len(box.lines) or text.count(" ") < 4:
        return False
    plainness = cues.plainness(text[:400])
    if cues.ends_sentence(text):
        return plainness > 0.5
    return len(text) > 38 and plainness > (0.6 if len(box.lines) > 1 else 0.75)


def _is_right_below(box: Box, above: Box, lines: float) -> bool:
    beside = box.x0 > above.x1 or box.x1 < above.x0
    return box.page == above.page and not beside and -2 < box.y0 - above.y1 < lines * box.size


def _mark_captions(passages: list[Passage], body: BodyStyle) -> None:
    caption: Box | None = None
    unfinished = False
    for passage in passages:
        box = passage.box
        if passage.role != "stray":
            continue
        if cues.CAPTION.match(box.text) and not _is_mention(passage, body, unfinished):
            passage.role, caption = "caption", box
        elif caption and _continues_caption(passage, caption, body):
            passage.role, caption = "caption", box
        else:
            caption = None
            if body.matches(box) and len(box.lines) > 1:
                unfinished = not cues.ends_sentence(box.text)


def _is_mention(passage: Passage, body: BodyStyle, after_unfinished: bool) -> bool:
    """Prose may turn a column just before "Table 2. The ...": it is set like all other prose."""
    first = passage.box.lines[0].spans[0]
    is_plain = first.font == body.font and body.matches(passage.box)
    return is_plain and (
        not passage.box.opens_stack or (after_unfinished and len(passage.box.lines) > 3)
    )


def _continues_caption(passage: Passage, caption: Box, body: BodyStyle) -> bool:
    box = passage.box
    is_label_only = len(caption.text) < 14 and cues.CAPTION.match(caption.text) is not None
    if is_label_only and _is_right_below(box, caption, 2):
        return True
    if not box.opens_stack:
        return not (body.matches(box) and not body.matches(caption) and len(box.lines) > 3)
    if body.matches(box) or not 0.8 * caption.size < box.size < 1.05 * caption.size:
        return False
    in_next_column = box.page == caption.page and abs(box.y0 - caption.y0) < 3 * box.size
    return (_is_right_below(box, caption, 1.2) or in_next_column) and is_prose(box)


def _mark_table_footnotes(passages: list[Passage], body: BodyStyle, tables: list[PdfTable]) -> None:
    on_page: defaultdict[int, list[Passage]] = defaultdict(list)
    for passage in passages if tables else ():
        on_page[passage.box.page].append(passage)
    for table in tables:
        bottom = table.y1
        below = [
            p
            for p in on_page[table.page]
            if p.box.y1 > bottom and p.role == "stray"
            if p.box.x0 < table.x1 and p.box.x1 > table.x0
        ]
        for passage in sorted(below, key=lambda p: p.box.y0):
            box = passage.box
            is_small = box.size < 0.96 * body.size or box.text[0] in _FOOTNOTE_MARKS
            if not is_small or box.y0 - bottom > (2.5 if bottom == table.y1 else 1.3) * box.size:
                break
            passage.role, bottom = "caption", box.y1


def _mark_notes(passages: list[Passage], body: BodyStyle) -> None:
    in_note = False
    label: Box | None = None
    for passage in passages:
        box = passage.box
        if passage.role != "stray":
            continue
        opening = box.text[:120].lstrip(_FOOTNOTE_MARKS).replace("\n", " ") or box.text
        is_body = body.matches(box)
        if label and _is_right_below(box, label, 2) and len(box.text) < 300:
            passage.role, label = "note", None
            continue
        label = box if cues.is_heading(cues.KEYWORDS, box.text) else None
        in_note = in_note and not box.opens_stack and not is_body
        if is_body and _reads_on(box, opening):
            continue
        if in_note or cues.NOTE.match(opening) or _is_keywords(opening) or _is_affiliation(box):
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


def _is_affiliation(box: Box) -> bool:
    """Names of institutions, in text that is nearly all capitalised."""
    text = box.text[:300]
    if cues.plainness(text) > 0.92:
        return False
    words = text.split()
    small = sum(word.islower() and len(word) > 3 and word.isalpha() for word in words)
    return small < 0.17 * len(words) and cues.INSTITUTION.search(text) is not None


def _mark_front(passages: list[Passage]) -> None:
    """What stands before the title, and the names under it."""
    titles = [i for i, passage in enumerate(passages) if passage.role == "title"]
    if not titles:
        return
    for passage in passages[: titles[0]]:
        if passage.role == "stray" and not (len(passage.box.text) > 300 and is_prose(passage.box)):
            passage.role = "front"
    for passage in passages[titles[-1] + 1 : titles[-1] + 30]:
        box = passage.box
        if passage.role == "stray" and names_in(box):
            passage.role = "front"
        elif passage.role == "stray" and len(box.text) > 200 and is_prose(box):
            break
    # A display title may stand over several columns, with the byline in a later one.
    title = passages[titles[-1]].box
    for passage in passages[titles[-1] + 1 : titles[-1] + 60]:
        box = passage.box
        if passage.role == "stray" and _is_right_below(box, title, 5) and names_in(box):
            passage.role = "front"


def _mark_body(passages: list[Passage], body: BodyStyle) -> None:
    last: Box | None = None
    for passage in passages:
        box = passage.box
        if passage.role != "stray" or not (same_size(body.size, box.size) or body.matches(box)):
            continue
        if _could_be_heading(box, body) and not (box.text.endswith(".") and box.font == body.font):
            continue
        runs_on = last is not None and box.font == last.font and not cues.ends_sentence(last.text)
        if is_prose(box) or (
            last is not None
            and box.font == last.font
            and (
                (not box.opens_stack and _is_right_below(box, last, 2))
                or (runs_on and cues.ends_sentence(box.text))
            )
        ):
            passage.role, last = "body", box


def _could_be_heading(box: Box, body: BodyStyle) -> bool:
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
    if box.size > 1.08 * body.size or all(s.font != body.font or s.bold != body.bold for s in spans):
        return True
    number = cues.SECTION_NUMBER.match(text) if len(box.lines) == 1 else None
    return number is not None and (
        "." in (number[1] or "") or cues.MAIN_HEADING.match(text, number.end()) is not None
    )


def _mark_headings(passages: list[Passage], body: BodyStyle) -> None:
    """A heading stands out, and has prose or another heading under it."""
    below: Passage | None = None
    for passage in reversed(passages):
        box = passage.box
        if passage.role == "stray" and _could_be_heading(box, body):
            is_known = cues.is_heading(cues.MAIN_HEADING, box.text) and box.size > 0.85 * body.size
            if is_known or (below and _heads(box, below, body)):
                passage.role = "heading"
        if passage.role in ("heading", "body") or (passage.role == "stray" and is_prose(box)):
            below = passage


def _heads(box: Box, below: Passage, body: BodyStyle) -> bool:
    if not _is_right_below(below.box, box._replace(x0=box.x0 - 200), 3.5):
        return cues.SECTION_NUMBER.match(box.text) is not None and box.size > 0.95 * body.size
    if below.role == "heading":
        return not cues.ends_sentence(box.text) and not cues.is_heading(
            cues.MAIN_HEADING, below.box.text
        )
    return not below.box.text[:4].islower() or not below.box.text[0].isalpha()


def _mark_other_prose(passages: list[Passage], body: BodyStyle) -> None:
    """Prose in another size is a section in small type, a quotation, a panel, or else a note."""
    before: Passage | None = None
    section_size = body.size
    last_body = max((i for i, passage in enumerate(passages) if passage.role == "body"), default=0)
    for index, passage in enumerate(passages):
        box = passage.box
        if passage.role == "stray" and before and (is_prose(box) or not box.opens_stack):
            is_close = _is_right_below(box, before.box, 3.5)
            in_section = before.role == "body" and same_size(section_size, box.size)
            if (
                (before.role == "heading" and is_close)
                or (in_section and (is_close or is_prose(box)))
                or _is_quotation(box, before, body)
                or (index < last_body and box.page > passages[0].box.page and _is_panel(box, body))
            ):
                passage.role = "body"
        if passage.role == "stray" and is_prose(box):
            passage.role = "body" if box.size > body.size and _is_panel(box, body) else "note"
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
        and box.text[0] not in _FOOTNOTE_MARKS
        and _is_right_below(box, before.box, 2.2)
        and (
            box.x0 - before.box.x0 > box.size
            or before.box.text.endswith(":")
            or box.text[0] in _QUOTES
            or same_size(before.box.size, box.size)
        )
    )
