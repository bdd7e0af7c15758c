"""Finds citations by author and year: "(Roe et al., 2004a,b; de Vries 1999)", "Roe (2004)".

Every year in the text is tried against the entries of that year. It cites one if the words in
front of it are that entry's first author, followed by nothing but its other authors or "et al.".
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from litsift.articles.records import Citation, Reference
from litsift.articles.typography import folded
from litsift.articles.word_lists import word_set

_YEAR = re.compile(
    r"([12](?<![\d/–-].)[06-9]\d\d)"
    r"(?:([a-z](?:(?:, ?| and )[a-z]\b(?!\.[a-z ]?\d)(?! [a-z]{2}))*+)\b|(?!\w|\.\d))"
)
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[´`¨ˆ˜ˇ\u0300-\u036f])*|&|\d+")
_NEXT_YEAR = re.compile(r" ?(?:[,;]|and|, and) ?")
_BEFORE_YEAR = re.compile(r"[)\]]?(?:['’]s?)?[ ,.]{0,4}[(\[]? ?(?:e\.g\.,? )?")
_MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|(?:Nov|Dec)ember)"
_NAME = rf"(?!{_MONTH}\b)[A-ZÀ-Þ][^\W\d_]+(?:[-'’][^\W\d_]+)?"
_CLEAR_MARK = re.compile(
    rf"\b{_NAME}(?: et al\.?,? \(?| (?:and|&) {_NAME}(?:, | \())$|(?<=[(;]) ?{_NAME}, $"
)
_ET_AL = frozenset({"al", "colleagues", "coworkers", "workers", "others", "col", "cols", "coll"})
_JOINTS = frozenset({"and", "&", "e", "y", "und", "et"})
_FILLERS = _ET_AL | _JOINTS | {"co", "his", "her", "jr", "eds", "ed"}
_MINOR_WORDS = frozenset({"of", "for", "and", "the", "on", "de", "da", "do"})
_GROUP_WORDS = word_set("group_words.txt")
_OPENER_OF = {")": "(", "]": "["}
_SHORTEST_MISSPELT = 6
_LOOK_BACK = 130
_MOST_ENTRIES_A_YEAR = 400


class _Entry(NamedTuple):
    position: int
    names: list[list[str]]  # the ways to call the first author, each as folded words
    coauthors: list[str]
    author_count: int
    suffix: str


class _Fit(NamedTuple):
    """How well some words fit an entry. Of two, the greater is the better."""

    words_explained: int
    has_full_name: bool
    has_author_count: bool
    has_author_order: bool


class AuthorYearIndex:
    """A reference list, arranged for looking up an author and a year."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_year: dict[int, list[_Entry]] = {}
        for position, reference in enumerate(references):
            if reference.year:
                entries = self._by_year.setdefault(reference.year, [])
                if len(entries) < _MOST_ENTRIES_A_YEAR:
                    entries.append(_entry(position, reference))

    def marks(self, text: str) -> Iterator[Citation]:
        """The marks of a text, in order. A clear mark without an entry cites nothing."""
        last_end = 0
        words: list[re.Match[str]] = []  # of the last citation, for "Roe 2004, 2006"
        for year in _YEAR.finditer(text):
            at = year.start()
            if at < last_end:
                continue
            continues = bool(words and _NEXT_YEAR.fullmatch(text, last_end, at))
            if not continues:
                words = _words_before(text, max(last_end, at - _LOOK_BACK), at)
            cited, start = self._look_up(words, int(year[1]), year[2] or "")
            if not cited and not continues:
                clear = _CLEAR_MARK.search(text, max(last_end, at - 60), at)
                if not clear or int(year[1]) < 1900:
                    words = []
                    continue
                start = clear.start() + clear[0].startswith(" ")
            start, last_end = at if continues else start, year.end()
            opener = _OPENER_OF.get(text[last_end : last_end + 1])
            if opener and opener in text[start:at]:
                last_end += 1
            yield Citation(start=start, end=last_end, references=cited)

    def _look_up(
        self, words: list[re.Match[str]], year: int, suffixes: str
    ) -> tuple[tuple[int, ...], int]:
        entries = self._by_year.get(year)
        if not entries or not words:
            return (), 0
        plain = [folded(word[0]) for word in words]
        fits = [(fit, entry) for entry in entries if (fit := _fit(entry, words, plain))]
        if not fits and (plain[-1] in _FILLERS or not words[-1][0].islower()):
            respelt = ((_fit(entry, words, _respelt(plain, entry)), entry) for entry in entries)
            fits = [(fit, entry) for fit, entry in respelt if fit]
        if not fits:
            return (), 0
        letters = re.findall(r"\b[a-z]\b", suffixes)
        lettered = [(fit, entry) for fit, entry in fits if entry.suffix in letters]
        best = max(fit for fit, _ in lettered or fits)
        explained = best.words_explained
        chosen = [entry for fit, entry in lettered or fits if fit.words_explained == explained]
        if not lettered:
            chosen = _by_place([entry for fit, entry in fits if fit == best], letters)
        elif len(chosen) > len(letters):
            chosen = [entry for fit, entry in lettered if fit == best]
        return tuple(entry.position for entry in chosen), words[-explained].start()


