"""Labels captions, and the footnotes under tables, which count as captions too."""

from collections import defaultdict

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.pdf.layout.passages import BodyStyle, Passage, is_prose, is_right_below
from litsift.articles.pdf.tables import PdfTable


def mark_captions(passages: list[Passage], body: BodyStyle) -> None:
    """A paragraph that opens with "Fig. 2" or the like, and those that run on from it."""
    caption: Box | None = None
    unfinished = False
    for passage in passages:
        box = passage.box
        if passage.role != "stray":
            continue
        opens = cues.CAPTION.match(box.text) and not _is_mention(box, body, unfinished)
        if opens or (caption and _continues_caption(box, caption, body)):
            passage.role, caption = "caption", box
        else:
            caption = None
            if body.matches(box) and len(box.lines) > 1:
                unfinished = not cues.ends_sentence(box.text)


def _is_mention(box: Box, body: BodyStyle, after_unfinished: bool) -> bool:
    """Prose may turn a column just before "Table 2. The ...": it is set like all other prose."""
    first = box.lines[0].spans[0]
    is_plain = first.font == body.font and body.matches(box)
    return is_plain and (not box.opens_stack or (after_unfinished and len(box.lines) > 3))


def _continues_caption(box: Box, caption: Box, body: BodyStyle) -> bool:
    is_label_only = len(caption.text) < 14 and cues.CAPTION.match(caption.text) is not None
    if is_label_only and is_right_below(box, caption, 2):
        return True
    if not box.opens_stack:
        return not (body.matches(box) and not body.matches(caption) and len(box.lines) > 3)
    if body.matches(box) or not 0.8 * caption.size < box.size < 1.05 * caption.size:
        return False
    in_next_column = box.page == caption.page and abs(box.y0 - caption.y0) < 3 * box.size
    return (is_right_below(box, caption, 1.2) or in_next_column) and is_prose(box)


def mark_table_footnotes(passages: list[Passage], body: BodyStyle, tables: list[PdfTable]) -> None:
    """Small print that follows closely under a table."""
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
            is_small = box.size < 0.96 * body.size or box.text[0] in cues.FOOTNOTE_MARKS
            if not is_small or box.y0 - bottom > (2.5 if bottom == table.y1 else 1.3) * box.size:
                break
            passage.role, bottom = "caption", box.y1
