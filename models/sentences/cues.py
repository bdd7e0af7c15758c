"""Finds the cue phrases of `data/cues.txt`."""

import re
from functools import cache

from litsift.articles.word_lists import data_lines


@cache
def cue_pattern(name: str, without: frozenset[str] = frozenset()) -> re.Pattern[str]:
    """Matches the phrases listed under `[name]` in lower-case text.

    Args:
        without: A topic's own words. A phrase that would match one of them is left out.
    """
    section, patterns = "", []
    for line in data_lines(__package__, "cues.txt"):
        if line.startswith("["):
            section = line.strip("[]")
        elif section == name:
            pattern = re.escape(line.removesuffix("*")) + (r"\w*" if line.endswith("*") else "")
            if not any(re.fullmatch(pattern, word) for word in without):
                patterns.append(pattern)
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
