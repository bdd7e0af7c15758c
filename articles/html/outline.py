"""Places each passage in its section, and says what that section is for."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import BOLD_HEADING, Passage, common_path
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.regions import SET_ASIDE, seems_to_cite
from litsift.articles.html.roles import FLOATS

_SECTION_NUMBER = re.compile(r"\d(?:\.\d{1,2}){0,3}\.? (?=[A-Z])")
_RUN_IN = re.compile(r"(?:Abstract|ABSTRACT) ?[:.—–-] ?\w")
_LONGEST_ABSTRACT = 3000
_PRECEDENCE = ("foreign", "related", "clutter", "note", "front", "rubric")
_BOXES = ("clutter", "related", "note")
_OPEN_ENDED = frozenset({"", "body", "reply"})  # sections that only a heading ends
_OUTSIDE_OUTLINE = SET_ASIDE | FLOATS | {"table"}


class Placed(NamedTuple):
    """`use` is "body", "abstract", or the role that keeps the passage out of the prose."""

    passage: Passage
    headings: tuple[str, ...]
    use: str


@dataclass(frozen=True, slots=True)
class _Section:
    level: int
    heading: str
    kind: str
    extent: tuple[Element, ...]  # path of the element that holds the heading and its text


def outline(passages: list[Passage], title: Passage | None, list_at: int) -> list[Placed]:
    """`list_at` is the index at which the first reference list begins."""
    for passage, following in pairwise(passages[:list_at]):
        if not passage.level and len(passage.text) < 100 and following.is_prose:
            passage.level = _level_of_plain_line(passage)
    placed = []
    sections: list[_Section] = []
    headings: tuple[str, ...] = ()
    kinds: frozenset[str] = frozenset()
    read = 0  # characters since the last heading
    for at, passage in enumerate(passages):
        depth = len(sections)
        if not kinds <= _OPEN_ENDED:
            _leave_sections(sections, passage, read)
        read += len(passage.text)
        if passage.level and title and passage.text == title.text:
            sections.clear()
        elif passage.level and _opens_section(passage):
            _enter_section(sections, passages[at : at + 2], at > list_at)
            read = 0
        if passage.level or len(sections) != depth:
            headings = tuple([section.heading for section in sections])
            kinds = frozenset([section.kind for section in sections])
        placed.append(Placed(passage, headings, _use(passage, sections, kinds)))
    return placed


def with_declared_abstract(placed: list[Placed], declared: str) -> list[Placed]:
    """An unmarked abstract is known by the meta tag that repeats it, if a heading follows it."""
    if len(declared) < 100 or any(item.use == "abstract" for item in placed):
        return placed
    for at, (item, following) in enumerate(pairwise(placed)):
        if following.passage.level and item.use == "body" and declared[:80] in item.passage.text:
            return [*placed[:at], item._replace(use="abstract"), *placed[at + 1 :]]
    return placed


def _level_of_plain_line(line: Passage) -> int:
    """A few words before a paragraph, which only a style sheet marks as its heading."""
    text, tag = line.text, line.path[-1].tag
    if line.linked or line.after_break or tag not in ("div", "p"):
        return 0
    number = _SECTION_NUMBER.match(text)
    words = text[number.end() :] if number else text
    if not words[0].isupper() or re.search(r"\d|[.,:;]$", words):
        return 0
    if words.isupper() or number:
        return BOLD_HEADING + (number[0].strip(". ").count(".") if number else 0)
    return BOLD_HEADING + 1 if tag == "div" else 0


def _opens_section(heading: Passage) -> bool:
    if phrase("label").match(heading.text):
        return False
    outside = heading.roles & _OUTSIDE_OUTLINE
    return not outside or (outside == {"front"} and heading_kind(heading.text) == "abstract")


def _leave_sections(sections: list[_Section], passage: Passage, read: int) -> None:
    """A letter's text has no heading of its own to end the abstract or box before it."""
    for at, section in enumerate(sections):
        if section.kind in _OPEN_ENDED:
            continue
        ended = not passage.within(section.extent)
        if read and not ended and section.kind in ("abstract", "clutter", "related", "note"):
            has_own_element = section.kind == "abstract" and "abstract" in passage.roles
            too_long = section.kind == "abstract" and read > _LONGEST_ABSTRACT
            ended = not has_own_element and (too_long or _resumes_text(passage, section))
        if ended:
            del sections[at:]
            return


def _resumes_text(passage: Passage, section: _Section) -> bool:
    return len(passage.path) <= len(section.extent) + 1 and (
        seems_to_cite(passage) or bool(phrase("salutation").match(passage.text))
    )


def _enter_section(sections: list[_Section], opening: list[Passage], after_list: bool) -> None:
    """`opening` is the heading and the passage after it."""
    heading = opening[0]
    kind = heading_kind(heading.text)
    if kind == "summary":  # the abstract if it comes first, else the conclusion
        is_late = after_list or any(section.kind in ("", "body") for section in sections)
        kind = "" if is_late else "abstract"
    elif kind == "afterword":
        heads_links = 2 * opening[-1].linked > len(opening[-1].text)
        kind = "clutter" if after_list or heads_links else ""
    while sections and (sections[-1].level >= heading.level or _is_over(sections[-1], heading)):
        sections.pop()
    extent = common_path(opening)
    marked = opening[-1].region("abstract")
    if kind == "abstract" and marked is not None and marked not in extent:
        extent = opening[-1].path[: opening[-1].path.index(marked) + 1]
    sections.append(_Section(heading.level, heading.text.rstrip(":"), kind, extent))


def _is_over(section: _Section, heading: Passage) -> bool:
    """A lower heading still ends a box, or a section whose element has closed."""
    if section.kind in _BOXES:
        return heading_kind(heading.text) in ("abstract", "body")
    return not heading.within(section.extent) and heading.level < BOLD_HEADING


def _use(passage: Passage, sections: list[_Section], kinds: frozenset[str]) -> str:
    roles = passage.roles
    if not roles.isdisjoint(SET_ASIDE):
        role = next(filter(roles.__contains__, _PRECEDENCE))
        if role != "front" or not _is_abstract_in_front(passage, sections):
            return "clutter" if role == "foreign" else role
    if not kinds.isdisjoint(_BOXES):
        return next(filter(kinds.__contains__, _BOXES))
    if "abstract" in roles or "abstract" in kinds:
        return "abstract"
    return "abstract" if passage.text[0] == "A" and _RUN_IN.match(passage.text) else "body"


def _is_abstract_in_front(passage: Passage, sections: list[_Section]) -> bool:
    """The abstract may lie in the front matter, and the keywords in the abstract."""
    front = passage.region("front")
    holders = [section.extent for section in sections if section.kind == "abstract"]
    if (marked := passage.region("abstract")) is not None:
        holders.append(passage.path[: passage.path.index(marked)])
    return any(front in holder for holder in holders)
