"""Keeping text from articles and file names inert in what people open."""

import re

from litsift.articles.records import UNKNOWN_GLYPH

# XML cannot hold some of these, terminals obey others, and direction overrides reorder digits.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def without_controls(text: str) -> str:
    """One character stands in for each, so offsets into the text still hold."""
    return _CONTROLS.sub(UNKNOWN_GLYPH, text)
