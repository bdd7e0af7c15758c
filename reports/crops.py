"""Pictures of the places on a PDF's pages where hits are printed, with the hits highlighted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pymupdf

from litsift.reports.crop_worker import Crop, Passage
from litsift.reports.page_places import (
    Word,
    find_sentence,
    find_table_row,
    in_lines,
    is_near,
    page_words,
)

_ZOOM = 2.2
_MOST_PIXELS = 1600  # on the longer side, whatever the size of the page
_HIGHLIGHT = np.array([1.0, 0.92, 0.45])  # multiplied in, so the print stays black
_MARGIN = 8  # points, like the distances below
_CONTEXT = 42  # about three lines above and below
_CAPTION_REACH = 420


@dataclass(frozen=True)
class _Page:
    words: list[Word]
    drawing: pymupdf.DisplayList


def crop_passages(pdf: bytes, passages: Sequence[Passage]) -> list[list[Crop]]:
    """For each passage, one picture for every column or page that it runs over.

    A passage that cannot be found, as on a scan, gets its whole page without a highlight.
    """
    pymupdf.TOOLS.mupdf_display_errors(False)
    with pymupdf.open(stream=pdf, filetype="pdf") as document:
        pages: dict[int, _Page] = {}
        crops = []
        for passage in passages:
            numbers = [n for n in (passage.page, passage.page + 1) if 1 <= n <= len(document)]
            pages = {n: pages.get(n) or _load(document[n - 1], n) for n in numbers}
            crops.append(list(_crops(passage, pages)) if passage.page in pages else [])
        return crops


def _load(page: pymupdf.Page, number: int) -> _Page:
    words = page_words(page, number)
    if words:
        page.set_rotation(0)  # words are placed on the unrotated page, and know their own turn
    # A reader's own highlights would be taken for ours.
    return _Page(words, page.get_displaylist(annots=False))


def _crops(passage: Passage, pages: dict[int, _Page]) -> Iterator[Crop]:
    page = pages[passage.page]
    if passage.caption is not None:
        found = find_table_row(passage.text, page.words)
    else:
        found = find_sentence(passage.text, [w for each in pages.values() for w in each.words])
    if not found:
        yield _draw(page, passage.page, 0, page.drawing.rect, [])
    for piece in _pieces(found):
        number, turn = piece[0].page, piece[0].turn
        around = [word for word in pages[number].words if word.turn == turn]
        area = _grown(_union(piece), above=_CONTEXT, below=_CONTEXT)
        if passage.caption is None:
            area = _as_wide_as(area, piece, around)
        else:
            area = _with_table_head(area, passage.caption, around)
            area = _as_wide_as(area, _inside(area, around), around)
        whole_lines = _union(_inside(area, around))
        area = pymupdf.Rect(area.x0, whole_lines.y0, area.x1, whole_lines.y1)
        area = _grown(area, above=2, below=2, sides=_MARGIN)
        yield _draw(pages[number], number, turn, area, [_union(line) for line in in_lines(piece)])


def _pieces(words: list[Word]) -> list[list[Word]]:
    """Cut where the text jumps to another column or page, or past a figure."""
    cuts = [i for i in range(len(words)) if not (i and is_near(words[i - 1], words[i]))]
    return [words[start:stop] for start, stop in pairwise([*cuts, len(words)])]


def _inside(area: pymupdf.Rect, words: list[Word]) -> list[Word]:
    """With those that the area's sides cut through."""
    level = (word for word in words if area.y0 <= word.middle <= area.y1)
    return [word for word in level if word.box[0] <= area.x1 and word.box[2] >= area.x0]


def _as_wide_as(area: pymupdf.Rect, words: list[Word], around: list[Word]) -> pymupdf.Rect:
    """Widened to the paragraphs, or table rows, that `words` belong to."""
    blocks = {word.block for word in words}
    whole = _union([w for w in around if w.block in blocks and area.y0 <= w.middle <= area.y1])
    return pymupdf.Rect(whole.x0, area.y0, whole.x1, area.y1)


def _with_table_head(area: pymupdf.Rect, caption: str, around: list[Word]) -> pymupdf.Rect:
    """A row means little without its column headers, so reach up to the caption."""
    above = [word for word in around if area.y0 - _CAPTION_REACH < word.middle < area.y1]
    if found := find_sentence(caption, above):
        return pymupdf.Rect(area | _union(found))
    return _grown(area, above=2 * _CONTEXT)


def _grown(
    area: pymupdf.Rect, above: float = 0, below: float = 0, sides: float = 0
) -> pymupdf.Rect:
    return pymupdf.Rect(area.x0 - sides, area.y0 - above, area.x1 + sides, area.y1 + below)


def _union(words: list[Word]) -> pymupdf.Rect:
    left, top, right, bottom = zip(*(word.box for word in words), strict=True)
    return pymupdf.Rect(min(left), min(top), max(right), max(bottom))


def _draw(
    page: _Page, number: int, turn: int, area: pymupdf.Rect, boxes: list[pymupdf.Rect]
) -> Crop:
    zoom = min(_ZOOM, _MOST_PIXELS / max(area.width, area.height))
    scale = pymupdf.Matrix(zoom, zoom)
    picture = page.drawing.get_pixmap(
        matrix=pymupdf.Matrix(turn) * scale, clip=area * pymupdf.Matrix(-turn), alpha=False
    )
    pixels = np.frombuffer(picture.samples_mv, np.uint8).reshape(picture.h, picture.w, 3)
    marked = np.zeros(pixels.shape[:2], dtype=bool)
    for box in boxes:
        left, top, right, bottom = (box * scale).irect
        rows = slice(max(top - picture.y, 0), max(bottom - picture.y, 0))
        marked[rows, max(left - picture.x - 2, 0) : max(right - picture.x + 2, 0)] = True
    pixels[marked] = pixels[marked] * _HIGHLIGHT
    return Crop(number, picture.tobytes("png"), picture.w, picture.h, highlighted=bool(boxes))
