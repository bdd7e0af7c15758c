"""Reads people's names from a byline or a signature."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box
from litsift.articles.word_lists import data_lines

_PACKAGE = "litsift.articles.pdf.layout"
_DEGREES = frozenset(data_lines(_PACKAGE, "degrees.txt"))
_PARTICLES = frozenset(data_lines(_PACKAGE, "surname_particles.txt"))
_NOT_NAMES = frozenset(data_lines(_PACKAGE, "not_names.txt"))
_MARKS = re.compile(r"[\d⁰¹²³⁴-⁹⁻⁺⁽⁾*∗⁎†‡§¶‖#✉☯¤⇑�?]+|\([^()]{0,30}\)|\[[a-z,]{1,9}\]")
_SEPARATOR = re.compile(r"[,;·•|&]|\b(?:and|AND)\b| [ey] (?=\w+\.? \w)")
_ACRONYM = re.compile(r"[A-Z][a-z]{0,3}\.?[A-Z][A-Za-z.-]{0,6}")
_TITLES = ("Dr", "Prof", "Professor", "Mr", "Mrs", "Ms")
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")


def names_in(box: Box) -> list[str]:
    """The names that a paragraph consists of, or opens with before an address."""
    if len(box.text) > 60 and cues.plainness(box.text[:200]) > 0.93:
        return []
    lines = ["".join(", " if s.raised else s.text for s in line.spans) for line in box.lines[:40]]
    count = next((i for i, line in enumerate(lines) if cues.INSTITUTION.search(line)), len(lines))
    one_a_line = [read_names(line) for line in lines[:count]] if count > 1 else []
    if one_a_line and all(len(names) == 1 for names in one_a_line):
        return [names[0] for names in one_a_line]
    return read_names(" ".join(lines[:count])) or read_names(lines[0])


def opens_with_people(boxes: list[Box]) -> bool:
    """Headings and labels can look like names too, but have no initials, degree or address."""
    names = names_in(boxes[0]) if boxes else []
    return bool(names) and (
        len(names) > 1
        or any(map(_INITIALS.fullmatch, names[0].split()))
        or has_degree(boxes[0].lines[0].text)
        or any(cues.INSTITUTION.search(box.text, 0, 200) for box in boxes[:3])
    )


def read_names(text: str) -> list[str]:
    """Each name as "Surname, Given names"; nothing if the text is not mostly names."""
    text = _MARKS.sub(",", text.replace("\n", " ").removeprefix("By ").removeprefix("by "))
    names, others = [], 0
    for part in _SEPARATOR.split(text):
        words = _without_trimmings(part.split())
        if name := _name(words):
            names.append(name)
        elif words and not (names and all(map(_ACRONYM.fullmatch, words))):
            others += 1
            if not names:
                return []
    return names if len(names) > others else []


def has_degree(text: str) -> bool:
    """Whether the line ends in a degree, as each name in some signatures does."""
    words = text.rstrip("*, ").split()
    return bool(words) and _is_degree(words[-1])


def _is_degree(word: str) -> bool:
    """Case matters: "MA" and "DO" are degrees, but "Ma" and "Do" are surnames."""
    letters = word.replace(".", "")
    return letters.lower() in _DEGREES and (not letters.istitle() or letters in ("Jr", "Sr"))


def _without_trimmings(words: list[str]) -> list[str]:
    """Titles, degrees and the letters that point at affiliations are no part of a name."""
    words = [w for w in words if (len(w) > 1 or w.isupper()) and w.rstrip(".") not in _TITLES]
    # In "Smith MD" the capitals are initials.
    while words and _is_degree(words[-1]) and not (len(words) == 2 and len(words[1]) == 2):
        words.pop()
    return words


def _name(words: list[str]) -> str | None:
    if not 2 <= len(words) <= 6:
        return None
    for word in words:
        if word.lower() in _NOT_NAMES and word != "A":
            return None
        if not (word[0].isupper() or word in _PARTICLES or word[1:2] in ("'", "’")):
            return None
    plain = [word for word in words if word not in _PARTICLES and not _INITIALS.fullmatch(word)]
    whole = " ".join(words)
    if not 0 < len(plain) < 5 or ":" in whole or cues.INSTITUTION.search(whole):
        return None
    is_surname_first = _INITIALS.fullmatch(words[-1]) and (
        len(words[-1]) < 3 or "." in words[-1] or not whole.isupper()
    )
    if is_surname_first and not _INITIALS.fullmatch(words[0]):
        return f"{' '.join(words[:-1])}, {words[-1]}"
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    name = f"{' '.join(words[start:])}, {' '.join(words[:start])}"
    return name.title() if name.isupper() else name
