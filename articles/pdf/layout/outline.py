"""Works out which heading stands under which."""

import re
from typing import NamedTuple

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box

_OPENING = re.compile(r"(?i)introd|background")


class _Heading(NamedTuple):
    text: str
    depth: int | None  # 2 for "3.1"
    weight: tuple[float, bool, bool, bool]  # greater for a heading that stands out more
    is_main: bool


class Outline:
    """The headings that enclose the place reached in an article, outermost first."""

    def __init__(self) -> None:
        self._open: list[_Heading] = []

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(heading.text for heading in self._open)

    def enter(self, text: str, box: Box) -> None:
        """Close the sections that the heading ends, and open its own."""
        text = text.replace(" | ", " ").strip("■▪●•◆| :")
        number = cues.SECTION_NUMBER.match(text)
        depth = (
            None
            if number is None
            else number[1].count(".") + 1
            if number[1]
            else 1
            if number[2]
            else 2
        )
        upright = not box.lines[0].spans[-1].italic
        size = max(span.size for span in box.lines[0].spans)
        weight = (round(size * 2) / 2, text.isupper(), box.bold, upright)
        is_main = any(cues.is_heading(cue, text) for cue in (cues.MAIN_HEADING, cues.BACK_HEADING))
        heading = _Heading(text, depth, weight, is_main)
        while self._open and not _is_under(heading, self._open[-1]):
            self._open.pop()
        self._open.append(heading)


def _is_under(heading: _Heading, outer: _Heading) -> bool:
    if heading.depth and outer.depth:
        return heading.depth > outer.depth
    if heading.is_main or heading.depth == 1:
        return False
    if outer.depth or heading.depth:
        return True if heading.depth else heading.weight <= outer.weight
    # Where all headings look alike, only "Methods" and its like are known to have parts.
    has_parts = outer.is_main and not _OPENING.search(outer.text)
    return heading.weight < outer.weight or (has_parts and heading.weight == outer.weight)
