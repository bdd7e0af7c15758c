"""Finds a page's reference lists, by heading, by role or by look, and cuts them into entries."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import BOLD_HEADING, Passage, common_path, lower_case_share
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.regions import SET_ASIDE, links_to_source
from litsift.articles.typography import unraised

Entry = list[Passage]

LABEL = re.compile(r"[\[(]?([0-9]{1,4}|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4})(?!\d)\s?[\])]?\.?\s*")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|[Ii]n press")
_NAME_OR_PAGES = re.compile(
    r"\b[A-Z]\.|[a-z],? [A-Z]{1,3}\b[,.:; ]|\b[A-Z]{1,3} [A-Z][a-z]+,|et al"
    r"|\d\)?: ?\w?\d|\d[–-]\d|http"
)
_SOURCE = re.compile(r"\d\)?[:,] ?[A-Za-z]?\d|\d[–-]\d|[:;,] (?:19|20)\d\d\.?$|Press|http")
_OPENING_NAME = re.compile(
    r"[\W\d⁰¹²³⁴-⁹]{0,8}(?:[A-Z]\.|(?:[a-z]{2,3} ){0,2}[^\W\d_a-z]\S+ (?:[A-Z]\S+ )?"
    r"(?:[A-Z]{1,3}(?:[,.:;]| et al| \(?\d{4})))"
)
_LIST_TAGS = ("ol", "ul", "dl")
_NOT_ENTRIES = frozenset({"clutter", "foreign", "related"})
_LONGEST_ENTRY = 2000


@dataclass(frozen=True)
class ReferenceList:
    """`passages[start:end]` of the page, with its heading, holds these entries."""

    start: int
    end: int
    entries: list[Entry]


def find_lists(passages: list[Passage]) -> list[ReferenceList]:
    lists = list(_announced_lists(passages))
    return lists or list(_unannounced_lists(passages))


def entry_text(entry: Entry) -> str:
    return entry[0].text if len(entry) == 1 else " ".join([passage.text for passage in entry])


def _is_reference(entry: Entry) -> bool:
    text = entry_text(entry)
    if len(text) > _LONGEST_ENTRY or not _YEAR.search(text):
        return False
    if _OPENING_NAME.match(text):
        return True
    if any(map(links_to_source, entry)) or (len(text) > 400 and lower_case_share(text) > 0.7):
        return False
    return bool(_NAME_OR_PAGES.search(text))


def _announced_lists(passages: list[Passage]) -> Iterator[ReferenceList]:
    at = 0
    while at < len(passages):
        passage = passages[at]
        end = at + 1
        if "foreign" not in passage.roles:
            if _is_list_heading(passage):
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
    if not (passage.level or passage.linked) or len(passage.text) > 40:
        return False
    return (bool(passage.level) or passage.path[-1].tag != "li") and heading_kind(
        passage.text
    ) == "references"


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
        if not _is_reference(following):
            return heading_at + 1
    opening = passages[heading_at + 1 : heading_at + 12]
    first = next((p for p in opening if len(p.text) > 25), opening[-1] if opening else heading)
    section = common_path([heading, first])
    shapes = set()
    for at in range(heading_at + 1, len(passages)):
        passage = passages[at]
        if _is_list_heading(passage) or _closes_list(passage, heading, len(section)):
            return at
        if passage.within(section):
            shapes.add(_shape(passage))
        elif _shape(passage) not in shapes:  # a list that was loaded in pieces goes on
            return at
    return len(passages)


def _closes_list(passage: Passage, heading: Passage, section_depth: int) -> bool:
    if not passage.level or any(e.tag == "li" for e in passage.path[section_depth:]):
        return False
    if passage.level >= BOLD_HEADING and (
        _YEAR.search(passage.text) or len(passage.path) > len(heading.path) + 2
    ):
        return False  # a title in bold, or a journal called "Methods"
    kind = heading_kind(passage.text)
    return passage.level <= (heading.level or BOLD_HEADING) or kind in ("body", "reply", "clutter")


def _shape(passage: Passage) -> tuple[object, ...]:
    return len(passage.path), *(element.tag for element in passage.path[-4:])


def _list_in(passages: list[Passage], start: int, first: int, end: int) -> ReferenceList | None:
    around = set(passages[start].regions)
    inside = [
        passage
        for passage in passages[first:end]
        if passage.roles.isdisjoint(_NOT_ENTRIES)
        or all(r.role not in _NOT_ENTRIES or r in around for r in passage.regions)
    ]
    entries = _trimmed([_visible(entry) for entry in _entries(inside)])
    if not entries:
        return None
    return ReferenceList(start, passages.index(entries[-1][-1], first) + 1, entries)


def _entries(group: list[Passage]) -> list[Entry]:
    """Descends the tree until the parts are single references."""
    entries: list[Entry] = []
    waiting = [group] if group else []
    list_depth, top = len(common_path(group)), True
    while waiting:
        group = waiting.pop()
        if len(group) == 1:
            entries.append(group)
            continue
        path = common_path(group)
        parts = _parts(group, len(path))
        tag = "li" if any(map(_is_item, path[list_depth:])) else path[-1].tag
        if len(parts) > 1 and _holds_several(parts, tag, top):
            waiting += reversed(parts)
        else:
            entries.append(group)
        top = False
    return _rejoined(entries)


def _parts(group: list[Passage], depth: int) -> list[list[Passage]]:
    """The passages by child of their common element. Each of its own lines is a part."""
    parts: list[list[Passage]] = []
    for child, members in groupby(group, lambda p: p.path[depth] if len(p.path) > depth else p):
        if parts and getattr(child, "tag", "") == "dd":
            parts[-1] += members
        else:
            parts.append(list(members))
    return parts


def _holds_several(parts: list[list[Passage]], tag: str, top: bool) -> bool:
    if tag == "ol" or (tag in ("li", "tr") and not top):
        return tag == "ol"
    dated = sum(bool(_YEAR.search(entry_text(_visible(part)))) for part in parts)
    if tag in ("li", "tr"):
        return dated > 2
    if top or tag in ("tbody", "table", "dl"):
        return dated > 1 or any(_is_several(part) for part in parts)
    return dated > 2 or any(_is_several(part) for part in parts if len(part) > 2)


def _is_several(part: list[Passage]) -> bool:
    if any(passage.path[-1].tag == "li" for passage in part) and len(part) > 8:
        return sum(bool(_YEAR.search(passage.text)) for passage in part) > 2
    return sum(bool(_YEAR.search(passage.text)) for passage in _visible(part)) > 3


def _rejoined(entries: list[Entry]) -> list[Entry]:
    """Where only <br> parts the entries, it also breaks long ones into lines."""
    numbered = sum(_label(entry) is not None for entry in entries[:3]) > 0 and _label(entries[0])
    result: list[Entry] = []
    expected = numbered or 0
    for entry in entries:
        if numbered:
            goes_on = _label(entry) != expected
            expected += not goes_on
        else:
            goes_on = bool(result) and not (_is_reference(result[-1]) and _opens_entry(entry))
        label_alone = bool(result) and LABEL.fullmatch(entry_text(result[-1]))
        if result and ((goes_on and entry[0].after_break) or label_alone):
            result[-1] = result[-1] + entry
        else:
            result.append(entry)
    return result


def _opens_entry(entry: Entry) -> bool:
    return bool(re.match(r"(?:[a-z]{2,3} ){0,2}[^\W\d_a-z][^\d]{3}", entry[0].text))


def _label(entry: Entry) -> int | None:
    match = LABEL.match(entry[0].text)
    return int(unraised(match[1])) if match else None


def _visible(entry: Entry) -> Entry:
    """Without what is hidden within it, such as the cited paper's abstract."""
    if len(entry) == 1:
        return entry
    hidden = [sum(region.role == "hidden" for region in p.regions) for p in entry]
    least = min(hidden)
    return [passage for passage, count in zip(entry, hidden, strict=True) if count == least]


