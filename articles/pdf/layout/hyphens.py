"""Joins lines, undoing hyphenation by the evidence of the article's own vocabulary."""

import re
from collections.abc import Iterable
from functools import cached_property

from litsift.articles.word_lists import data_lines

_HYPHENS = "-‐‑\xad"
_PACKAGE = "litsift.articles.pdf.layout"
_FIRST_PARTS = frozenset(data_lines(_PACKAGE, "compound_starts.txt"))
_LAST_PARTS = frozenset(data_lines(_PACKAGE, "compound_ends.txt"))
_LINKING_WORDS = frozenset(("and", "or", "to", "versus", "vs"))
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,5}/|doi\.org|\bdoi:? ?10\.$", re.IGNORECASE)
_PUNCTUATION = bytes.maketrans(b".,;:()[]?!\"'/", b" " * 13)


class LineJoiner:
    """Joins the lines of one file, whose whole text says how its words are spelt."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._text = "\n".join(texts)

    def join(self, text: str) -> str:
        """The text on one line."""
        first, *lines = text.split("\n")
        parts = [first]
        for line in lines:
            parts[-1] = self.line_end(parts[-1], line)
            parts.append(line)
        whole = "".join(parts)
        return " ".join(whole.replace("\xad", "").split()) if "\xad" in whole else whole

    def line_end(self, line: str, following: str) -> str:
        """The line as it stands before the next: with a space, closed up, or without its hyphen."""
        end = line[-1:]
        if end.isalnum() or end == ",":
            return line + " "
        token = line[line.rfind(" ") + 1 :]
        if end in "/._-=:" and _ADDRESS.search(token) and _continues_address(token, following):
            return line
        if end in _HYPHENS and len(token) > 1:
            return line[:-1] + self._hyphen(token[:-1], end, following)
        if end in "–—/−" and len(token) > 1:
            return line
        is_sign = end == "−" and following[:1].isdigit() and not line[:-1].rstrip()[-1:].isdigit()
        return line if is_sign else line + " "

    def _hyphen(self, before: str, hyphen: str, following: str) -> str:
        """What remains of a hyphen at the end of a line. Beside a digit it always stays."""
        left = _first_word(before[::-1])[::-1]
        right = _first_word(following)
        if right in _LINKING_WORDS and not self._knows(left + right):
            return "-" if following.startswith(f"{right}-") else "- "
        if not left or not right:
            return "-"
        if hyphen == "\xad" or self._knows(left + right):
            return "-" if self._knows(f"{left}-{right}") and hyphen != "\xad" else ""
        if right[0].isupper() != left.isupper() or len(left) == 1:
            return "-"
        return "-" if self._is_compound(left.lower(), right.lower()) else ""

    def _is_compound(self, left: str, right: str) -> bool:
        return (
            self._knows(f"{left}-{right}")
            or left in _FIRST_PARTS
            or (right in _LAST_PARTS and len(left) > 3)
            or (len(left) > 3 and len(right) > 3 and self._knows(left) and self._knows(right))
        )

    def _knows(self, word: str) -> bool:
        return word.lower().encode("utf-8", "replace") in self._words

    @cached_property
    def _words(self) -> frozenset[bytes]:
        """Bytes are split several times faster than text. The halves of broken words stay out."""
        text = self._text.encode("utf-8", "replace").lower().replace("‐".encode(), b"-")
        text = text.replace(b"-\n", b"~").replace(b"\xc2\xad\n", b"~")
        return frozenset(text.translate(_PUNCTUATION).split())


def _first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[0] if found else ""


def _continues_address(token: str, following: str) -> bool:
    """A full stop after an address may also end the sentence."""
    word = following.partition(" ")[0]
    if word.lower().startswith(("http", "doi", "www.")) and not token.endswith("//"):
        return False
    if token[-1] in "-_=":
        return True
    is_plain_word = word.rstrip(",:").isalpha() or (word.isdecimal() and word != following)
    return word[:1].isalnum() and not is_plain_word
