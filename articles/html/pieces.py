"""Cuts a page into its articles, such as a letter and the reply, each with its reference list."""

import re
from dataclasses import dataclass, field

from litsift.articles.html.outline import Placed
from litsift.articles.html.passages import Passage
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.reference_lists import Entry, ReferenceList, entry_text

_LONGEST_LETTER = 15000  # characters; what follows a longer text is its appendix or its review
_SHORTEST_REPLY = 150
_LETTER = re.compile(r"[\W\d_]+")


@dataclass
class Piece:
    """The article that begins at index `start` of the page's passages."""

    start: int
    lists: list[list[Entry]] = field(default_factory=list)
    aliases: list[tuple[Entry, int]] = field(default_factory=list)  # entries of repeated lists

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.lists for entry in entries]


def cut_into_pieces(placed: list[Placed], lists: list[ReferenceList]) -> list[Piece]:
    pieces = [Piece(0)]
    previous = None
    for found in lists:
        if previous and (
            start := _start_of_reply(placed, pieces[-1].start, previous.end, found.start)
        ):
            pieces.append(Piece(start))
        if not pieces[-1].lists or not _answers_reviewers(placed[found.start - 1]):
            _add_list(pieces[-1], found.entries)
        previous = found
    if previous and (start := _start_of_reply(placed, pieces[-1].start, previous.end, None)):
        pieces.append(Piece(start))
    return pieces


def _start_of_reply(
    placed: list[Placed], letter: int, start: int, next_list: int | None
) -> int | None:
    """A reply follows the letter's list, and either says that it is one or has a list of its own."""
    between = [item for item in placed[start:next_list] if item.use == "body"]
    if not _SHORTEST_REPLY < _prose_size(placed[letter:start]) < _LONGEST_LETTER:
        return None
    if _prose_size(between) < _SHORTEST_REPLY:
        return None
    first = next(item for item in between if _is_shown_prose(item.passage))
    opening = [item.passage for item in between[: between.index(first) + 1]]
    if any(heading_kind(p.text) == "reply" or phrase("reply line").match(p.text) for p in opening):
        return start
    is_section = any(heading_kind(heading) == "body" for heading in first.headings[-1:])
    has_own_list = next_list is not None and placed[next_list].use == "body"
    return start if has_own_list and not is_section and _prose_size(between) > 600 else None


def _answers_reviewers(item: Placed) -> bool:
    return any(heading_kind(heading) == "reply" for heading in item.headings)


def _is_shown_prose(passage: Passage) -> bool:
    return passage.is_prose and passage.roles.isdisjoint(
        ("hidden", "float", "caption", "references")
    )


def _prose_size(placed: list[Placed]) -> int:
    return sum(len(p.text) for p, _, use in placed if use == "body" and _is_shown_prose(p))


def _add_list(piece: Piece, entries: list[Entry]) -> None:
    """Pages repeat their list in a side panel or a tab, whole or in part."""
    known = {_key(entry): index for index, entry in enumerate(piece.entries)}
    indexes = [known.get(_key(entry)) for entry in entries]
    repeated = [(e, index) for e, index in zip(entries, indexes, strict=True) if index is not None]
    if 2 * len(repeated) <= min(len(entries), len(known)):
        piece.lists.append(entries)
    elif len(entries) > len(known):  # the first was a preview
        piece.lists, piece.aliases = [entries], []
    elif len(entries) == len(known):
        piece.aliases += ((entry, index) for index, entry in enumerate(entries))
    else:
        piece.aliases += repeated


def _key(entry: Entry) -> str:
    return _LETTER.sub("", entry_text(entry)[:150])[:60]
