"""Cuts a page into its articles, such as a letter and the reply, each with its reference list."""

import re
from dataclasses import dataclass, field

from litsift.articles.html.entries import Entry, entry_text
from litsift.articles.html.outline import Placed
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.reference_lists import ReferenceList
from litsift.articles.sections import part_of

_LONGEST_LETTER = 15000  # characters; what follows a longer text is its appendix or its review
_SHORTEST_REPLY = 150
_NOT_PROSE = frozenset({"hidden", "float", "caption", "references", "table"})
_NOT_A_LETTER = re.compile(r"[\W\d_]+")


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
    end = 0
    for found in lists:
        piece = pieces[-1]
        if not piece.lists:
            piece.lists.append(found.entries)
        elif _reply_follows(placed, piece.start, end, found.start) and (
            _is_announced(placed[end : found.start]) or not _repeated(piece, found.entries)
        ):
            pieces.append(Piece(end, [found.entries]))
        elif not _answers_reviewers(placed[found.start - 1]):
            _add_list(piece, found.entries)
        end = found.end
    if lists and _reply_follows(placed, pieces[-1].start, end, None):
        pieces.append(Piece(end))
    return pieces


def _reply_follows(placed: list[Placed], letter: int, start: int, next_list: int | None) -> bool:
    """A reply follows the letter's list, and says that it is one or has a list of its own."""
    between = placed[start:next_list]
    size = _prose_size(between)
    if size < _SHORTEST_REPLY or not 0 < _prose_size(placed[letter:start]) < _LONGEST_LETTER:
        return False
    if _is_announced(between):
        return True
    if next_list is None or placed[next_list].use != "body" or size < 600:
        return False
    first = next(item for item in between if _is_shown_prose(item))
    return all(
        part_of(heading) == "other"
        for heading in first.headings
        if heading_kind(heading) != "references"
    )


def _is_announced(between: list[Placed]) -> bool:
    for item in between:
        text = item.passage.text
        if item.use == "body" and (
            heading_kind(text) == "reply" or phrase("reply line").match(text)
        ):
            return True
        if _is_shown_prose(item):
            break
    return False


def _answers_reviewers(item: Placed) -> bool:
    return any(heading_kind(heading) == "reply" for heading in item.headings)


def _is_shown_prose(item: Placed) -> bool:
    passage = item.passage
    return item.use == "body" and passage.is_prose and passage.roles.isdisjoint(_NOT_PROSE)


def _prose_size(placed: list[Placed]) -> int:
    return sum(len(item.passage.text) for item in placed if _is_shown_prose(item))


def _add_list(piece: Piece, entries: list[Entry]) -> None:
    """Pages repeat their list in a side panel or a tab, whole or in part."""
    repeated, known = _repeated(piece, entries), len(piece.entries)
    if not repeated:
        piece.lists.append(entries)
    elif len(entries) > known:  # the first was a preview
        piece.lists, piece.aliases = [entries], []
    elif len(entries) == known:
        piece.aliases += ((entry, index) for index, entry in enumerate(entries))
    else:
        piece.aliases += repeated


def _repeated(piece: Piece, entries: list[Entry]) -> list[tuple[Entry, int]]:
    """The entries that the piece has already, with their indexes, if most of them are such."""
    known = {_key(entry): index for index, entry in enumerate(piece.entries)}
    repeated = [(entry, known[key]) for entry in entries if (key := _key(entry)) in known]
    return repeated if 2 * len(repeated) > min(len(entries), len(known)) else []


def _key(entry: Entry) -> str:
    return _NOT_A_LETTER.sub("", entry_text(entry)[:150])[:60]
