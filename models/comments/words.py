"""Words and names, in the one spelling in which they are compared."""

import re
import unicodedata
from functools import lru_cache

from litsift.articles.word_lists import data_lines

# Letters only, so that a raised citation number never joins the word before it.
_WORD = re.compile(r"[A-Za-z]+")
_PLAIN_LETTERS = dict(zip("øØłŁđı", "oOlLdi", strict=True))  # these do not decompose
_ACCENTS = re.compile(f"[\u0300-\u036f{''.join(_PLAIN_LETTERS)}]")
_STOP_WORDS = frozenset(" ".join(data_lines(__package__, "stop_words.txt")).split())
_STEM_LENGTH = 6
_LONGEST_SURNAME = 3  # words; anything longer names a group


def unaccented(text: str) -> str:
    """`Sørensen` as `Sorensen`: reference lists and prose often differ in this."""
    if text.isascii():
        return text
    return _ACCENTS.sub(_plain_letter, unicodedata.normalize("NFKD", text))


def _plain_letter(match: re.Match[str]) -> str:
    return _PLAIN_LETTERS.get(match[0], "")


def words(text: str) -> list[str]:
    """The words of a text, with their capitals."""
    return _WORD.findall(unaccented(text))


def lower_words(text: str) -> list[str]:
    return _WORD.findall(unaccented(text).lower())


def topic_words(text: str) -> set[str]:
    """The words that say what a text is about, cut short so that inflections agree."""
    found = set(lower_words(text)) - _STOP_WORDS
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in found if len(word) > 2}


@lru_cache(maxsize=4096)
def name_key(surname: str) -> str:
    """The word by which prose names a person: `Berg` for `van den Berg`. Empty for a group."""
    parts = words(surname)
    if not parts or len(parts) > _LONGEST_SURNAME:
        return ""
    return max(reversed(parts), key=lambda part: (part[0].isupper(), len(part))).capitalize()


def share_within(part: set[str], whole: set[str]) -> float:
    """How much of `part` occurs in `whole`."""
    return len(part & whole) / len(part) if part else 0.0
