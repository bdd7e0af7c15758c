"""Takes off the pages what the printer or the download server put there."""

import re
from collections import defaultdict
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line, Page
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.line_numbers import without_line_numbers

_MARGIN = 0.12  # of the page's height
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(
    r"[-–—|• ]{0,2}(?:[Pp]age )?[A-Za-z]?\d{1,6}(?: ?(?:/|of) ?\d{1,4})?[-–—|• ]{0,2}"
)
_IMPRINT = re.compile(r"©|www\.|\bdoi\b|\bvol(?:ume|\.)? ?\d|\bet al\.?$|\d ?\| | \| ?\d", re.I)


class Stripped(NamedTuple):
    pages: list[Page]
    heads: list[tuple[int, Line]]  # running heads and feet, each with its page's number
    cover: list[Line]


def strip_furniture(pages: list[Page]) -> Stripped:
    """The pages without cover sheets, line numbers, running heads, page numbers and stamps."""
    cover: list[Line] = []
    while len(pages) > 1 and _is_cover_sheet(pages[0]):
        cover += pages[0].lines
        pages = pages[1:]
    pages = without_line_numbers(pages)
    margins = [_margin_lines(page) for page in pages]
    repeated = _repeated(margins)
    levels = {round(line.baseline) for margin in margins for line in margin if id(line) in repeated}
    kept: list[Page] = []
    heads: list[tuple[int, Line]] = []
    for page, margin in zip(pages, margins, strict=True):
        gone = _outside_the_text(margin, repeated, page.height)
        ids = {id(line) for line in gone}
        lines = [line for line in page.lines if id(line) not in ids]
        gone += _lone_rows(lines, page.height, levels if kept else set())
        ids.update(map(id, gone))
        heads += [(page.number, line) for line in gone]
        kept.append(page._replace(lines=tuple(line for line in lines if id(line) not in ids)))
    return Stripped(kept, heads, cover)


def _is_cover_sheet(page: Page) -> bool:
    """Two stock phrases and no section: real first pages also say how to cite them."""
    if len(page.lines) > 70:
        return False
    text = " ".join(line.text for line in page.lines).lower()
    return len(set(cues.COVER_SHEET.findall(text))) >= 2 and not any(
        cues.is_heading(cues.MAIN_HEADING, line.text) or cues.is_heading(cues.ABSTRACT, line.text)
        for line in page.lines
    )


def _margin_lines(page: Page) -> list[Line]:
    """Lines near the edge of the paper or, where it was printed small, of the text."""
    baselines = [line.baseline for line in page.lines if line.upright]
    if not baselines:
        return []
    top = max(_MARGIN * page.height, min(baselines) + 14)
    bottom = min((1 - _MARGIN) * page.height, max(baselines) - 14)
    margin = [line for line in page.lines if line.upright and not top < line.baseline < bottom]
    # A table that runs over several pages repeats its caption and its header, as heads do.
    captions = [line.baseline - 3 for line in margin if cues.CAPTION.match(line.text)]
    top = min([top, *captions])
    return [
        line
        for line in margin
        if not top < line.baseline < bottom and not (captions and cues.CAPTION.match(line.text))
    ]


def _repeated(margins: list[list[Line]]) -> set[int]:
    """Lines whose words stand at the same height on other pages, whatever their numbers."""
    places: defaultdict[str, list[tuple[int, Line]]] = defaultdict(list)
    for index, margin in enumerate(margins):
        for line in margin:
            words = _NOT_LETTERS.sub("", line.text)
            if len(words) > 2 or _PAGE_NUMBER.fullmatch(line.text):
                places[words].append((index, line))
    repeated: set[int] = set()
    for words, found in places.items():
        if len(found) < 2:
            continue
        # A short word or a number may well open two pages of a long article by chance.
        needed = 2 if len(words) > 15 else max(2, len(margins) // 3)
        for run in _level_runs(found):
            alike = run if len(words) > 2 else _in_step(run, needed)
            if len({index for index, _ in alike}) >= needed:
                repeated.update(id(line) for _, line in alike)
    return repeated


def _outside_the_text(margin: list[Line], repeated: set[int], height: float) -> list[Line]:
    """Stamps and repeated lines, but not short ones in the midst of other text: those are cells."""
    found = [line for line in margin if id(line) in repeated or cues.STAMP.match(line.text)]
    ids = set(map(id, found))
    others = [line.baseline for line in margin[:200] if id(line) not in ids]

    def is_enclosed(line: Line) -> bool:
        sign = 1 if line.baseline > height / 2 else -1
        return sum(sign * (other - line.baseline) > -2 for other in others) > 3

    return [line for line in found if len(line.text) > 20 or not is_enclosed(line)]


def _level_runs(found: list[tuple[int, Line]]) -> list[list[tuple[int, Line]]]:
    runs: list[list[tuple[int, Line]]] = []
    for place in sorted(found, key=lambda place: place[1].baseline):
        if not runs or place[1].baseline - runs[-1][-1][1].baseline > 3:
            runs.append([])
        runs[-1].append(place)
    return runs


def _in_step(run: list[tuple[int, Line]], needed: int) -> list[tuple[int, Line]]:
    """Page numbers keep step with the pages; table cells and reference labels do not."""
    by_offset: defaultdict[int, list[tuple[int, Line]]] = defaultdict(list)
    for index, line in run:
        if number := re.search(r"\d+", line.text):
            by_offset[int(number[0]) - index].append((index, line))
    return [place for places in by_offset.values() if len(places) >= needed for place in places]


def _lone_rows(lines: list[Line], height: float, levels: set[int]) -> list[Line]:
    """A head or foot printed only once: an outermost row, set apart from the text.

    It has an imprint or a page number, or stands at one of the `levels` of repeated heads.
    """
    upright = sorted((line for line in lines if line.upright), key=lambda line: line.baseline)
    gone = []
    for inwards in (upright, upright[::-1]):
        if not inwards or _MARGIN * height < inwards[0].baseline < (1 - _MARGIN) * height:
            continue
        edge = inwards[0]
        row = [line for line in inwards[:6] if abs(line.baseline - edge.baseline) < 4]
        if len(row) == len(inwards) or any(cues.CAPTION.match(line.text) for line in row):
            continue
        gap = abs(inwards[len(row)].baseline - edge.baseline)
        inner = inwards[len(row)].baseline
        steps = (abs(line.baseline - inner) for line in inwards[len(row) :])
        spacing = min(next((step for step in steps if step > 6), 0), 2.2 * edge.size)
        is_folio = len(row) == 1 and _PAGE_NUMBER.fullmatch(edge.text) is not None
        if gap < 1.7 * min(edge.size, 10) or (gap < 1.25 * spacing and not is_folio):
            continue
        if any(map(_is_imprint, row)) or (gap > 2.4 * edge.size and round(edge.baseline) in levels):
            gone += row
    return gone


def _is_imprint(line: Line) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line.text) or _IMPRINT.search(line.text))