def _trimmed(entries: list[Entry]) -> list[Entry]:
    """Without subheadings, buttons and whatever follows the list in the same section."""
    entries = [e for e in entries if not (len(e) == 1 and 0 < e[0].level < BOLD_HEADING)]
    likely = [_is_reference(entry) for entry in entries]
    places = [_place(entry) for entry in entries]
    usual = Counter(place for place, is_likely in zip(places, likely, strict=True) if is_likely)
    if not usual:
        return []
    commonest = usual.most_common(1)[0][0]
    numbered = _label(entries[likely.index(True)]) is not None
    kept: list[Entry] = []
    for at, entry in enumerate(entries):
        text = entry_text(entry)
        has_label = numbered and _label(entry) is not None
        listed = usual[places[at]] > 0 if places[at][1] else places[at] == commonest and has_label
        listed = listed or (has_label and places[at][1])
        if (listed and (has_label or not numbered or likely[at])) or (
            (places[at] == commonest or usual[places[at]] > 1)
            and not phrase("front line").match(text)
            and not (numbered and _label(entry) is None)
            and (likely[at] or (len(text) > 25 and any(likely[at + 1 : at + 4])))
        ):
            kept.append(entry)
    return kept if sum(likely) >= 0.4 * len(kept) else []


def _is_item(element: Element) -> bool:
    return element.tag == "li" or element.get("role") == "listitem"


def _place(entry: Entry) -> tuple[object, bool]:
    """Where in the tree an entry stands, and whether that is an item of a list."""
    path = entry[0].path
    for depth in range(len(common_path(entry)), 0, -1):
        if _is_item(path[depth - 1]):
            return path[depth - 2], True
    return tuple(element.tag for element in path[-2:]), False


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
    return before > after and _is_numbered(entry) and _label(entry) in (1, None)


def _whole_list(passages: list[Passage], start: int, end: int) -> tuple[int, int]:
    """A run takes in the other items of its list, and the line that holds its first number."""
    path = common_path(passages[start:end])
    depth = next((d for d in range(len(path), 0, -1)[:4] if path[d - 1].tag in _LIST_TAGS), 0)
    while depth and start and passages[start - 1].within(path[:depth]):
        start -= 1
    while depth and end < len(passages) and passages[end].within(path[:depth]):
        end += 1
    for earlier in range(start, max(0, start - 4), -1):
        if _label([passages[earlier]]) == 1:
            return earlier, end
    return start, end


def _is_bare_reference(passage: Passage) -> bool:
    text = passage.text
    if not 20 < len(text) < 600 or passage.level or not _is_reference([passage]):
        return False
    if phrase("front line").match(text):
        return False
    if not _SOURCE.search(text) or (lower_case_share(text) > 0.7 and not _is_numbered([passage])):
        return False
    return bool(_OPENING_NAME.match(text)) or _is_numbered([passage])


def _is_numbered(entry: Entry) -> bool:
    return _label(entry) is not None or any(e.tag == "ol" for e in entry[0].path[-3:])


def _parted(between: list[Passage]) -> bool:
    lines = [passage for passage in between if len(passage.text) > 40]
    return len(lines) > 3 or any(p.level or len(p.text) > 400 for p in between)
