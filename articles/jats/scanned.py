"""Scanned back issues, whose whole text is one block of lines recognised by the archive."""

import re

from litsift.articles.jats.inline import single_spaced
from litsift.articles.records import Reference
from litsift.articles.references import parse_reference

_BLANK_LINES = re.compile(r"\n{3,}")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n\n?(?=[a-z])")
_PARAGRAPH_BREAK = re.compile(r"\n\n(?![a-z])")
_LIST_HEADING = re.compile(r"^(?:references?|bibliography)[.:]?$", re.IGNORECASE | re.MULTILINE)
_ENTRY_NUMBER = re.compile(r"^[\[(]?(\d{1,3})[.)\]]? (?=[^\W\d])", re.MULTILINE)


def scanned_text(text: str) -> tuple[list[str], list[Reference]]:
    """The paragraphs, and the entries of a numbered reference list under its heading."""
    text = "\n".join(map(single_spaced, text.splitlines()))
    text = _BROKEN_WORD.sub("", _BLANK_LINES.sub("\n\n", text))
    references: list[Reference] = []
    if headings := list(_LIST_HEADING.finditer(text)):
        references, rest = _numbered_entries(text[headings[-1].end() :])
        if references:
            text = f"{text[: headings[-1].start()]}\n\n{rest}"
    return list(filter(None, map(single_spaced, _PARAGRAPH_BREAK.split(text)))), references


def _numbered_entries(text: str) -> tuple[list[Reference], str]:
    """The entries counted from 1, and the text that is not part of them."""
    starts: list[re.Match[str]] = []
    for number in _ENTRY_NUMBER.finditer(text):
        if int(number[1]) == len(starts) + 1:
            starts.append(number)
    if not starts:
        return [], text
    blank_line = _PARAGRAPH_BREAK.search(text, starts[-1].end())
    last_end = blank_line.start() if blank_line else len(text)
    ends = [*(start.start() for start in starts[1:]), last_end]
    entries = [
        parse_reference(text[start.end() : end], start[1])
        for start, end in zip(starts, ends, strict=True)
    ]
    return entries, text[: starts[0].start()] + text[last_end:]
