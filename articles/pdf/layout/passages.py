"""A paragraph with its role, and the tests of type and place that the labelling stages share."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, prose_sizes, same_size

# "front" is the matter around the title; "stray" is left out: labels in figures, formulas.
Role = Literal["title", "front", "heading", "abstract", "body", "caption", "note", "stray"]


@dataclass(slots=True)
class Passage:
    """A paragraph, and the role that the stages so far have given it."""

    box: Box
    role: Role = "stray"


@dataclass(frozen=True)
class BodyStyle:
    """The type that an article's prose is set in."""

    size: float
    font: str
    bold: bool
    other_sizes: tuple[float, ...]  # some journals set the methods in smaller type

    def matches(self, box: Box) -> bool:
        return box.font == self.font and (
            same_size(self.size, box.size) or any(same_size(s, box.size) for s in self.other_sizes)
        )


def body_style(boxes: list[Box]) -> BodyStyle:
    """The type of most of the prose in these paragraphs."""
    size, *others = prose_sizes(boxes)
    fonts: Counter[tuple[str, bool]] = Counter()
    for box in boxes:
        if same_size(size, box.size):
            fonts[box.font, box.bold] += len(box.text)
    return BodyStyle(size, *max(fonts, key=fonts.__getitem__, default=("", False)), tuple(others))


def is_prose(box: Box) -> bool:
    """Running text, as against labels, cells, formulas and lists of names."""
    text = box.text
    if len(text) < 16 * len(box.lines) or text.count(" ") < 4:
        return False
    plainness = cues.plainness(text[:400])
    if cues.ends_sentence(text):
        return plainness > 0.5
    return len(text) > 38 and plainness > (0.6 if len(box.lines) > 1 else 0.75)


def is_right_below(box: Box, above: Box, lines: float) -> bool:
    """Whether the box starts in the same column, at most so many lines further down."""
    beside = box.x0 > above.x1 or box.x1 < above.x0
    return box.page == above.page and not beside and -2 < box.y0 - above.y1 < lines * box.size
