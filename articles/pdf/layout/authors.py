"""Finds an article's authors: in the byline under its title, or in a letter's signature."""

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.pdf.layout.names import has_degree, names_in, opens_with_people, read_names
from litsift.articles.pdf.layout.passages import Passage


def find_authors(passages: list[Passage]) -> tuple[str, ...]:
    """Each author once, as "Surname, Given names"."""
    title = max((i for i, passage in enumerate(passages) if passage.role == "title"), default=None)
    names = [] if title is None else _byline(_under(passages[title].box, passages[title + 1 :]))
    if not names:
        beside = (names_in(p.box) for p in passages[: title or 0] if p.role == "front")
        names = next((found for found in beside if len(found) > 1), []) or _signature(passages)
    return tuple(dict.fromkeys(names))


def _under(title: Box, following: list[Passage]) -> list[Passage]:
    """A side column of addresses may come between the title and the byline in reading order."""
    on_page = [p for p in following[:60] if p.box.page == title.page]
    near = (p for p in on_page if 0 < p.box.y0 - title.y1 < 90)
    below = [p for p in near if p.box.x1 > title.x0 and p.box.x0 < title.x1]
    below.sort(key=lambda p: (round(p.box.lines[0].baseline / 3), p.box.x0))
    return below + [p for p in on_page[:25] if not any(p is other for other in below)]


def _byline(under_title: list[Passage]) -> list[str]:
    """The first names under the title, and any more in the same type before the prose."""
    names: list[str] = []
    style = None
    for passage in under_title:
        box = passage.box
        # A short summary may stand between the title and the byline; the prose may not.
        if _is_long_prose(passage) or (passage.role == "abstract" and len(box.text) > 400):
            break
        if names and passage.role in ("body", "abstract"):
            break
        is_candidate = passage.role in ("front", "note", "stray", "body")
        if is_candidate and style in (None, box.font) and (found := names_in(box)):
            names += found
            style = box.font
    return names


def _signature(passages: list[Passage]) -> list[str]:
    """Names after the end of the prose. A heading can look like a name, but has prose under it."""
    for index in range(1, len(passages)):
        before, passage = passages[index - 1 : index + 1]
        ahead = passages[index : index + 3]
        if passage.role == "caption" or len(passage.box.text) > 600 or _is_long_prose(passage):
            continue
        if any(map(_is_long_prose, ahead[:2])) and "," not in passage.box.text:
            continue
        is_after_prose = any(p.role == "body" for p in passages[max(0, index - 6) : index])
        is_plausible = before.role != "stray" or passage.box.size >= 0.9 * before.box.size
        if (
            is_after_prose
            and is_plausible
            and passage.role != "title"
            and opens_with_people([p.box for p in ahead])
        ):
            return _signatories(passages[index : index + 60])
    return []


def _is_long_prose(passage: Passage) -> bool:
    text = passage.box.text
    return passage.role == "body" and len(text) > 200 and cues.plainness(text) > 0.85


def _signatories(passages: list[Passage]) -> list[str]:
    """Where names alternate with addresses in one type, only their degrees tell them apart."""
    first = passages[0].box
    by_degree = has_degree(first.lines[0].text)
    names: list[str] = []
    for passage in passages:
        box = passage.box
        if _is_long_prose(passage) and not by_degree:
            break
        if by_degree:
            names += [
                n for line in box.lines if has_degree(line.text) for n in read_names(line.text)
            ]
        elif (box.font, box.size) == (first.font, first.size):
            names += names_in(box)
    return names