def _entry(position: int, reference: Reference) -> _Entry:
    first = reference.first_author or reference.text[:80].partition(".")[0]
    name = _WORD.findall(folded(first))
    names = [name]
    if len(name) > 1:
        is_group = not _GROUP_WORDS.isdisjoint(name)
        # Particles and halves of double names are dropped, and groups go by their initials.
        names += [[word] for word in name if len(word) > 3 and len(name) <= 3 and not is_group]
        names += [["".join(name)]]  # a line end may have split the name, or taken its hyphen
        names += [["".join(word[0] for word in name if word not in _MINOR_WORDS)]]
        names += [[folded(word)] for word in _WORD.findall(first) if word.isupper() and word[2:]]
        names += [name[:size] for size in range(2, min(len(name), 8))]
    coauthors = _WORD.findall(folded(" ".join(reference.authors[1:8])))
    count = len(reference.authors) + 2 * ("et al" in reference.text)
    return _Entry(position, [n for n in names if n], coauthors, count, reference.year_suffix)


def _words_before(text: str, start: int, at: int) -> list[re.Match[str]]:
    words = list(_WORD.finditer(text, start, at))[-18:]
    if len(words) > 1 and words[-1][0] == "s":
        words.pop()  # of "Roe's"
    if [word[0] for word in words[-2:]] == ["e", "g"]:
        del words[-2:]
    return words if words and _BEFORE_YEAR.fullmatch(text, words[-1].end(), at) else []


def _respelt(plain: list[str], entry: _Entry) -> list[str]:
    """The words, with long names that are one letter off spelt as the entry spells them."""
    names = [*entry.names[0], *entry.coauthors[:2]] if entry.names else []
    return [next((name for name in names if _one_letter_off(word, name)), word) for word in plain]


def _one_letter_off(word: str, name: str) -> bool:
    if len(name) < _SHORTEST_MISSPELT or word[0] != name[0] or abs(len(word) - len(name)) > 1:
        return False
    pairs = enumerate(zip(word, name, strict=False))
    same = next((at for at, (one, other) in pairs if one != other), len(name))
    rest = max(len(word), len(name)) - same - 1
    return rest <= 0 or word[-rest:] == name[-rest:]


def _fit(entry: _Entry, words: list[re.Match[str]], plain: list[str]) -> _Fit | None:
    """How well the words end in this entry's authors, or None if they do not."""
    for name in entry.names:
        if name[-1] not in plain:
            continue
        for at in range(len(plain) - len(name) + 1):
            after = at + len(name)
            if plain[at:after] != name or (len(name) == 1 and words[at][0].islower()):
                continue
            others = [
                word
                for word in plain[after:]
                if len(word) > 1 and word not in _FILLERS and [word] not in entry.names
            ]
            if not all(word in entry.coauthors for word in others) or _is_coauthor(words, at):
                continue
            has_et_al = not _ET_AL.isdisjoint(plain[after:])
            names_all = others == entry.coauthors if others else entry.author_count == 1
            return _Fit(
                words_explained=len(plain) - at,
                has_full_name=name is entry.names[0],
                has_author_count=entry.author_count > 2 if has_et_al else names_all,
                has_author_order=others == entry.coauthors[: len(others)],
            )
    return None


def _is_coauthor(words: list[re.Match[str]], at: int) -> bool:
    """Whether the name is the "Poe" of "Roe and Poe"."""
    if at < 2 or words[at - 1][0] not in ("and", "&"):
        return False
    return words[at - 2][0].istitle() and words[at - 1].start() - words[at - 2].end() == 1


def _by_place(entries: list[_Entry], letters: list[str]) -> list[_Entry]:
    """Choose among equally good entries; where nothing tells them apart, choose none."""
    unlettered = [entry for entry in entries if not entry.suffix]
    if letters and len(unlettered) > 1:
        places = [ord(letter) - ord("a") for letter in letters]
        return [unlettered[place] for place in places if place < len(unlettered)]
    candidates = unlettered or ([] if letters else entries)
    return candidates if len(candidates) == 1 else []
