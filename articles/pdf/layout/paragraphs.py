"""Cuts a box into paragraphs, and parts the headings from them."""

from itertools import pairwise

from litsift.articles.pdf.geometry import Line, Span
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, make_box


def split_paragraphs(box: Box) -> list[Box]:
    """A wrong cut inside a sentence does no harm: `prose.py` rejoins what is unfinished."""
    lines = box.lines
    cuts = [0]
    for index in range(1, len(lines)):
        before, line = lines[index - 1], lines[index]
        if not line.text[0].islower() and _breaks(before, line, box, index - cuts[-1]):
            cuts.append(index)
    if len(cuts) == 1:
        return [box]
    return [
        make_box(lines[a:b], box.page, box.drawn, a == 0) for a, b in pairwise([*cuts, len(lines)])
    ]


def _breaks(before: Line, line: Line, box: Box, lines_so_far: int) -> bool:
    slack = box.x1 - before.x1
    # The next line's first word would have fitted, so the line was ended on purpose.
    first_word = len(line.text.partition(" ")[0]) + 2
    is_short = slack > first_word * (line.x1 - line.x0) / len(line.text) + line.size
    if cues.ends_sentence(before.text):
        return (
            is_short
            or line.x0 - before.x0 > 0.6 * line.size
            or _style(line.spans[0]) != _style(_last_word(before))
            or cues.KEYWORDS.match(line.text) is not None
        )
    if lines_so_far > 3 and not is_short:
        return False
    if is_short and cues.is_heading(cues.MAIN_HEADING, before.text):
        return True
    if before.font != line.font or before.bold != line.bold:
        return is_short or _style(_last_word(before)) != _style(line.spans[0])
    return is_short and (slack > 0.3 * (box.x1 - box.x0) or cues.NOTE.match(line.text) is not None)


def _style(span: Span) -> tuple[bool, bool]:
    return span.bold, span.italic


def _last_word(line: Line) -> Span:
    """Stops and citation marks at the end of a line are often in a style of their own."""
    return next((span for span in reversed(line.spans) if len(span.text) > 2), line.spans[-1])
