"""The abbreviations that a text defines, as in "Dental Anxiety Scale (DAS)"."""

import re

from litsift.models.sentences.words import folded_words

_DEFINITION = re.compile(r"[(\[]([A-Z][A-Za-z]?[A-Z][A-Za-z]{0,5})[)\],;]")
_REACH = 100  # characters
_SPARE_WORDS = 2  # such as "and" and "of", which give no initial
_SHORTEST = 3  # two letters are too often a word, a unit or another abbreviation as well


def defined(text: str) -> dict[str, list[str]]:
    """The folded words that each abbreviation stands for. The first definition holds."""
    meanings: dict[str, list[str]] = {}
    for definition in _DEFINITION.finditer(text):
        short = definition[1].removesuffix("s")
        initials = short.lower()
        if len(initials) < _SHORTEST or short in meanings:
            continue
        before = text[max(0, definition.start() - _REACH) : definition.start()]
        words = folded_words(" ".join(before.split()[-len(initials) - _SPARE_WORDS :]))
        for start in reversed(range(len(words))):
            if _spells(initials, words[start:]):
                meanings[short] = words[start:]
                break
    return meanings


def _spells(initials: str, words: list[str]) -> bool:
    """Whether the words begin with the first initial, and the others follow among their own."""
    firsts = iter(word[0] for word in words)
    return bool(words) and words[0][0] == initials[0] and all(c in firsts for c in initials)
