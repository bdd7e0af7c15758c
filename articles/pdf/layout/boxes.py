"""Stacks a page's lines into boxes: runs of evenly spaced lines of one size, in one column."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line, Page
from litsift.articles.pdf.layout import cues

_LABEL = re.compile(r"[\[(]?[\d⁰¹²³⁴-⁹]{1,3}(?:\.\d{1,2}){0,3}[.)\]]?|[IVX]{1,4}\.|[^\w\s]")


class Box(NamedTuple):
    """Lines that follow each other down a column. A paragraph is a box too."""

    lines: tuple[Line, ...]
    text: str  # the lines, parted by line feeds
    page: int
    x0: float
    y0: float
    x1: float
    y1: float
    size: float  # size, font and weight are those of the longest line
    font: str
    bold: bool
    drawn: int  # the place of its stack in the order in which the file draws the page


def make_box(lines: Sequence[Line], page: int, drawn: int) -> Box:
    """The box around these lines."""
    first, last = lines[0], lines[-1]
    if len(lines) == 1:
        main, text, x0, x1 = first, first.text, first.x0, first.x1
    else:
        texts = [line.text for line in lines]
        main, text = lines[texts.index(max(texts, key=len))], "\n".join(texts)
        x0, x1 = min([line.x0 for line in lines]), max([line.x1 for line in lines])
    # Some fonts claim a height of several lines, so boxes are measured from their baselines.
    y0, y1 = first.baseline - 0.7 * first.size, last.baseline + 0.15 * last.size
    return Box(tuple(lines), text, page, x0, y0, x1, y1, main.size, main.font, main.bold, drawn)


def same_size(a: float, b: float) -> bool:
    """Whether two type sizes are meant to be the same."""
    return abs(a - b) <= 0.045 * a


def find_boxes(pages: list[Page]) -> list[list[Box]]:
    """The boxes of each page, in no particular order."""
    rows = [_with_drop_caps(_whole_lines(page)) for page in pages]
    spacing = _line_spacing(rows)
    return [_stack(lines, page.number, spacing) for page, lines in zip(pages, rows, strict=True)]


def _joined(left: Line, right: Line, space: str = " ") -> Line:
    main = left if len(left.text) > len(right.text) else right
    end = left.spans[-1]._replace(text=left.spans[-1].text + space)
    spans = (*left.spans[:-1], end, *right.spans)
    return main._replace(text=left.text + space + right.text, x0=left.x0, x1=right.x1, spans=spans)


def _whole_lines(page: Page) -> list[Line]:
    """Rejoin what loose justification, or the tab after a label, has cut into pieces."""
    lines: list[Line] = []
    for line in page.lines:
        if not line.upright:
            continue
        if lines and abs(line.baseline - lines[-1].baseline) < 0.5 * line.size:
            before = lines[-1]
            gap = (line.x0 - before.x1) / max(line.size, 1)
            shorter = min(len(before.text), len(line.text))
            widest = 4 if _LABEL.fullmatch(before.text) else 1.6 if shorter < 20 else 0.7
            if -0.5 < gap < widest and len(before.spans) < 200:
                lines[-1] = _joined(before, line, " " if gap > 0.12 else "")
                continue
        lines.append(line)
    return lines


def _with_drop_caps(lines: list[Line]) -> list[Line]:
    """Put a large initial back in front of the first line beside it."""
    caps = [cap for cap in lines if cap.size > 17 and len(cap.text) < 3 and cap.text.isupper()]
    for cap in caps[:10]:
        beside = [
            line
            for line in lines
            if line.size < 0.6 * cap.size
            and -0.3 * cap.size < line.x0 - cap.x1 < line.size * 1.5
            and -line.size < cap.baseline - line.baseline < 0.8 * cap.size
            and len(line.text) > 10
        ]
        if beside:
            first = min(beside, key=lambda line: line.baseline)
            whole = _joined(cap, first, " " if _is_word_by_itself(cap, first, lines) else "")
            lines = [whole if line is first else line for line in lines if line is not cap]
    return lines


def _is_word_by_itself(cap: Line, first: Line, lines: list[Line]) -> bool:
    if cap.text not in ("A", "I"):
        return False
    words = {word for line in lines if line is not first for word in line.text.lower().split()}
    rest = first.text.split()[0].lower()
    return rest in words and cap.text.lower() + rest not in words


def _line_spacing(rows: list[list[Line]]) -> dict[int, float]:
    """The usual distance between baselines for each type size; manuscripts are double-spaced."""
    steps = Counter(
        (round(a.size), round(b.baseline - a.baseline))
        for lines in rows
        for a, b in pairwise(lines)
        if len(a.text) > 25
    )
    usual: defaultdict[int, float] = defaultdict(float)
    for (size, step), count in steps.most_common():
        if count > 2 and 0.9 * size < step < 3 * size:
            usual.setdefault(size, step)
    return usual


class _Stack:
    """A box that is still growing."""

    __slots__ = ("drawn", "lines", "reach", "x0", "x1")

    def __init__(self, line: Line, drawn: int) -> None:
        self.lines, self.drawn = [line], drawn
        self.x0, self.x1, self.reach = line.x0, line.x1, 0.0

    def take(self, line: Line) -> bool:
        """Add the line if it continues the stack, below its last line or beside it."""
        last = self.lines[-1]
        if line.baseline - last.baseline < 0.5 * last.size:
            inside = line.x1 < self.x1 + 2 and -2 < line.x0 - last.x1 < 5 * last.size
            if inside := inside and len(last.spans) < 200:
                self.lines[-1] = _joined(last, line)
            return inside
        if not (same_size(last.size, line.size) or _runs_on(last, line)):
            return False
        if _heads_references(line) or (len(self.lines) == 1 and _heads_references(last)):
            return False
        self.lines.append(line)
        if line.x0 < self.x0:
            self.x0 = line.x0
        if line.x1 > self.x1:
            self.x1 = line.x1
        return True


def _runs_on(last: Line, line: Line) -> bool:
    """Small capitals, an address or OCR can change the size of one line in a paragraph."""
    if abs(last.size - line.size) > 0.25 * last.size or abs(last.x0 - line.x0) > 2 * last.size:
        return False
    return len(last.text) > 25 and (
        line.text[0].islower()
        or (abs(last.x1 - line.x1) < 2 and not cues.ends_sentence(last.text))
        or same_size(last.spans[-1].size, line.spans[0].size)
    )


def _heads_references(line: Line) -> bool:
    text = line.text
    return len(text) < 36 and not text[0].islower() and cues.is_heading(cues.REFERENCES, text)


def _stack(lines: list[Line], page: int, spacing: dict[int, float]) -> list[Box]:
    stacks: list[_Stack] = []
    growing: list[_Stack] = []
    for baseline, x0, drawn in sorted([(round(n.baseline), n.x0, i) for i, n in enumerate(lines)]):
        line = lines[drawn]
        above = [s for s in growing if s.reach >= baseline and s.x0 < line.x1 and x0 < s.x1]
        if len(above) > 1:
            above = [s for s in above if same_size(s.lines[-1].size, line.size)]
        if len(above) == 1 and above[0].take(line):
            stack = above[0]
        else:
            stack = _Stack(line, drawn)
            stacks.append(stack)
            growing = [s for s in growing[-40:] if s.reach >= baseline and s not in above]
            growing.append(stack)
        stack.reach = baseline + 1.2 * (spacing[round(line.size)] or 1.25 * line.size) + 0.5
    return [make_box(stack.lines, page, stack.drawn) for stack in stacks]
