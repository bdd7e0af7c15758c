"""Splits a reference list into its entries: by their numbers, their indents or their wording."""

import re
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.pdf.geometry import Line
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box

_MISREAD_LABEL = re.compile(r"[\[\]1lI(] ?([\dlIO]{1,3}?) ?[\]1lIJ)] ?(?=[A-Z][a-z]|[a-z]{2,3} )")
_LETTERS_TO_DIGITS = str.maketrans("lIO", "110")


class Entry(NamedTuple):
    label: str | None
    text: str  # its lines, parted by line feeds


def split_entries(boxes: list[Box]) -> list[Entry]:
    """The entries of one list, in order."""
    lines = [line for box in boxes for line in box.lines]
    texts = _with_brackets_mended([line.text for line in lines])
    if first := _first_label(texts):
        return _by_number(texts, first)
    starts = _by_indent(boxes) or _by_spacing(boxes) or _by_wording(lines)
    bounds = sorted({0, *starts, len(lines)})
    return [Entry(None, "\n".join(n.text for n in lines[a:b])) for a, b in pairwise(bounds)]


def _with_brackets_mended(lines: list[str]) -> list[str]:
    """OCR takes the brackets of "[2]" for ones: "121". Such a label is known by its turn."""
    mended, number = [], 1
    for line in lines:
        found = _MISREAD_LABEL.match(line)
        digits = found[1].translate(_LETTERS_TO_DIGITS) if found else "0"
        if found and number <= int(digits) <= number + 2:
            line, number = f"[{digits}] {line[found.end() :]}", int(digits) + 1
        mended.append(line)
    return mended if number > 3 else lines


def _first_label(lines: list[str]) -> cues.Label | None:
    """A list is numbered if it opens with a number, or soon starts counting."""
    labels = [label for line in lines[:40] if (label := cues.label_of(line))]
    counting = [a for a, b in pairwise(labels) if (b.number, b.form) == (a.number + 1, a.form)]
    return cues.label_of(lines[0]) or (counting[0] if len(counting) > 2 else None)


def _by_number(lines: list[str], first: cues.Label) -> list[Entry]:
    """A label counts only in its turn: a line may also open with a volume or a page number."""
    labels = [cues.label_of(line) for line in lines]
    numbers = [label.number if label else None for label in labels]
    entries: dict[int, list[str]] = {}
    number = first.number - 1
    for index, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and label.number not in entries:
            upcoming = numbers[index + 1 : index + 16]
            in_turn = label.number == number + 1 and (
                label.form == first.form or label.number not in upcoming
            )
            skips = label.form == first.form and number + 1 not in upcoming
            if in_turn or (skips and (label.number + 1 in upcoming or label.number == number + 2)):
                number, line = label.number, line[label.length :]
                entries[number] = []
        entries.setdefault(number, []).append(line)
    whole = [Entry(str(n), "\n".join(parts).strip()) for n, parts in sorted(entries.items())]
    return [part for entry in whole for part in _run_in_entries(entry, entries)]


def _run_in_entries(entry: Entry, known: dict[int, list[str]]) -> list[Entry]:
    """Some journals run the entries on, so that a missing number stands inside a line."""
    parts = []
    number, text = int(entry.label or 0), entry.text
    while number + 1 not in known:
        found = re.search(rf"(?<=[.;)])\s(?:\[{number + 1}\]|{number + 1}\.)\s(?=[A-Z])", text)
        if not found or not cues.YEAR.search(text, found.end()):
            break
        parts.append(Entry(str(number), text[: found.start()]))
        number, text = number + 1, text[found.end() :]
    return [*parts, Entry(str(number), text)]


def _columns(boxes: list[Box]) -> list[list[Line]]:
    columns = [list(boxes[0].lines)]
    for above, box in pairwise(boxes):
        if box.page != above.page or box.y0 < above.y0 or abs(box.x0 - above.x0) > 6 * box.size:
            columns.append([])
        columns[-1] += box.lines
    return columns


def _by_indent(boxes: list[Box]) -> list[int]:
    """Entries hang, or have their first line indented: names show which margin starts them."""
    lines: list[Line] = []
    indented: list[bool | None] = []  # None in a column that has only one margin
    for column in _columns(boxes):
        left = min(line.x0 for line in column)
        inside = [line.x0 - left > 0.45 * line.size for line in column]
        lines += column
        indented += inside if any(inside) else [None] * len(column)
    counts = {margin: indented.count(margin) for margin in (False, True)}
    if min(counts.values()) < 0.12 * len(lines):
        return []
    named = dict.fromkeys(counts, 0)
    for line, margin in zip(lines[:80], indented, strict=False):
        if margin is not None and cues.AUTHOR.match(line.text):
            named[margin] += 1
    opening = indented[0] is True and named[True] >= named[False]
    return [
        i
        for i, margin in enumerate(indented)
        if margin is opening or (margin is None and i and _opens_entry(lines[i], lines[i - 1]))
    ]


def _by_spacing(boxes: list[Box]) -> list[int]:
    """Entries that are set apart: by a gap that makes each a box, or by a smaller one."""
    lines = [line for box in boxes for line in box.lines]
    steps = [b.baseline - a.baseline for a, b in pairwise(lines)]
    downwards = sorted(step for step in steps if step > 0)
    if not downwards:
        return []
    apart = downwards[len(downwards) // 5] * 1.12
    if sum(step > apart for step in steps) < 0.15 * len(steps):
        return []
    return [
        i
        for i, step in enumerate(steps, 1)
        if (step > apart if 0 < step < 4 * apart else _opens_entry(lines[i], lines[i - 1]))
    ]


def _by_wording(lines: list[Line]) -> list[int]:
    starts, dated = [], False
    right = max(line.x1 - line.x0 for line in lines)
    for index, (before, line) in enumerate(pairwise(lines), 1):
        dated = dated or cues.YEAR.search(before.text) is not None
        after_short = before.x1 - before.x0 < 0.7 * right and line.text[0].isupper()
        if dated and (after_short or _opens_entry(line, before)):
            starts.append(index)
            dated = False
    return starts


def _opens_entry(line: Line, before: Line) -> bool:
    closed = before.text[-1] in ".)]" or before.text[-1].isdigit() or "/" in before.text[-30:]
    return closed and cues.AUTHOR.match(line.text) is not None
