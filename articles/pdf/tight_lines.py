"""Restores the spaces of lines that are set so tightly that MuPDF runs their words together."""

import re
from itertools import pairwise
from statistics import median
from typing import Any

from litsift.articles.pdf.geometry import Line
from litsift.articles.pdf.lines import Raw

_LONG_RUN = re.compile(r"[A-Za-z]{15}")
_ADDRESS = re.compile(r"://|www\.|@")
_LONGEST_AVERAGE_WORD = 10
_LEAST_GAP = 0.045  # ems beyond the line's usual gap between letters; kerning stays below this


def tight_blocks(lines: list[Line]) -> set[int]:
    """The numbers of the blocks that hold a line with too few spaces."""
    return {line.block for line in lines if _is_tight(line.text)}


def respace(text_page: Any, blocks: list[Raw], numbers: set[int]) -> bool:
    """Adds spaces to the spans of these blocks, from the places of their single characters.

    Returns:
        Whether any were added: most such lines just have long words.
    """
    changed = False
    by_number = {block["number"]: block for block in blocks}
    for number, source in enumerate(text_page):
        if number in numbers:
            for fragment, line in zip(by_number[number]["lines"], source, strict=False):
                text = "".join(span["text"] for span in fragment["spans"])
                if fragment["dir"] == (1, 0) and _is_tight(text):
                    changed |= _add_spaces(fragment["spans"], text, _gaps(line))
    return changed


def _is_tight(text: str) -> bool:
    is_dense = len(text) > _LONGEST_AVERAGE_WORD * (text.count(" ") + 1)
    return (
        is_dense and len(text) > 25 and not _ADDRESS.search(text) and bool(_LONG_RUN.search(text))
    )


def _gaps(line: Any) -> list[float]:
    """The gap after each character but the last, in ems."""
    characters = [character.m_internal for character in line]
    return [(b.quad.ll.x - a.quad.lr.x) / (a.size or 1) for a, b in pairwise(characters)]


def _add_spaces(spans: list[Raw], text: str, gaps: list[float]) -> bool:
    if len(gaps) != len(text) - 1:
        return False
    least = median(gaps) + _LEAST_GAP
    pairs = zip(pairwise(text), gaps, strict=True)
    spaced = [a + " " if gap > least and _may_part(a, b) else a for (a, b), gap in pairs]
    spaced.append(text[-1])
    start = 0
    for span in spans:
        end = start + len(span["text"])
        span["text"], start = "".join(spaced[start:end]), end
    return len("".join(spaced)) > len(text)


def _may_part(left: str, right: str) -> bool:
    """A number is never split, nor parted from its sign."""
    return " " not in (left, right) and not (left in "0123456789.,−–-" and right in "0123456789.,")
