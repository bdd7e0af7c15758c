"""Which entry of the reference list a link points at. Publishers have many ways to say so."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from litsift.articles.draft import Block, Link
from litsift.articles.html.entries import Entry
from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Passage, common_path
from litsift.articles.records import Kind
from litsift.articles.typography import raised

_NAME = re.compile(r"[\w.:-]+")
_NOT_POINTERS = frozenset(
    {"href", "id", "name", "class", "style", "title", "aria-label", "tabindex"}
)
_HYPHEN = re.compile("-(?=[A-Za-z])")
_BARE_NUMBERS = re.compile(r"\d{1,3}(?:[ ,–-]{1,2}\d{1,3})*")
_OPEN_BRACKET = re.compile(r"[\[(][\d\s,;–−-]*$")
_JOINT = re.compile(r"[ ,–-]{1,3}")
_LONGEST_MARK = 120


class Targets:
    """The names and addresses of the entries, each with its index in the article's list."""

    def __init__(
        self, entries: Sequence[tuple[Entry, int]], addresses: Sequence[list[str]]
    ) -> None:
        """`addresses` holds the outward links of each entry."""
        self._by_id: dict[str, int] = {}
        self._by_ending: dict[str, int | None] = {}
        self._by_backlink: dict[str, int | None] = {}
        self._by_address: dict[str, int | None] = {}
        # The ids of the elements around the list come with its first passage.
        around = common_path([passage for entry, _ in entries[:2] for passage in entry])
        not_own = {value for e in around for value in e.values()} if len(entries) > 1 else set()
        for (entry, index), hrefs in zip(entries, addresses, strict=True):
            for name in [name for passage in entry for name in passage.ids if name not in not_own]:
                self._by_id.setdefault(name, index)
                for hyphen in _HYPHEN.finditer(name, 0, 100):
                    _claim(self._by_ending, name[hyphen.end() :], index)
            for href in hrefs:
                if "#" in href:
                    _claim(self._by_backlink, href.rpartition("#")[2], index)
                else:
                    _claim(self._by_address, href, index)

    def block(self, passage: Passage, kind: Kind, headings: tuple[str, ...]) -> Block:
        text, links = self.marked(passage)
        return Block(text, kind, headings, links=links)

    def marked(self, passage: Passage) -> tuple[str, tuple[Link, ...]]:
        """The passage's text as it is shown, and its links to entries."""
        if not passage.linked:
            return passage.text, ()
        links = sorted(
            {
                Link(start, end, index)
                for kind, start, end, anchor in passage.spans
                if kind == "link" and end - start <= _LONGEST_MARK
                for index in self._pointed_at(anchor)
            }
        )
        return _with_marks_raised(passage.text, links), tuple(links)

    def _pointed_at(self, anchor: Element) -> list[int]:
        href = anchor.get("href", "")
        found = self._named(unquote(href.rpartition("#")[2]).split()) if "#" in href else []
        # `data-rid`, `reveal-id`, `onclick` and so on: any attribute may name entries.
        for attribute, value in anchor.attrib.items():
            if attribute not in _NOT_POINTERS and len(value) < 400 and "track" not in attribute:
                words = _NAME.findall(str(value))
                found += self._named(words if "rid" in attribute else _without_numbers(words))
        if not found and href[:11].lower() == "javascript:":
            found = self._named(_NAME.findall(href[11:400]))
        if found:
            return found
        back = self._by_backlink.get(anchor.get("id") or anchor.get("name") or "?")
        index = self._by_address.get(href) if back is None else back
        return [] if index is None else [index]

    def _named(self, names: list[str]) -> list[int]:
        by_id, by_ending = self._by_id.get, self._by_ending.get
        return [index for name in names if (index := by_id(name, by_ending(name))) is not None]


def _with_marks_raised(text: str, links: list[Link]) -> str:
    """Where only a style sheet raises the marks, "10 mm.16" must still become "10 mm.¹⁶"."""
    pieces: list[str] = []
    done = 0
    for start, end, _ in links:
        if start < done or not _BARE_NUMBERS.fullmatch(text, start, end):
            continue
        if pieces and _JOINT.fullmatch(text, done, start):
            pieces.append(raised(text[done:end]))
        elif start and _touches_text(text, start):
            pieces += text[done:start], raised(text[start:end])
        else:
            continue
        done = end
    return "".join(pieces) + text[done:]


def _touches_text(text: str, start: int) -> bool:
    before = text[max(0, start - 40) : start]
    return before[-1] not in " –−-" and not _OPEN_BRACKET.search(before)


def _without_numbers(words: list[str]) -> list[str]:
    """A bare number or word in an attribute is more likely a setting than an entry's name."""
    return [word for word in words if not word.isdigit() and not word.isalpha()]


def _claim(claims: dict[str, int | None], key: str, index: int) -> None:
    """A key that two entries claim points at neither."""
    if key and claims.setdefault(key, index) != index:
        claims[key] = None
