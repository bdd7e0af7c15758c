"""Splits text into words, either as printed or folded so that variant spellings meet."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_PRINTED_WORD = re.compile(r"[0-9]+(?:[.·][0-9]+)+|[^\W_]+")
_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹][^\W_⁰¹²³⁴-⁹]*|<\w+>|%")
# Written open, hyphenated or closed by different authors: "set up", "intra-fraction", "preop".
_PREFIXES = frozenset({"anti", "co", "inter", "intra", "multi", "non", "post", "pre", "re", "sub"})
_PARTICLES = frozenset({"up", "off", "out"})
# Fixed phrases whose words would otherwise match keywords about errors or deviations.
_FIXED_PHRASES = frozenset({("standard", "deviation"), ("standard", "error"), ("error", "bar")})
_ENDINGS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("ional", "ion"),
    ("isation", "ization"),
    ("isations", "ization"),
    ("s", ""),
)


def printed_words(text: str) -> list[str]:
    """The words and numbers of `text` in lower case. A decimal number is one word."""
    return _PRINTED_WORD.findall(text.lower())


def folded_words(text: str) -> list[str]:
    """The words of `text` without numbers, accents, plurals or optional hyphens.

    A placeholder in angle brackets, such as `<range>`, is kept as a word.
    """
    words: list[str] = []
    previous = ""
    for word in map(_stem, _WORD.findall(text.lower().replace("’s", "").replace("'s", ""))):
        if word == "to" and words and previous.endswith("up") and previous != "setup":
            words[-1:] = [*filter(None, [previous[:-2]]), "up"]  # "up to" belongs to no verb
        if (
            (word in _PARTICLES and previous.isalpha())
            or (previous in _PREFIXES and word.isalpha())
            or (previous, word) in _FIXED_PHRASES
        ):
            word = words.pop() + word
        words.append(word)
        previous = word
    return words


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if not word.isascii():
        word = "".join(
            c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c)
        )
    if word.endswith(("ss", "us", "is")):
        return word
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) + len(replacement) > len(ending) + 2:
            return word.removesuffix(ending) + replacement
    return word


def ngrams(words: Sequence[str], longest: int = 3) -> list[str]:
    """Every run of one to `longest` words."""
    return [
        " ".join(words[start : start + length])
        for length in range(1, longest + 1)
        for start in range(len(words) - length + 1)
    ]
