"""A page as the search for tables sees it: upright lines in bands, and level rules."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from litsift.articles.pdf.geometry import Box, Line, Page

_SAME_BASELINE = 0.4  # ems
_THICKEST_RULE = 3.0  # points; a thicker rectangle is shading, whose edges act as rules
_KEEPS_HYPHEN = re.compile(r"(?i)\b(?:non|pre|post|self|well|follow|long|short|high|low|set)[-‐]$")
_WORD = re.compile(r"[a-z]{3}")


class Rule(NamedTuple):
    y: float
    x0: float
    x1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    def overlap(self, x0: float, x1: float) -> float:
        return min(self.x1, x1) - max(self.x0, x0)


class Band(NamedTuple):
    """Lines that share a baseline, from left to right."""

    lines: list[Line]
    baseline: float
    size: float

    @property
    def middle(self) -> float:
        return self.baseline - 0.3 * self.size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class Prose(NamedTuple):
    """The style of the article's running text."""

    size: float
    font: str
    width: float

    def sets(self, line: Line) -> bool:
        """True for a full line of running text."""
        return line.font == self.font and abs(line.size - self.size) < 0.25 and self.may_set(line)

    def may_set(self, line: Line) -> bool:
        """The same in any font and a similar size, as both wander in recognised text."""
        return (
            line.x1 - line.x0 > 0.85 * self.width
            and abs(line.size - self.size) < 0.12 * self.size
            and len(_WORD.findall(line.text)) > len(line.text) / 14
        )


class Sheet(NamedTuple):
    """Lines are sorted by baseline. `originals` gives, by identity, the page's own line."""

    lines: list[Line]
    rules: list[Rule]
    originals: dict[int, Line]


def prose_style(pages: list[Page]) -> Prose:
    """The commonest style and width among long lines."""
    styles = Counter(
        (round(line.size, 1), line.font, round((line.x1 - line.x0) / 20))
        for page in pages
        for line in page.lines[::3]
        if len(line.text) > 35
    )
    size, font, twenties = max(styles, key=styles.__getitem__, default=(0.0, "", 0))
    return Prose(size, font, twenties * 20 - 10)


def sheet_of(page: Page, turn: int) -> Sheet:
    """The lines of one direction, and the rules that run along them, turned upright."""
    originals = {}
    if turn:
        lines = []
        for line in page.lines:
            if line.turn == turn:
                x0, y0, x1, y1 = Box(line.x0, line.y0, line.x1, line.y1).turned(turn)
                lines.append(line._replace(x0=x0, y0=y0, x1=x1, y1=y1))
                originals[id(lines[-1])] = line
    else:
        lines = [line for line in page.lines if line.upright]
    lines = sorted((line for line in lines if line.size > 1), key=lambda line: line.baseline)
    return Sheet(lines, level_rules(box.turned(turn) for box in page.rules), originals)


def level_rules(boxes: Iterable[Box]) -> list[Rule]:
    """Rules from the top down. Those drawn cell by cell are joined."""
    pieces = []
    for x0, y0, x1, y1 in boxes:
        if x1 - x0 > 2 * _THICKEST_RULE:
            edges = [(y0 + y1) / 2] if y1 - y0 <= _THICKEST_RULE else [y0, y1]
            pieces += [Rule(y, x0, x1) for y in edges]
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if not levels or piece.y - levels[-1][0].y > 1:
            levels.append([])
        levels[-1].append(piece)
    rules: list[Rule] = []
    for level in levels:
        first, *others = sorted(level, key=lambda rule: rule.x0)
        rules.append(first)
        for piece in others:
            if piece.x0 > rules[-1].x1 + 2:
                rules.append(piece)
            elif piece.x1 > rules[-1].x1:
                rules[-1] = Rule(rules[-1].y, rules[-1].x0, piece.x1)
    return rules


def bands_of(lines: Iterable[Line]) -> list[Band]:
    """Groups lines that are sorted by baseline."""
    bands: list[Band] = []
    for line in lines:
        if bands and line.baseline - bands[-1].baseline < _SAME_BASELINE * line.size:
            bands[-1].lines.append(line)
            if line.size > 1.2 * bands[-1].size:  # the band was begun by a raised mark
                bands[-1] = Band(bands[-1].lines, line.baseline, line.size)
        else:
            bands.append(Band([line], line.baseline, line.size))
    for band in bands:
        band.lines.sort(key=lambda line: line.x0)
    return bands


def rules_between(rules: list[Rule], upper: Band, lower: Band) -> list[Rule]:
    """The rules that part two bands."""
    return [rule for rule in rules if upper.middle < rule.y < lower.middle]


def joined(upper: str, lower: str) -> str:
    """Two lines of one cell or caption as one text. Numbers never run together."""
    if not upper or not lower:
        return upper or lower
    is_broken_word = upper[-1] in "-‐" and upper[-3:-1].isalpha() and lower[:2].islower()
    if upper[-1] == "\xad" or (is_broken_word and not _KEEPS_HYPHEN.search(upper[-12:])):
        return upper[:-1] + lower
    is_open = upper[-1] in "-‐–/" and upper[-2:-1].strip()
    return upper + lower if is_open else f"{upper} {lower}"
