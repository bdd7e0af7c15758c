"""Marks out what a table covers: from a caption or a rule until prose begins."""

import math
import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line
from litsift.articles.pdf.table_captions import Caption, begins_caption
from litsift.articles.pdf.table_sheet import Band, Prose, Rule, Sheet, bands_of

# In ems.
_WIDEST_GAP = 3.2
_WIDEST_RULED_GAP = 7.0
CELL_GAP = 0.7

_FOOTNOTE = re.compile(
    r"[*∗⁎†‡§¶#¹²³]|[a-e] ?[A-Z]|(?i:abbreviations?|notes?|sources?|legend|key|fonte)\b ?[:.]"
    r"|(?:Data|Values|Results|Numbers) (?:are|were|represent|in)\b|https?:|doi:"
    r"|[A-Z][\w-]{1,7} ?[=,:] [A-Za-z].{5,60}[;,] [A-Z]|\(?[Cc]ontinue[ds]"
)


class Region(NamedTuple):
    """The bands of a table's header and body, its rules, and the bands of its footnote."""

    bands: list[Band]
    rules: list[Rule]
    footnote: list[Band]
    is_closed: bool  # a rule as wide as the table ends it
    subtitle: str = ""  # what stands between the caption and the first rule


class Search(NamedTuple):
    """What a search for tables on one sheet goes by. `taken` holds the identities of lines."""

    sheet: Sheet
    prose: Prose
    taken: set[int]

    def free_lines(self, x0: float, x1: float, top: float, bottom: float) -> list[Line]:
        """The lines within these bounds that belong to no table so far."""
        return [
            line
            for line in self.sheet.lines
            if top < line.baseline - 0.3 * line.size < bottom
            and line.x1 > x0 + 1
            and line.x0 < x1 - 1
            and id(line) not in self.taken
        ]


def region_for(caption: Caption, search: Search) -> Region | None:
    """The table that lies below, beside or above a caption."""
    size = caption.lines[0].size
    rules = [rule for rule in search.sheet.rules if rule.width > 8 * size]
    across = [rule for rule in rules if rule.overlap(caption.x0, caption.x1) > 2 * size]
    under = [rule for rule in across if -0.5 * size < rule.y - caption.y1 < 5 * size]
    if not under or under[0].y - caption.y1 > 2 * size:
        beside = (rule for rule in rules if _is_beside(rule, caption, size))
        if (rule := next(beside, None)) and (region := region_below(rule, search)):
            return region
    over = [rule for rule in across if 0 < caption.y0 - rule.y < 2 * size and rule.x0 < caption.x0]
    below = _after_subtitle(region_below(_opening(caption, under or over[-1:], search), search))
    above = _region_above(caption, across, search)
    if above and below:
        gap_above = caption.y0 - (above.footnote or above.bands)[-1].baseline
        return above if gap_above < below.bands[0].baseline - size - caption.y1 else below
    return below or above


def region_below(opening: Rule, search: Search) -> Region | None:
    """The table that hangs from this rule, which may be an imagined one."""
    lines = search.free_lines(opening.x0, opening.x1, opening.y, math.inf)
    rules = _rules_within(opening, search.sheet.rules)
    bands = bands_of(lines)
    end = _reach(bands, opening, rules, search.prose)
    return _trimmed(bands[:end], bands[end:], opening, rules, search.prose)


def _after_subtitle(region: Region | None) -> Region | None:
    """Text above the first of several rules, or that runs on in small letters, is caption."""
    if region is None:
        return None
    top = region.rules[0].y if len(region.rules) > 2 else -math.inf
    lead = list(takewhile(lambda band: _is_subtitle(band, top), region.bands[:-2]))
    subtitle = " ".join(band.text for band in lead)
    return region._replace(bands=region.bands[len(lead) :], subtitle=subtitle)


def _is_subtitle(band: Band, top: float) -> bool:
    runs_on = band.text[:3].islower() and len(band.text) > 15
    if is_row(band):
        return runs_on and band.middle < top
    return runs_on or band.middle < top or (top == -math.inf and len(band.text) > 70)


def is_row(band: Band) -> bool:
    """True when the band has a gap too wide for a space."""
    if len(band.lines) > 1:
        return not (len(band.lines) == 2 and _is_marked_note(band))
    spans = band.lines[0].spans
    gaps = [b.x0 - a.x1 > CELL_GAP * band.size for a, b in pairwise(spans)]
    return any(gaps) and not _is_wordy(band.lines[0])


