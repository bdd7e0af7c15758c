"""Removes the numbers in the margin of a manuscript, which would otherwise join its prose."""

from itertools import pairwise
from statistics import median_low

from litsift.articles.pdf.geometry import Line, Page

_WIDTH = 12  # points that the column's right edge may move as the numbers get longer


def without_line_numbers(pages: list[Page]) -> list[Page]:
    """A page with too few lines to tell follows the others."""
    numbers = [[n for n in page.lines if len(n.text) < 5 and n.text.isdecimal()] for page in pages]
    edges = [_numbered_edges(page, found) for page, found in zip(pages, numbers, strict=True)]
    numbered = sum(map(bool, edges))
    if numbered < min(2, len(pages)):
        return pages
    is_numbered_throughout = numbered > len(pages) / 2
    usual = next(filter(None, reversed(edges))) if is_numbered_throughout else []
    cleared = []
    for page, found, own in zip(pages, numbers, edges, strict=True):
        gone = {id(n) for n in found if any(abs(n.x1 - edge) < _WIDTH for edge in own or usual)}
        cleared.append(page._replace(lines=tuple(n for n in page.lines if id(n) not in gone)))
    return cleared


def _numbered_edges(page: Page, numbers: list[Line]) -> list[float]:
    """Where a rising column of numbers beside the text counts every line, or every fifth."""
    prose = [n for n in page.lines if len(n.text) > 30 and n.upright] if len(numbers) > 3 else []
    if not prose:
        return []
    left = sorted(line.x0 for line in prose)[len(prose) // 3]
    right = sorted(line.x1 for line in prose)[-1 - len(prose) // 8]
    rows = {round(line.baseline) for line in prose}
    edges = []
    for side in ([n for n in numbers if n.x1 <= left], [n for n in numbers if n.x0 >= right]):
        edge = median_low([n.x1 for n in side] or [0])
        column = sorted((n.baseline, int(n.text)) for n in side if abs(n.x1 - edge) < _WIDTH)
        steps = [b - a for (_, a), (_, b) in pairwise(column)]
        least = max(3, 0.8 * len(steps))
        counts = steps.count(1) >= max(least, 0.7 * len(rows)) or steps.count(5) >= least
        # The first column of a table counts too, but beside short cells.
        if counts and sum(not rows.isdisjoint(_levels(y)) for y, _ in column) >= 0.4 * len(column):
            edges.append(edge)
    return edges


def _levels(baseline: float) -> range:
    return range(round(baseline) - 2, round(baseline) + 3)
