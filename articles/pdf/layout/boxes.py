"""Stacks a page's lines into boxes: runs of evenly spaced lines of one size, in one column."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line, Page
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.rows import evened_out, is_recognised, joined, whole_lines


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
    opens_stack: bool = True  # False for a paragraph that runs on under the one before


def make_box(lines: Sequence[Line], page: int, drawn: int, opens_stack: bool = True) -> Box:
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
    style = main.size, main.font, main.bold
    return Box(tuple(lines), text, page, x0, y0, x1, y1, *style, drawn, opens_stack)


def same_size(a: float, b: float) -> bool:
    """Whether two type sizes are meant to be the same."""
    return abs(a - b) <= 0.045 * a


def prose_sizes(boxes: list[Box]) -> list[float]:
    """The type size of most of the prose, then any other that long sections are set in."""
    sizes: dict[float, int] = {}
    for box in boxes:
        text, lines, size = box.text, len(box.lines), round(box.size, 1)
        is_prose = lines > 1 and len(text) > 22 * lines and (". " in text or text[-1] == ".")
        sizes[size] = sizes.get(size, 0) + (len(text) if is_prose else 1)
    common = Counter(sizes).most_common(8)
    nearby = {a: sum(n for b, n in common if same_size(a, b)) + own / 10 for a, own in common}
    main = max(nearby, key=nearby.__getitem__, default=10.0)
    least = max(3000, 0.4 * nearby.get(main, 0))
    return [main, *(size for size, n in nearby.items() if n > least and not same_size(main, size))]


def find_boxes(pages: list[Page]) -> list[list[Box]]:
    """The boxes of each page, in no particular order."""
    recognised = is_recognised(pages)
    rows = [
        evened_out(whole_lines(page, True)) if recognised or page.ocr else whole_lines(page, False)
        for page in pages
    ]
    steps = [_steps(lines) for lines in rows]
    in_file: Counter[tuple[int, int]] = Counter()
    for on_page in steps:
        in_file.update(on_page)
    spacing = _usual_spacing(in_file)
    return [
        _stack(lines, page.number, spacing | _usual_spacing(on_page))
        for page, lines, on_page in zip(pages, rows, steps, strict=True)
    ]


def _steps(lines: list[Line]) -> Counter[tuple[int, int]]:
    """How often each type size has each distance between baselines, inside a sentence."""
    return Counter(
        [
            (round(a.size), round(b.baseline - a.baseline))
            for a, b in pairwise(lines)
            if len(a.text) > 25 and a.text[-1] != "."
        ]
    )


def _usual_spacing(steps: Counter[tuple[int, int]]) -> dict[int, float]:
    """The usual distance for each type size; manuscripts are double-spaced."""
    usual: dict[int, float] = {}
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
                self.lines[-1] = joined([last, line])
            return inside
        if not (same_size(last.size, line.size) or _runs_on(last, line)):
            return False
        if _borders_references(last, line) or (len(self.lines) == 1 and _heads_references(last)):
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


def _borders_references(last: Line, line: Line) -> bool:
    """A reference list must be boxes of its own, even where no space sets it off."""
    text = line.text
    if text[0].islower():
        return False
    if text[0] in "1[¹" and (label := cues.label_of(text)) and label.number == 1:
        return cues.AUTHOR.match(text, label.length) is not None
    if last.text[-1] == "." and text[0].isalpha() and (found := cues.BACK_HEADING.match(text)):
        return text[found.end() : found.end() + 1] in (":", "")
    return _heads_references(line)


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
            # A line that only reaches in from the right, as a pull quote does, ends no stack.
            ended = [
                s for s in above if x0 < (s.x0 + s.x1) / 2 or same_size(s.lines[-1].size, line.size)
            ]
            growing = [s for s in growing[-40:] if s.reach >= baseline and s not in ended]
            growing.append(stack)
        stack.reach = baseline + 1.2 * spacing.get(round(line.size), 1.25 * line.size) + 0.5
    return [make_box(stack.lines, page, stack.drawn) for stack in stacks]
