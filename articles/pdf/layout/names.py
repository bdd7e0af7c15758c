"""Reads people's names from a byline or a signature."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.word_lists import data_lines

_PACKAGE = "litsift.articles.pdf.layout"
_DEGREES = frozenset(data_lines(_PACKAGE, "degrees.txt"))
_PARTICLES = frozenset(data_lines(_PACKAGE, "surname_particles.txt"))
_NOT_NAMES = frozenset(data_lines(_PACKAGE, "not_names.txt"))
_MARKS = re.compile(r"[\d⁰¹²³⁴-⁹⁻⁺⁽⁾*∗⁎†‡§¶‖#✉☯¤⇑�]+|\([^()]{0,30}\)")
_SEPARATOR = re.compile(r"[,;·•|&]|\b(?:and|AND)\b| [ey] (?=\w+\.? \w)")
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")


def is_byline(text: str) -> bool:
    """Whether the text is names and little else."""
    return len(text) < 2000 and bool(read_names(text))


def read_names(text: str) -> list[str]:
    """Each name as "Surname, Given names"; nothing if the text is not mostly names."""
    text = _MARKS.sub(",", text.replace("\n", " ").removeprefix("By "))
    names, others = [], 0
    for part in _SEPARATOR.split(text):
        words = part.split()
        # Letters that point at affiliations, and degrees, follow the name.
        while words and (_is_degree(words) or (len(words[-1]) == 1 and words[-1].islower())):
            words.pop()
        if words and len(words[0]) == 1 and words[0].islower():
            del words[0]
        if name := _name(words):
            names.append(name)
        elif words:
            others += 1
            if not names:
                return []
    return names if len(names) > others else []


def _is_degree(words: list[str]) -> bool:
    return (
        words[-1].replace(".", "").lower() in _DEGREES
        and not (len(words) == 2 and len(words[-1]) == 2 and not words[-1].endswith("."))
        and not (words[-1].istitle() and len(words) > 1 and "." not in words[-1])
    )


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
    if _INITIALS.fullmatch(words[-1]) and not _INITIALS.fullmatch(words[0]):
        return f"{' '.join(words[:-1])}, {words[-1]}"
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    name = f"{' '.join(words[start:])}, {' '.join(words[:start])}"
    return name.title() if name.isupper() else name
