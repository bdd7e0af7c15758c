"""Makes whole lines of the pieces that justification, tabs, drop caps or OCR have left."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from statistics import median_high

from litsift.articles.pdf.geometry import Line, Page
from litsift.articles.pdf.layout import cues

_LABEL = re.compile(r"[\[(]?[\d⁰¹²³⁴-⁹]{1,3}(?:\.[\dA-Z]{1,2}){0,3}[.)\]]?|[IVX]{1,4}\.|[^\w\s]")
# Gaps, in multiples of the type size.
_WORD_GAP = 0.7
_LOOSE_GAP = 1.6
_TAB = 4.0


def is_recognised(pages: list[Page]) -> bool:
    """Whether the text comes from OCR, which places words one by one and guesses at their type."""
    word_by_word = 0
    for page in pages:
        if page.ocr:
            word_by_word += 1
        elif len(page.lines) > 200:
            text = " ".join([line.text for line in page.lines])
            word_by_word += len(text) < 28 * len(page.lines) and cues.plainness(text) > 0.88
    return word_by_word > 0.35 * len(pages)


def whole_lines(page: Page, recognised: bool) -> list[Line]:
    """The page's upright lines, in the order in which the file draws them."""
    pieces = [line for line in page.lines if line.upright and line.text != "\xad"]
    gaps = _Gaps(pieces, recognised)
    rows: list[list[int]] = []
    latest: dict[int, list[int]] = {}  # the row that reaches furthest right, at each height
    for _, index in sorted([(piece.x0, i) for i, piece in enumerate(pieces)]):
        piece = pieces[index]
        level = int(piece.baseline // 4)
        for near in (level, level - 1, level + 1):
            row = latest.get(near)
            if row and gaps.is_within_line(pieces[row[-1]], piece, len(row) == 1):
                row.append(index)
                break
        else:
            rows.append(row := [index])
        latest[level] = row
    rows.sort()
    lines = [pieces[row[0]] if len(row) == 1 else joined([pieces[i] for i in row]) for row in rows]
    return _with_drop_caps(lines)


def joined(pieces: list[Line]) -> Line:
    """One line of pieces that stand side by side, in the type that most of them have."""
    spans = list(pieces[0].spans)
    for before, piece in pairwise(pieces):
        if piece.x0 - before.x1 > 0.12 * min(piece.size, before.size):
            spans[-1] = spans[-1]._replace(text=spans[-1].text + " ")
        spans += piece.spans
    weights: dict[float, int] = {}
    for piece in pieces:
        weights[piece.size] = weights.get(piece.size, 0) + len(piece.text)
    main = max(pieces, key=lambda piece: (weights[piece.size], len(piece.text)))
    text = "".join([span.text for span in spans])
    return main._replace(text=text, x0=pieces[0].x0, x1=pieces[-1].x1, spans=tuple(spans))


class _Gaps:
    """Tells a wide space from a gutter: many lines start, or end, at the edge of a gutter."""

    def __init__(self, pieces: list[Line], recognised: bool) -> None:
        self._pieces = pieces
        self._recognised = recognised

    def is_within_line(self, left: Line, right: Line, opens_line: bool) -> bool:
        # An OCR layer's type is often narrower than the print, which widens every gap.
        size = max(min(left.size, right.size), 1) * (1.2 if self._recognised else 1)
        gap = (right.x0 - left.x1) / size
        if not -0.5 < gap < _TAB or abs(left.baseline - right.baseline) > 0.55 * size:
            return False
        if gap < _WORD_GAP:
            return max(left.size, right.size) < 2 * size
        if opens_line and not self._recognised and _is_first_word(left, right, gap):
            # The last word of a loose line, or an equation's number, can look the same.
            return _near(self._column_ends, left.x1) < 5
        if self._recognised or _is_loose(left, right, gap):
            many = max(5, len(self._pieces) / 28)
            is_gutter = max(_near(self._ends, left.x1), _near(self._starts, right.x0)) >= many
            return not is_gutter or (opens_line and _LABEL.fullmatch(left.text) is not None)
        return False

    @cached_property
    def _starts(self) -> Counter[int]:
        return Counter([round(piece.x0 / 2) for piece in self._pieces])

    @cached_property
    def _ends(self) -> Counter[int]:
        return Counter([round(piece.x1 / 2) for piece in self._pieces])

    @cached_property
    def _column_ends(self) -> Counter[int]:
        return Counter([round(piece.x1 / 2) for piece in self._pieces if len(piece.text) > 25])


def _near(edges: Counter[int], x: float) -> int:
    at = round(x / 2)
    return edges[at - 1] + edges[at] + edges[at + 1]


def _is_first_word(left: Line, right: Line, gap: float) -> bool:
    if _LABEL.fullmatch(left.text):
        return True
    is_word = len(left.text) < 16 and " " not in left.text
    return is_word and gap < _LOOSE_GAP and abs(left.size - right.size) < 1


def _is_loose(left: Line, right: Line, gap: float) -> bool:
    """Justification in a narrow column can leave every word standing alone."""
    shorter, longer = sorted((len(left.text), len(right.text)))
    if shorter >= 20 or _LABEL.fullmatch(right.text) or abs(left.size - right.size) > 3:
        return False
    return gap < _LOOSE_GAP or (longer < 20 and left.block == right.block)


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
            space = first.size if _is_word_by_itself(cap, first, lines) else 0
            whole = joined([cap._replace(x1=first.x0 - space), first])
            lines = [whole if line is first else line for line in lines if line is not cap]
    return lines


def _is_word_by_itself(cap: Line, first: Line, lines: list[Line]) -> bool:
    """Whether "A" and "long" make two words: the rest of the page shows which is in use."""
    if cap.text not in ("A", "I"):
        return False
    words = {word for line in lines if line is not first for word in line.text.lower().split()}
    rest = first.text.split()[0].lower()
    return rest in words and cap.text.lower() + rest not in words


def evened_out(lines: list[Line]) -> list[Line]:
    """Recognised lines without their guessed fonts, each in the size usual among its neighbours."""
    evened = []
    for line in lines:
        near = [
            other.size
            for other in lines[:500]
            if abs(other.baseline - line.baseline) < 5 * line.size
            and other.x0 < line.x1
            and line.x0 < other.x1
            and abs(other.size - line.size) < 0.17 * max(line.size, other.size)
        ]
        spans = tuple(span._replace(font="", bold=False, italic=False) for span in line.spans)
        size = median_high(near or [line.size])
        evened.append(line._replace(size=size, font="", bold=False, spans=spans))
    return evened