def _is_wordy(line: Line) -> bool:
    return len(line.text) > 30 and sum(map(str.islower, line.text)) > 0.6 * len(line.text)


def _is_marked_note(band: Band) -> bool:
    mark, note = band.lines
    return len(mark.text) < 3 and note.x0 - mark.x1 < 1.5 * band.size and len(note.text) > 15


def _is_beside(rule: Rule, caption: Caption, size: float) -> bool:
    gap = -rule.overlap(caption.x0, caption.x1)
    is_narrow = caption.x1 - caption.x0 < 22 * size
    return is_narrow and abs(rule.y - caption.y0) < 1.2 * size and 0 < gap < 14 * size


def _opening(caption: Caption, under: list[Rule], search: Search) -> Rule:
    """How wide the table is: as its first rules, or else as the room that prose leaves it."""
    size = caption.lines[0].size
    x0, x1 = _room(caption, search)
    if under:
        widest = max(under, key=lambda rule: round(rule.width / size))
        level = [
            r for r in search.sheet.rules if abs(r.y - widest.y) < 1 and r.x1 > x0 and r.x0 < x1
        ]
        # Some rules are broken at every column; a neighbouring table has a caption of its own.
        for rule in level:
            if 0 < rule.x0 - widest.x1 < 1.2 * size:
                widest = Rule(widest.y, widest.x0, rule.x1)
        if widest.x0 < caption.x0 + 3 * size or widest.width > 0.7 * (caption.x1 - caption.x0):
            return Rule(caption.y1, widest.x0, widest.x1)
    return Rule(caption.y1, x0, x1)


def _room(caption: Caption, search: Search) -> tuple[float, float]:
    size = caption.lines[0].size
    x0, x1 = -math.inf, math.inf
    for line in search.sheet.lines:
        is_near = caption.y0 - 2 * size < line.baseline < caption.y1 + 8 * size
        if is_near and (search.prose.may_set(line) or begins_caption(line)):
            if line.x1 < caption.x0:
                x0 = max(x0, line.x1 + 0.5 * size)
            elif line.x0 > caption.x1:
                x1 = min(x1, line.x0 - 1.5 * size)
    return x0, x1


def _rules_within(opening: Rule, rules: list[Rule]) -> list[Rule]:
    return [r for r in rules if r.y > opening.y - 2 and r.overlap(opening.x0, opening.x1) > 0]


def _is_full(rule: Rule, opening: Rule) -> bool:
    return abs(rule.x0 - opening.x0) + abs(rule.x1 - opening.x1) < 0.06 * opening.width < math.inf


def _reach(bands: list[Band], opening: Rule, rules: list[Rule], prose: Prose) -> int:
    """How many bands come before prose, another caption, or a wide gap."""
    full = [rule.y for rule in rules if _is_full(rule, opening)]
    previous, prose_bands = opening.y, 0
    for index, band in enumerate(bands):
        gap = abs(band.middle - previous) / max(band.size, 7)
        is_enclosed = bool(full) and full[-1] > band.middle
        if gap > (_WIDEST_RULED_GAP if is_enclosed else _WIDEST_GAP):
            return index
        sticks_out = any(
            line.x0 < opening.x0 - 3 * band.size or line.x1 > opening.x1 + 3 * band.size
            for line in band.lines
        )
        if sticks_out or (begins_caption(band.lines[0]) and not _cites_figure(band)):
            return index
        is_running = prose.sets if full else prose.may_set  # rules are better evidence than looks
        is_prose = any(map(is_running, band.lines)) and not _has_cells(band, opening, prose)
        prose_bands = prose_bands + 1 if is_prose else 0
        if prose_bands == 2 or (is_prose and not is_enclosed and index > 2):
            return index - prose_bands + 1
        previous = band.middle
    return len(bands)


def _cites_figure(band: Band) -> bool:
    """A row such as "Figure 2 | 0.4 | 0.7" begins no caption."""
    return len(band.lines) > 2 and len(band.lines[0].text) < 12


def _has_cells(band: Band, opening: Rule, prose: Prose) -> bool:
    """A wide cell of text has other cells close by, where two columns of prose have a gutter."""
    return (
        len(band.lines) > 2 and len(band.lines[0].text) < 30 and opening.width > 1.3 * prose.width
    )


