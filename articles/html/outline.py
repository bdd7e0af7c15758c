"""Places each passage in its section, and says what that section is for."""

from typing import NamedTuple

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import BOLD_HEADING, Passage, common_path
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.regions import FLOATS, SET_ASIDE, seems_to_cite

_LONGEST_ABSTRACT = 3000
_OUTSIDE_OUTLINE = SET_ASIDE | FLOATS | {"table"}


class Placed(NamedTuple):
    """`use` is "body", "abstract", or the role that keeps the passage out of the prose."""

    passage: Passage
    headings: tuple[str, ...]
    use: str


class _Section(NamedTuple):
    level: int
    heading: str
    kind: str
    extent: tuple[Element, ...]  # path of the element that holds the heading and its text


def outline(passages: list[Passage], title: Passage | None) -> list[Placed]:
    placed = []
    sections: list[_Section] = []
    read = 0  # characters since the last heading
    for at, passage in enumerate(passages):
        roles = passage.roles
        _leave_sections(sections, passage, read)
        if passage is title:
            sections.clear()
        elif is_heading(passage) and roles.isdisjoint(_OUTSIDE_OUTLINE):
            _enter_section(sections, passages, at)
            read = 0
        else:
            read += len(passage.text)
        headings = tuple(section.heading for section in sections)
        placed.append(Placed(passage, headings, _use(roles, sections)))
    return placed


def is_heading(passage: Passage) -> bool:
    return passage.level > 0 and not phrase("caption line").match(passage.text)


def _leave_sections(sections: list[_Section], passage: Passage, read: int) -> None:
    """A letter's text has no heading of its own to end the abstract or box before it."""
    for at, section in enumerate(sections):
        if section.kind in ("", "body", "reply"):
            continue
        ended = not passage.within(section.extent)
        if read and not ended and section.kind in ("abstract", "clutter", "related"):
            has_own_element = section.kind == "abstract" and passage.region("abstract") is not None
            too_long = section.kind == "abstract" and read > _LONGEST_ABSTRACT
            ended = not has_own_element and (too_long or _resumes_text(passage, section))
        if ended:
            del sections[at:]
            return


def _resumes_text(passage: Passage, section: _Section) -> bool:
    return len(passage.path) <= len(section.extent) + 1 and (
        seems_to_cite(passage) or bool(phrase("salutation").match(passage.text))
    )


def _enter_section(sections: list[_Section], passages: list[Passage], at: int) -> None:
    heading = passages[at]
    kind = heading_kind(heading.text)
    if kind == "summary":  # the abstract if it comes first, else the conclusion
        kind = "" if any(s.kind in ("", "body") for s in sections) else "abstract"
    while sections and (sections[-1].level >= heading.level or _is_over(sections[-1], heading)):
        sections.pop()
    extent = common_path(passages[at : at + 2])
    sections.append(_Section(heading.level, heading.text.rstrip(":"), kind, extent))


def _is_over(section: _Section, heading: Passage) -> bool:
    """A lower heading still ends a box, or a section whose element has closed."""
    if section.kind in ("clutter", "related", "note"):
        return heading_kind(heading.text) in ("abstract", "body")
    return not heading.within(section.extent) and heading.level < BOLD_HEADING


def _use(roles: set[str], sections: list[_Section]) -> str:
    for role in ("foreign", "related", "clutter", "note", "front", "rubric"):
        if role in roles:
            return "clutter" if role == "foreign" else role
    kinds = [section.kind for section in sections]
    for kind in ("clutter", "related", "note"):
        if kind in kinds:
            return kind
    return "abstract" if "abstract" in roles or "abstract" in kinds else "body"
