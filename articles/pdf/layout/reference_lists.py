"""Finds the boxes that make up each reference list, with or without a heading."""

import re
from typing import NamedTuple

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box

_INITIALS = re.compile(r"[a-z],? [A-Z]{1,3}[.,:; ]|\b[A-Z]\. ?[A-Z]|\b[A-Z] [A-Z][a-z]+,|et al")
_LOCATOR = re.compile(r"\d ?[:,;(] ?[A-Za-z]?\d|\d[–-]\d|https?:|www\.|doi|[Pp]ress\b|pp?\. ?\d")
_FARTHEST_PAGE = 3  # figures and tables may take up whole pages in the middle of a list
_FARTHEST_BOX = 400


class ReferenceList(NamedTuple):
    boxes: list[Box]


def gather_reference_lists(boxes: list[Box]) -> list[Box | ReferenceList]:
    """The boxes in their order, with each list in the place of its first box."""
    headed = {i for i, box in enumerate(boxes) if _is_list_heading(box)}
    # Without numbers or a heading a list is only believed late in a file that has no other.
    unheaded_from = len(boxes) if headed else len(boxes) // 4
    items: list[Box | ReferenceList] = []
    taken: set[int] = set()
    for index, box in enumerate(boxes):
        if index in taken:
            continue
        if index in headed:
            members = _under_heading(boxes, index, headed)
        elif _opens_numbered(boxes, index) or (index > unheaded_from and _opens_by_author(box)):
            members = _without_heading(boxes, index, headed)
        else:
            members = []
        if members := [i for i in members if i not in taken]:
            items.append(ReferenceList([boxes[i] for i in members]))
            taken.update(members)
        else:
            items.append(box)
    return items


def _is_list_heading(box: Box) -> bool:
    return not box.text[0].islower() and cues.is_heading(cues.REFERENCES, box.text)


def _reads_like_entries(text: str) -> bool:
    """Years, initials or page numbers, and far more capitals, digits and stops than prose has."""
    text = text[:800]
    years = len(cues.YEAR.findall(text))
    if not years or years * 700 < len(text):
        return False
    marks = len(_INITIALS.findall(text)) + len(_LOCATOR.findall(text))
    return marks * 200 > len(text) and cues.plainness(text) < (
        0.89 if cues.AUTHOR.match(text) else 0.86
    )


def _opens_numbered(boxes: list[Box], index: int) -> bool:
    """Any number will do: a page of letters may open in the middle of a list."""
    box = boxes[index]
    label = cues.label_of(box.text)
    if label is None:
        return False
    # Affiliations are numbered too.
    is_address = "@" in box.text or not _LOCATOR.search(box.text, 0, 300)
    if is_address and cues.INSTITUTION.search(box.text, 0, 24):
        return False
    if _INITIALS.search(box.text, 0, 90) or _last_number(box, label.number) > label.number:
        return _reads_like_entries(box.text)
    # A report or a web page has no initials, but the entry after it may.
    second = cues.label_of(boxes[index + 1].text) if index + 1 < len(boxes) else None
    return (
        second is not None
        and (label.number, second.number) == (1, 2)
        and _reads_like_entries(box.text + boxes[index + 1].text)
    )


def _opens_by_author(box: Box) -> bool:
    return cues.AUTHOR.match(box.text) is not None and _reads_like_entries(box.text)


def _under_heading(boxes: list[Box], heading: int, headed: set[int]) -> list[int]:
    """The list may not start at once: a figure, or a footnote, can come between."""
    nearby = range(heading + 1, min(heading + 30, len(boxes)))
    for start in nearby[:5]:
        label = cues.label_of(boxes[start].text)
        if label and label.number == 1 and (start == heading + 1 or _opens_numbered(boxes, start)):
            return _members(boxes, start, headed)
    for start in nearby:
        box = boxes[start]
        if start in headed or cues.CAPTION.match(box.text):
            continue
        label = cues.label_of(box.text)
        opening = box.text + "\n" + "\n".join(b.text for b in boxes[start + 1 : start + 3])
        if start == heading + 1 and len(box.text) > 20 and _reads_like_entries(opening[:500]):
            return _members(boxes, start, headed)
        if _reads_like_entries(box.text) and (label or cues.AUTHOR.match(box.text)):
            return _members(boxes, start, headed)
    return []