def _trimmed(
    bands: list[Band], after: list[Band], opening: Rule, rules: list[Rule], prose: Prose
) -> Region | None:
    """Cuts what follows the last row off: the footnote, and whatever else came before the prose."""
    rows = [index for index, band in enumerate(bands) if is_row(band)]
    if len(rows) < 2:
        return None
    limit = after[0].middle if after else math.inf
    full = [r.y for r in rules if _is_full(r, opening) and bands[rows[1]].middle < r.y < limit]
    last = _last_row(bands, rows, full)
    closing = next((y for y in full if y > bands[last].middle), None)
    end = last + 1
    while end < len(bands) and _carries_on(bands[end], bands[end - 1], bands[:end], closing):
        end += 1
    inside = [rule for rule in rules if rule.y < bands[end - 1].baseline + 2 * bands[0].size]
    return Region(
        bands[:end], inside, _footnote(bands[end - 1], bands[end:] + after, prose), bool(closing)
    )


def _last_row(bands: list[Band], rows: list[int], full: list[float]) -> int:
    """The last row before the footnote begins, or before the last rule if little follows that."""
    is_boxed = bool(full) and full[-1] > bands[rows[-1]].middle
    for index in range(rows[1] + 1, rows[-1]):
        if _begins_footnote(bands, index, full) and not (is_boxed and _rows_resume(bands, index)):
            rows = [row for row in rows if row < index]
            break
    enclosed = [row for row in rows if full and bands[row].middle < full[-1]]
    beyond = rows[len(enclosed) :]
    goes_on = len(beyond) >= len(enclosed) / 2 and any(_has_number(bands[i]) for i in beyond[:3])
    return enclosed[-1] if enclosed and not goes_on else rows[-1]


def _begins_footnote(bands: list[Band], index: int, full: list[float]) -> bool:
    band = bands[index]
    if not _FOOTNOTE.match(band.text) or is_row(band):
        return False
    return len(band.text) > 50 or any(bands[index - 1].middle < y < band.middle for y in full)


def _rows_resume(bands: list[Band], index: int) -> bool:
    return any(is_row(band) and _has_number(band) for band in bands[index + 1 : index + 3])


def _has_number(band: Band) -> bool:
    return any(len(line.text) < 25 and re.search(r"\d", line.text) for line in band.lines[1:])


def _carries_on(band: Band, previous: Band, table: list[Band], closing: float | None) -> bool:
    """True for a further line of a cell in the last row."""
    left = min(row.lines[0].x0 for row in table)
    right = max(row.lines[-1].x1 for row in table)
    line = band.lines[0]
    is_indented = line.x0 > left + 0.15 * (right - left)
    is_narrow = line.x1 - line.x0 < 0.45 * (right - left)
    if closing is not None and band.middle > closing:
        return False
    is_close = band.baseline - previous.baseline < (1.45 if closing is None else 2.2) * band.size
    if not is_close or (_FOOTNOTE.match(line.text) and not is_indented):
        return False
    return is_indented or (is_narrow and (closing is not None or line.text[0].islower()))


def _footnote(last: Band, following: list[Band], prose: Prose) -> list[Band]:
    """The small print that follows the table closely."""
    notes: list[Band] = []
    for band in following:
        step = (band.baseline - (notes[-1] if notes else last).baseline) / band.size
        largest = notes[0].size + 0.3 if notes else last.size + 1.1
        if step > (1.9 if notes else 3.4) or band.size > largest or begins_caption(band.lines[0]):
            break
        if any(map(prose.sets, band.lines)) and (step > 2 or not _FOOTNOTE.match(band.text)):
            break
        notes.append(band)
    return notes


def _region_above(caption: Caption, across: list[Rule], search: Search) -> Region | None:
    """The table that ends in a rule just above the caption, found from its topmost rule."""
    size = caption.lines[0].size
    over = [rule for rule in across if 0 < caption.y0 + 0.3 * size - rule.y < 6 * size]
    if not over:
        return None
    closing = max(reversed(over), key=lambda rule: round(rule.width / size))
    lines = search.free_lines(closing.x0, closing.x1, -math.inf, closing.y)
    upwards = bands_of(lines)[::-1]
    reached = upwards[: _reach(upwards, closing, [closing], search.prose)]
    if not reached:
        return None
    top = reached[-1].middle - 2 * size
    opening = next(
        r for r in search.sheet.rules if r.y > min(top, closing.y - 1) and _is_full(r, closing)
    )
    return region_below(opening, search) if opening.y < closing.y - size else None
