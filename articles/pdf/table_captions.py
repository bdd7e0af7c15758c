"""Finds the captions that tables are searched from."""

import re
from functools import reduce
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line
from litsift.articles.pdf.table_sheet import Prose, Sheet, joined

_LABEL = re.compile(
    r"(?:(?:Supplementa\w+|Appendix|Extended Data|Online) |e)?"
    r"(?i:table|tab\.|tab[el]{1,3}a|tabelle|tableau|quadro|cuadro)"
    r"(?: ?(?P<number>[A-Z]?-?\d+(?:\.\d+)?[A-Za-z]?|[IVX]+|[A-Z])\b|(?=[.:]? [A-Z]|[.:]?$))"
    r"(?P<rest>.{0,12})"
)
_LABEL_STARTS = ("T", "Supp", "App", "Ext", "Onl", "eT", "Qua", "QUA", "Cua", "CUA", "tab")
_RUNS_ON = re.compile(r"\.?\d*[,;)\]]| (?!cont)[a-z]{2,}\b| \((?![Cc]ont)[a-z]{2}")
_FIGURE_LABEL = re.compile(r"(?i:fig(?:ur[ea])?|abb|scheme|box|panel)\.? ?[A-Z]?\d+\b(?![,;)])")


class Caption(NamedTuple):
    """The lines of a caption, and the box around them."""

    lines: list[Line]
    number: str
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def text(self) -> str:
        return reduce(joined, (line.text for line in self.lines))


def table_number(line: Line) -> str | None:
    """The number of the table whose caption this line could begin; empty if it has none."""
    match = line.text.startswith(_LABEL_STARTS) and _LABEL.match(line.text)
    if not match or _RUNS_ON.match(match["rest"]) or (line.text[0] == "t" and not line.bold):
        return None
    return match["number"] or ""


def begins_caption(line: Line) -> bool:
    """True where the caption of a table or a figure could begin."""
    return bool(table_number(line) or _FIGURE_LABEL.match(line.text))


def find_captions(sheet: Sheet, prose: Prose) -> list[Caption]:
    """The table captions of a sheet."""
    captions = []
    for index, line in enumerate(sheet.lines):
        number = table_number(line)
        if number is not None and not _ends_sentence(sheet, index, prose):
            lines = _paragraph(sheet, index)
            x0, x1 = min(part.x0 for part in lines), max(part.x1 for part in lines)
            captions.append(Caption(lines, number, x0, line.y0, x1, lines[-1].y1))
    # One that is set like prose may be prose after all, so it gets the last pick of tables.
    return sorted(captions, key=lambda caption: prose.sets(caption.lines[0]))


def _ends_sentence(sheet: Sheet, index: int, prose: Prose) -> bool:
    """As in "... are given in / Table 2. The ...": the line above is prose that runs into it."""
    line = sheet.lines[index]
    return not line.spans[0].bold and any(
        0.5 * line.size < line.baseline - above.baseline < 2.1 * line.size
        and above.x0 < line.x0 + line.size < above.x1
        and abs(above.size - line.size) < 0.2
        and above.text[-1] not in ".:)"
        and prose.sets(above)
        for above in sheet.lines[max(0, index - 8) : index]
    )


def _paragraph(sheet: Sheet, index: int) -> list[Line]:
    """The label's line, a title beside it, and the lines that carry on below."""
    label = sheet.lines[index]
    near = sheet.lines[max(0, index - 6) : index + 80]
    lines = [label]
    for line in sorted(_level_with(label, near), key=lambda line: line.x0):
        if 0 <= line.x0 - lines[-1].x1 < 2 * label.size and _same_side(sheet, lines[-1], line):
            if len(lines[-1].text) > 14 and line.x0 - lines[-1].x1 > label.size:
                break
            lines.append(line)
    x0, x1 = label.x0, lines[-1].x1
    for line in near:
        last = lines[-1]
        step = (line.baseline - last.baseline) / last.size
        if step < 0.5 or line.x1 < x0 or line.x0 > x1:
            continue
        is_title = len(lines) == 1 and len(label.text) < 14  # the label stood alone
        if step > (2.2 if is_title else 1.6) or table_number(line):
            break
        if not is_title and abs(line.size - last.size) > 0.35:
            break
        x0, x1 = min(x0, line.x0), max(x1, line.x1)
        is_row = any(other.x0 < x1 and other.x1 > x0 for other in _level_with(line, near))
        if is_row or _is_ruled_off(sheet, last, line, is_title) or not _is_aligned(lines, line):
            break
        lines.append(line)
    return lines


def _level_with(line: Line, others: list[Line]) -> list[Line]:
    reach = 0.4 * line.size
    return [o for o in others if abs(o.baseline - line.baseline) < reach and o is not line]


def _same_side(sheet: Sheet, label: Line, title: Line) -> bool:
    """False when a rule starts between the two: the table then stands beside its caption."""
    return table_number(title) is None and not any(
        label.x1 < rule.x0 < title.x0 + 1 and abs(rule.y - label.y0) < label.size
        for rule in sheet.rules
    )


def _is_ruled_off(sheet: Sheet, upper: Line, lower: Line, is_title: bool) -> bool:
    if is_title and len(lower.text) > 30:
        return False
    return any(
        upper.baseline < rule.y < lower.baseline - 0.5 * lower.size
        and rule.overlap(lower.x0, lower.x1) > 0.9 * (lower.x1 - lower.x0)
        for rule in sheet.rules
    )


def _is_aligned(lines: list[Line], line: Line) -> bool:
    """Flush left, hanging under the title, or centred."""
    label, last = lines[0], lines[-1]
    off_centre = abs(line.x0 + line.x1 - label.x0 - last.x1) / 2
    return line.x0 < label.x0 + 6 * label.size or off_centre < label.size
