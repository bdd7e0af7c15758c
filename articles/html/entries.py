"""What a reference looks like, and how the passages of a list are cut into entries."""

import re
from collections import Counter
from itertools import compress, groupby

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import BOLD_HEADING, Passage, common_path, lower_case_share
from litsift.articles.html.phrases import phrase
from litsift.articles.html.regions import links_to_source
from litsift.articles.typography import unraised

Entry = list[Passage]
LABEL = re.compile(r"[\[(]?([0-9]{1,4}|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4})(?!\d)\s?[\])]?\.?\s*")
# Every choice begins with a plain character, which lets the search skip ahead quickly.
YEAR = re.compile(r"1[6-9](?<!\d..)\d\d(?!\d)|20(?<!\d..)\d\d(?!\d)|press(?<=[Ii]n press)")
_NAME_OR_PAGES = re.compile(
    r"\b[A-Z]\.|[a-z],? [A-Z]{1,3}\b[,.:; ]|\b[A-Z]{1,3} [A-Z][a-z]+,|et al"
    r"|\d\)?: ?\w?\d|\d[–-]\d|http"
)
OPENING_NAME = re.compile(
    r"[\W\d⁰¹²³⁴-⁹]{0,8}(?:[A-Z]\.|(?:[a-z]{2,3} ){0,2}[^\W\d_a-z]\S+ (?:[A-Z]\S+ )?"
    r"(?:[A-Z]{1,3}(?:[,.:;]| et al| \(?\d{4})))"
)
_LONGEST_ENTRY = 2000
_SURNAME = re.compile(r"(?:[a-z]{2,3} ){0,2}[^\W\d_a-z]\D{3}")
_LEAST_LIKELY_SHARE = 0.4


def entry_text(entry: Entry) -> str:
    return entry[0].text if len(entry) == 1 else " ".join([passage.text for passage in entry])


def is_reference(entry: Entry) -> bool:
    text = entry_text(entry)
    if len(text) > _LONGEST_ENTRY or not YEAR.search(text):
        return False
    if OPENING_NAME.match(text):
        return True
    if any(map(links_to_source, entry)) or (len(text) > 400 and lower_case_share(text) > 0.7):
        return False
    return bool(_NAME_OR_PAGES.search(text))


def label_of(entry: Entry) -> int | None:
    match = LABEL.match(entry[0].text)
    return int(unraised(match[1])) if match else None


def cut_entries(passages: list[Passage]) -> list[Entry]:
    """No entries, if too few of them look like references."""
    return _trimmed([_visible(entry) for entry in _rejoined(_smallest_parts(passages))])


def _smallest_parts(group: list[Passage]) -> list[Entry]:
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
    return entries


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
    """One entry may show two years; the `top` element is known to hold the whole list."""
    if tag == "ol" or (tag in ("li", "tr") and not top):
        return tag == "ol"
    dated = sum(bool(YEAR.search(entry_text(_visible(part)))) for part in parts)
    if tag in ("li", "tr"):
        return dated > 2
    if top or tag in ("tbody", "table", "dl"):
        return dated > 1 or any(_is_several(part) for part in parts)
    return dated > 2 or any(_is_several(part) for part in parts if len(part) > 2)


def _is_several(part: list[Passage]) -> bool:
    """Is this part a list in its turn, such as the second of two columns?"""
    if any(passage.path[-1].tag == "li" for passage in part) and len(part) > 8:
        return sum(bool(YEAR.search(passage.text)) for passage in part) > 2
    return sum(bool(YEAR.search(passage.text)) for passage in _visible(part)) > 3


def _rejoined(entries: list[Entry]) -> list[Entry]:
    """Joins a number to its entry, and the lines of an entry that <br> broke."""
    number = label_of(entries[0]) if entries else None
    result = entries[:1]
    for entry in entries[1:]:
        if number is None:
            is_new = entry[0].after_break and _begins_entry(entry, after=result[-1])
        elif is_new := label_of(entry) in range(number + 1, number + 4):  # lists skip numbers
            number = label_of(entry)
        if (entry[0].after_break and not is_new) or LABEL.fullmatch(entry_text(result[-1])):
            result[-1] = result[-1] + entry
        else:
            result.append(entry)
    return result


def _begins_entry(line: Entry, after: Entry) -> bool:
    return is_reference(after) and bool(_SURNAME.match(line[0].text))


def _visible(entry: Entry) -> Entry:
    """Without what is hidden within it, such as the cited paper's abstract."""
    if len(entry) == 1 or not any("hidden" in passage.roles for passage in entry):
        return entry
    hidden = [sum(region.role == "hidden" for region in p.regions) for p in entry]
    least = min(hidden)
    return [passage for passage, count in zip(entry, hidden, strict=True) if count == least]


def _trimmed(entries: list[Entry]) -> list[Entry]:
    """Without subheadings, buttons and whatever follows the list in the same section."""
    entries = [e for e in entries if not (len(e) == 1 and 0 < e[0].level < BOLD_HEADING)]
    likely = [is_reference(entry) for entry in entries]
    if not any(likely):
        return []
    places = [_place(entry) for entry in entries]
    usual = Counter(compress(places, likely))
    commonest = usual.most_common(1)[0][0]
    is_numbered = label_of(entries[likely.index(True)]) is not None
    kept = []
    for at, (entry, place) in enumerate(zip(entries, places, strict=True)):
        is_item, text = not isinstance(place, tuple), entry_text(entry)
        is_in_place = place == commonest or usual[place] > (0 if is_item else 1)
        if is_numbered and label_of(entry) is not None:
            belongs = is_item or is_in_place
        elif is_item:  # a note among the references has no year, but is an entry all the same
            belongs = is_in_place and (likely[at] or not is_numbered)
        else:
            is_amid_entries = likely[at] or (len(text) > 25 and any(likely[at + 1 : at + 4]))
            is_line_of_list = is_in_place and is_amid_entries and not is_numbered
            belongs = is_line_of_list and not phrase("front line").match(text)
        if belongs:
            kept.append(entry)
    return kept if sum(likely) >= _LEAST_LIKELY_SHARE * len(kept) else []


def _is_item(element: Element) -> bool:
    return element.tag == "li" or element.get("role") == "listitem"


def _place(entry: Entry) -> Element | tuple[str, ...]:
    """The list that the entry is an item of; failing that, the tags around it."""
    path = entry[0].path
    for depth in range(len(common_path(entry)), 1, -1):
        if _is_item(path[depth - 1]):
            return path[depth - 2]
    return tuple(element.tag for element in path[-2:])
