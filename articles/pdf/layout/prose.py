"""Turns labelled paragraphs into blocks, rejoining those that a column, page or figure cut."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from litsift.articles.draft import Block, row_block
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.abstract import opening_label
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.outline import Outline
from litsift.articles.pdf.layout.passages import Passage
from litsift.articles.pdf.tables import PdfTable
from litsift.articles.records import Kind

_COPYRIGHT = re.compile(r"(?<=[.)]) (?:(?:Crown )?Copyright )?(?:[©ªÓ�]|\(c\)) ?(?:19|20)\d\d ")


@dataclass(slots=True)
class _Paragraph:
    """A block that may still be continued."""

    kind: Kind
    headings: tuple[str, ...]
    page: int
    last: Box
    pieces: list[str]
    length: int
    page_turns: list[tuple[int, int]] = field(default_factory=list)

    def add(self, box: Box, joiner: LineJoiner) -> None:
        text = joiner.join(box.text)
        before = self.pieces[-1]
        self.pieces[-1] = joiner.line_end(before + "\xad" * self.last.text.endswith("\xad"), text)
        self.length += len(self.pieces[-1]) - len(before)
        if box.page != self.last.page:
            self.page_turns.append((self.length, box.page))
        self.pieces.append(text)
        self.length += len(text)
        self.last = box

    def block(self) -> Block:
        text = "".join(self.pieces)
        if self.kind == "abstract" and (notice := _COPYRIGHT.search(text, max(0, len(text) - 250))):
            text = text[: notice.start()]
        return Block(text, self.kind, self.headings, self.page, tuple(self.page_turns))


def build_blocks(
    passages: list[Passage], tables: list[PdfTable], joiner: LineJoiner
) -> list[Block]:
    """The abstract, prose and captions in reading order, with the rows of tables among them."""
    outline = Outline()
    paragraphs: list[_Paragraph] = []
    recent: defaultdict[Kind, list[_Paragraph]] = defaultdict(list)
    abstract: tuple[str, ...] = ("Abstract",)
    headed = False
    for passage in passages:
        box, role = passage.box, passage.role
        if role == "heading":
            outline.enter(joiner.join(box.text), box)
            headed = True
        if role != "abstract" and role != "body" and role != "caption":
            continue
        earlier = _to_continue(box, recent[role])
        if earlier and _continues(passage, earlier.last, headed and role == "body"):
            earlier.add(box, joiner)
            recent[role].append(earlier)
            continue
        text, headings = joiner.join(box.text), outline.headings
        if role == "abstract":
            abstract, text = _under_abstract_label(text, box, abstract)
            headings = abstract
        elif role == "body":
            headed = False
            if lead := _run_in_heading(box, text):
                headings, text = (*headings, lead.rstrip(".:— ")), text[len(lead) :].lstrip()
        if text:
            paragraphs.append(_Paragraph(role, headings, box.page, box, [text], len(text)))
            recent[role].append(paragraphs[-1])
        else:
            recent[role].clear()
    return _with_tables([paragraph.block() for paragraph in paragraphs], tables)


def _to_continue(box: Box, recent: list[_Paragraph]) -> _Paragraph | None:
    """The paragraph before or, if a panel in other type came between, the one that it cut."""
    for paragraph in reversed(recent[-12:]):
        last = paragraph.last
        if last.font == box.font and same_size(last.size, box.size):
            if paragraph is recent[-1] or not cues.ends_sentence(last.text):
                return paragraph
            break
    is_alike = recent and (box.text[0].islower() or not box.opens_stack)
    return recent[-1] if is_alike else None


def _continues(passage: Passage, last: Box, after_heading: bool) -> bool:
    box = passage.box
    if passage.role == "caption":
        is_open = not cues.ends_sentence(last.text) and box.text[0].islower()
        is_label = len(last.text) < 14 and cues.CAPTION.match(last.text) is not None
        return box.page == last.page and (is_open or is_label) and not cues.CAPTION.match(box.text)
    if passage.role == "abstract" and (
        opening_label(box.text, box)[0] or cues.is_heading(cues.ABSTRACT_LABEL, box.text)
    ):
        return False
    if box.text[0].islower():
        return not (after_heading and cues.ends_sentence(last.text))
    if after_heading or box.text[0] in "•▪●":
        return False
    turned = box.page != last.page or box.y0 < last.y0
    # A full last line before a turn of the column may end in "Fig." or "et al."
    is_full = last.x1 - last.lines[-1].x1 < 1.5 * last.size and len(last.lines[-1].text) > 25
    if cues.ends_sentence(last.text):
        return turned and is_full and box.lines[0].x0 - box.x0 < 0.5 * box.size
    stops_at_word = last.text[-1].islower() and len(last.lines) > 1
    return turned or stops_at_word or (is_full and last.text[-1] != ":")


def _under_abstract_label(
    text: str, box: Box, headings: tuple[str, ...]
) -> tuple[tuple[str, ...], str]:
    """The headings that a paragraph of the abstract stands under, and its text without them."""
    if cues.is_heading(cues.ABSTRACT, text):
        return (cues.bare_heading(text),), ""
    if cues.is_heading(cues.ABSTRACT_LABEL, text):
        return (headings[0], cues.bare_heading(text)), ""
    for _ in range(2):
        label, text = opening_label(text, box)
        if label:
            headings = (label,) if cues.ABSTRACT.fullmatch(label) else (headings[0], label)
    return headings, text


def _run_in_heading(box: Box, text: str) -> str:
    """Bold or italic words that open a paragraph and end in a stop, such as "Statistics." """
    spans = box.lines[0].spans
    first = spans[0]
    if len(spans) < 2 or not (first.bold or first.italic) or cues.SALUTATION.match(text):
        return ""
    style = (first.bold, first.italic)
    count = next((i for i, span in enumerate(spans) if (span.bold, span.italic) != style), 0)
    lead = "".join(span.text for span in spans[:count]).rstrip()
    if text[len(lead) : len(lead) + 1] in (".", ":"):
        lead = text[: len(lead) + 1]
    is_heading = (
        len(lead) > 4
        and lead[-1] in ".:—"
        and text.startswith(lead)
        and text[len(lead) :].lstrip()[:1].isupper()
        and not any(map(str.isdigit, cues.bare_heading(lead)))
        and not lead.endswith("al.")
    )
    return lead if is_heading else ""


def _with_tables(blocks: list[Block], tables: list[PdfTable]) -> list[Block]:
    """A table goes after its caption, or else after the text that starts on its page."""
    pages = list(accumulate((block.page or 0 for block in blocks), max))
    captions = {(b.page, b.text[:9]): i + 1 for i, b in enumerate(blocks) if b.kind == "caption"}
    places: defaultdict[int, list[Block]] = defaultdict(list)
    for table in tables:
        for row in table.rows:
            place = captions.get((table.page, row.caption[:9])) or bisect_right(pages, table.page)
            headings = blocks[place - 1].headings if place else ()
            places[place].append(row_block(row, headings, table.page))
    merged = places[0]
    for place, block in enumerate(blocks, 1):
        merged += [block, *places.get(place, ())]
    return merged
