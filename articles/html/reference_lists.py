"""Finds a page's reference lists, by heading, by role or by look."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from litsift.articles.html.entries import (
    LABEL,
    OPENING_NAME,
    YEAR,
    Entry,
    cut_entries,
    is_reference,
    label_of,
)
from litsift.articles.html.passages import BOLD_HEADING, Passage, common_path, lower_case_share
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.regions import SET_ASIDE

_SOURCE = re.compile(r"\d\)?[:,] ?[A-Za-z]?\d|\d[–-]\d|[:;,] (?:19|20)\d\d\.?$|Press|http")
_LIST_TAGS = ("ol", "ul", "dl")
_NOT_ENTRIES = frozenset({"clutter", "foreign", "related"})


@dataclass(frozen=True)
class ReferenceList:
    """`passages[start:end]` of the page, with its heading, holds these entries."""

    start: int
    end: int
    entries: list[Entry]


def find_lists(passages: list[Passage]) -> list[ReferenceList]:
    lists = list(_announced_lists(passages))
    return lists or list(_unannounced_lists(passages))


def _announced_lists(passages: list[Passage]) -> Iterator[ReferenceList]:
    at = 0
    while at < len(passages):
        passage = passages[at]
        end = at + 1
        if "foreign" not in passage.roles:
            if (passage.level or passage.linked) and _is_list_heading(passage):
                found = _list_in(passages, at, at + 1, _end_of_section(passages, at))
            elif "references" in passage.roles:
                end = _end_of_region(passages, at)
                found = _list_in(passages, at, at, end)
            else:
                found = None
            if found:
                yield found
                end = found.end
        at = end


def _is_list_heading(passage: Passage) -> bool:
    """A heading, or the link that unfolds the list, but not an item of a menu."""
    may_head = passage.level or (
        passage.linked and len(passage.text) < 40 and passage.path[-1].tag != "li"
    )
    return bool(may_head) and heading_kind(passage.text) == "references"


def _end_of_region(passages: list[Passage], start: int) -> int:
    region = next(r for r in passages[start].regions if r.role == "references")
    end = start + 1
    while end < len(passages) and region in passages[end].regions:
        if _is_list_heading(passages[end]) and passages[end].level:
            break
        end += 1
    return end


def _end_of_section(passages: list[Passage], heading_at: int) -> int:
    """At the next heading of its rank, or where the element that holds heading and list ends."""
    heading = passages[heading_at]
    if heading.linked and not heading.level:  # a tab or a menu item, unless the list follows
        following = passages[heading_at + 1 : heading_at + 3]
        if not is_reference(following):
            return heading_at + 1
    opening = passages[heading_at + 1 : heading_at + 12]
    first = next((p for p in opening if len(p.text) > 25), opening[-1] if opening else heading)
    section = common_path([heading, first])
    shapes: set[tuple[object, ...]] = set()
    measured = heading_at + 1
    for at in range(heading_at + 1, len(passages)):
        passage = passages[at]
        if _is_list_heading(passage) or _closes_list(passage, heading, len(section)):
            return at
        if not passage.within(section):  # a list that was loaded in pieces goes on
            shapes.update(map(_shape, passages[measured:at]))
            measured = at
            if _shape(passage) not in shapes:
                return at
    return len(passages)


def _closes_list(passage: Passage, heading: Passage, section_depth: int) -> bool:
    if not passage.level or any(e.tag == "li" for e in passage.path[section_depth:]):
        return False
    if passage.level >= BOLD_HEADING and (
        YEAR.search(passage.text) or len(passage.path) > len(heading.path) + 2
    ):
        return False  # a title in bold, or a journal called "Methods"
    kind = heading_kind(passage.text)
    return passage.level <= (heading.level or BOLD_HEADING) or kind in ("body", "reply", "clutter")


def _shape(passage: Passage) -> tuple[object, ...]:
    return len(passage.path), *[element.tag for element in passage.path[-4:]]


def _list_in(passages: list[Passage], start: int, first: int, end: int) -> ReferenceList | None:
    around = set(passages[start].regions)
    inside = [
        passage
        for passage in passages[first:end]
        if passage.roles.isdisjoint(_NOT_ENTRIES)
        or all(r.role not in _NOT_ENTRIES or r in around for r in passage.regions)
    ]
    entries = cut_entries(inside)
    if not entries:
        return None
    return ReferenceList(start, passages.index(entries[-1][-1], first) + 1, entries)


def _unannounced_lists(passages: list[Passage]) -> Iterator[ReferenceList]:
    """Runs of reference-like lines that follow the prose, as at the foot of a letter."""
    first_prose = next((at for at, p in enumerate(passages) if p.is_prose), len(passages))
    dated = [
        at
        for at in range(first_prose + 1, len(passages))
        if ("table" not in passages[at].roles or LABEL.fullmatch(passages[at - 1].text))
        and _is_bare_reference(passages[at])
        and (SET_ASIDE - {"note"}).isdisjoint(passages[at].roles)
    ]
    done = 0
    cuts = [k + 1 for k, (a, b) in enumerate(pairwise(dated)) if _parted(passages[a + 1 : b])]
    for first, last in pairwise([0, *cuts, len(dated)] if dated else []):
        start, end = _whole_list(passages, dated[first], dated[last - 1] + 1)
        found = _list_in(passages, start, start, end)
        if (
            found
            and found.start >= done
            and (len(found.entries) > 1 or _is_sole_reference(passages, found))
        ):
            yield found
            done = found.end


def _is_sole_reference(passages: list[Passage], found: ReferenceList) -> bool:
    """One line makes a list only if it is number 1 and the bulk of the prose stands before it."""
    before = sum(len(p.text) for p in passages[: found.start] if p.is_prose)
    after = sum(len(p.text) for p in passages[found.end :] if p.is_prose)
    entry = found.entries[0]
    return before > after and _is_numbered(entry) and label_of(entry) in (1, None)


def _whole_list(passages: list[Passage], start: int, end: int) -> tuple[int, int]:
    """A run takes in the other items of its list, and the line that holds its first number."""
    path = common_path(passages[start:end])
    depth = next((d for d in range(len(path), 0, -1)[:4] if path[d - 1].tag in _LIST_TAGS), 0)
    while depth and start and passages[start - 1].within(path[:depth]):
        start -= 1
    while depth and end < len(passages) and passages[end].within(path[:depth]):
        end += 1
    for earlier in range(start, max(0, start - 4), -1):
        if label_of([passages[earlier]]) == 1:
            return earlier, end
    return start, end


def _is_bare_reference(passage: Passage) -> bool:
    text = passage.text
    if not 20 < len(text) < 600 or passage.level or not is_reference([passage]):
        return False
    if phrase("front line").match(text):
        return False
    if not _SOURCE.search(text) or (lower_case_share(text) > 0.7 and not _is_numbered([passage])):
        return False
    return bool(OPENING_NAME.match(text)) or _is_numbered([passage])


def _is_numbered(entry: Entry) -> bool:
    return label_of(entry) is not None or any(e.tag == "ol" for e in entry[0].path[-3:])


def _parted(between: list[Passage]) -> bool:
    lines = [passage for passage in between if len(passage.text) > 40]
    return len(lines) > 3 or any(p.level or len(p.text) > 400 for p in between)