def _without_heading(boxes: list[Box], start: int, headed: set[int]) -> list[int]:
    """With no heading to vouch for it, a list must start at 1 or have several entries."""
    members = _members(boxes, start, headed)
    lines = [line.text for i in members for line in boxes[i].lines]
    if label := cues.label_of(boxes[start].text):
        numbers = {found.number for line in lines if (found := cues.label_of(line))}
        is_alone = label.number == 1 and not headed and not cues.INSTITUTION.search(lines[0])
        enough = label.number + 1 in numbers or is_alone
    else:
        text = "\n".join(lines)
        entries = min(
            sum(cues.AUTHOR.match(n) is not None for n in lines), len(cues.YEAR.findall(text))
        )
        enough = entries >= 2 and len(_LOCATOR.findall(text)) >= 2
    return members if enough else []


def _members(boxes: list[Box], start: int, headed: set[int]) -> list[int]:
    """The boxes of the list's own type size, up to the last that reads like entries."""
    first = boxes[start]
    opening = cues.label_of(first.text)
    number = _last_number(first, opening.number) if opening else None
    # Text from OCR has no font, and only a rough size.
    leeway = (0.08 if first.font else 0.2) * first.size
    members = [start]
    doubtful: list[int] = []
    interrupted = False
    for index in range(start + 1, len(boxes)):
        box, last = boxes[index], boxes[members[-1]]
        is_far = box.page > last.page + _FARTHEST_PAGE or index > members[-1] + _FARTHEST_BOX
        if index in headed or is_far:
            break
        if abs(box.size - first.size) > leeway or _is_something_else(box):
            if len(box.text) > 5 and (box.size > first.size or box.bold):
                interrupted, doubtful = True, []
            continue
        if _restarts(boxes, index, number):
            break
        reached = None if number is None else _last_number(box, number)
        if reached != number or _continues(box, opening, interrupted):
            members += [i for i in doubtful if _in_line_with(boxes[i], box, last)] + [index]
            number, doubtful, interrupted = reached, [], False
        elif members[-1] == index - 1 and _finishes_entry(box, last):
            members.append(index)
        elif len(box.lines) > 6:
            interrupted, doubtful = True, []
        elif not interrupted:
            doubtful.append(index)
    return members


def _is_something_else(box: Box) -> bool:
    text = box.text
    if cues.CAPTION.match(text) or cues.is_heading(cues.BACK_HEADING, text.partition(":")[0]):
        return True
    return cues.NOTE.match(text) is not None and not text[:4].lower().startswith(
        ("http", "doi", "www")
    )


def _last_number(box: Box, number: int) -> int:
    """How far the box carries the numbering."""
    for line in box.lines:
        if (label := cues.label_of(line.text)) and number < label.number <= number + 2:
            number = label.number
    return number


def _restarts(boxes: list[Box], index: int, number: int | None) -> bool:
    label = cues.label_of(boxes[index].text)
    return bool(number and label and label.number == 1) and _opens_numbered(boxes, index)


def _continues(box: Box, opening: cues.Label | None, interrupted: bool) -> bool:
    if opening:
        label = cues.label_of(box.text)
        return label is not None and label.form == opening.form and _reads_like_entries(box.text)
    if interrupted and sum(cues.AUTHOR.match(line.text) is not None for line in box.lines) < 1:
        return False
    return _reads_like_entries(box.text)


def _finishes_entry(box: Box, last: Box) -> bool:
    """The last lines of an entry, carried over to the next column."""
    turned = box.page > last.page or box.y0 < last.y0
    unfinished = not last.text.endswith(".") or not cues.YEAR.search(last.text[-120:])
    return turned and len(box.lines) < 5 and unfinished and not box.bold


def _in_line_with(box: Box, *entries: Box) -> bool:
    """Text in a figure may share the list's type size, but not its margin."""
    return len(box.text) > 25 or any(abs(box.x0 - entry.x0) < 3 * box.size for entry in entries)
