"""Restores signs that are drawn as graphics, and so are missing from the text."""

import re
from bisect import bisect_left
from itertools import pairwise

from litsift.articles.pdf.geometry import Box, Line, Span
from litsift.articles.pdf.widths import x_at
from litsift.articles.records import UNKNOWN_GLYPH

LARGEST_SIGN = 14.0  # points

_PROSE = re.compile(r"(?: [a-z]{2,20}){3}")
_NUMBER_START = re.compile(r"(?:^|(?<= ))\.?\d")


def with_drawn_signs(lines: list[Line], marks: list[Box]) -> list[Line]:
    """A small bar just before a number becomes a dash, and any other small drawing U+FFFD."""
    if not marks or not lines:
        return lines
    marks = sorted(marks, key=_middle)
    heights = [_middle(mark) for mark in marks]
    restored = []
    for previous, line in pairwise([lines[0], *lines]):
        first = bisect_left(heights, line.baseline - 0.55 * line.size)
        last = bisect_left(heights, line.baseline - 0.12 * line.size)
        near = [mark for mark in marks[first:last] if _could_be_sign(mark, line)]
        if near and line.upright:
            line = _restored(line, near, previous.x1 if _is_open_gap(previous, line) else None)
        restored.append(line)
    return restored


def has_gap_before_number(lines: list[Line]) -> bool:
    """True when a line of prose breaks off and goes on with a number, as around a small bitmap."""
    return any(
        line.text[0].isdecimal()
        and _is_open_gap(previous, line)
        and _PROSE.search(previous.text + " " + line.text)
        for previous, line in pairwise(lines)
    )


def _is_open_gap(left: Line, right: Line) -> bool:
    return abs(left.baseline - right.baseline) < 1 and 0 < right.x0 - left.x1 < 1.8 * right.size


def _middle(mark: Box) -> float:
    return (mark.y0 + mark.y1) / 2


def _could_be_sign(mark: Box, line: Line) -> bool:
    size = line.size
    return (
        line.x0 - 1.6 * size < mark.x0 < line.x1
        and 0.25 * size < mark.x1 - mark.x0 < 1.05 * size
        and mark.y1 - mark.y0 < 0.85 * size
    )


def _restored(line: Line, marks: list[Box], left: float | None) -> Line:
    spans: list[Span] = []
    for span in line.spans:
        for match in reversed(list(_NUMBER_START.finditer(span.text))):
            if offset := match.start():
                # Inside a span positions are estimates, which a drawn space also shifts.
                x = x_at(span, offset)
                found = [m for m in marks if span.x0 < m.x0 and abs(m.x1 - x) < 0.7 * line.size]
            else:
                found = _in_gap(marks, spans[-1].x1 if spans else left, span.x0, line.size)
            if not found:
                continue
            sign = _sign(found, line.size)
            if not offset and spans and found[0].x0 - spans[-1].x1 < 0.15 * line.size:
                spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
            span = span._replace(text=span.text[:offset] + sign + span.text[offset:])
        spans.append(span)
    return line._replace(text="".join(span.text for span in spans), spans=tuple(spans))


def _in_gap(marks: list[Box], left: float | None, right: float, size: float) -> list[Box]:
    """Before a line's first character only a close mark counts: bullets and keys stand off."""
    reach = 0.2 * size if left is None else 0.5 * size
    inside = (mark for mark in marks if left is None or mark.x0 > left - 0.1 * size)
    return [mark for mark in inside if -0.1 * size < right - mark.x1 < reach]


def _sign(marks: list[Box], size: float) -> str:
    height = max(mark.y1 for mark in marks) - min(mark.y0 for mark in marks)
    return "–" if height < 0.13 * size else UNKNOWN_GLYPH
