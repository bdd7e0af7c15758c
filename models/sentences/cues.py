"""Facts about a sentence or row that hold for any topic, and the phrases that show some of them."""

import re
from enum import StrEnum
from functools import cache

from litsift.articles.word_lists import data_lines


class Cue(StrEnum):
    """Evidence for the weak labels and for the classifier. Model files hold these names."""

    DECIMAL = "decimal"
    SPREAD = "SD or interval"
    UPPER_BOUNDS = "only upper bounds"
    LOWER_BOUNDS = "only lower bounds"
    CONDITION = "bound on what was counted"
    SUMMARY = "result wording"
    PROTOCOL = "protocol wording"
    STATISTICS = "test or reliability wording"
    REFERS_BACK = "refers back"
    METHODS = "in methods"
    RESULTS = "in results"
    BACK_MATTER = "in back matter"
    CAPTION = "in a caption"
    NEIGHBOURS = "keyword nearby"

    TABLE = "table row"
    ROW_DECIMAL = "row has decimals"
    ROW_UNIT = "row has the unit"
    ROW_OF_COUNTS = "row of bare integers"
    ROW_OF_STATISTICS = "table of coefficients"
    OTHER_ROWS = "keyword in other rows"
    DESCRIBES_SAMPLE = "table of characteristics"
    TABLE_MENTIONED = "keyword where the table is mentioned"


@cache
def cue_pattern(name: str, without: frozenset[str] = frozenset()) -> re.Pattern[str]:
    """Matches, in lower-case text, the phrases under `[name]` in `data/cues.txt`.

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
    return re.compile(rf"\b(?:{'|'.join(patterns) or '(?!)'})\b")
