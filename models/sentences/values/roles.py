"""Tells measurements from the other numbers of a sentence: labels, counts, statistics, limits."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from litsift.articles.word_lists import data_lines
from litsift.models.sentences.values.numerals import Numeral

WINDOW = 60  # characters beside a number in which its role is looked for

_LIST_GAP = re.compile(r" ?(?:,|,? ?(?:and|or|to|&)|[-–−/]) ?")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_SHARE_AFTER_COUNT = re.compile(r" ?[(\[] ?[0-9.,]+ ?%|/[0-9]| (?:out )?of (?:the )?[0-9]")
_NAMES_SPREAD = re.compile(r" ?(?:SDs?|S\.D|SEM?|σ|CIs?|standard deviations?)\b(?! ?[=:]? ?[0-9])")
_DEGREES_OF_FREEDOM = re.compile(r"(?<![^\W\d_])(?:[FtHU]|[χxX] ?[2²]?) ?[(\[][0-9., ]*$")
_HEADING_TAIL = re.compile(
    r"[ -]?(?:values?|statistics?|test|score)?[ *†‡§ᵃ-ᵍ]{0,3}(?:\(.{0,30}\))?$"
)
_COUNT_HEADING = re.compile(
    r"^(?:no\.?|number|#|sig\.?|year|refs?\.?)$|^(?:no\.?|number|#) (?:of )?\w|\bn ?\(%\)|^p[ -]val"
)
_YEARS = range(1900, 2100)
# Words that can follow a measurement. After any other, a whole number counts something.
_FUNCTION_WORDS = frozenset(
    {"after", "and", "at", "before", "but", "compared", "during", "for", "from", "in", "on", "or"}
    | {"respectively", "to", "versus", "vs", "when", "whereas", "which", "while", "with"}
)


def measured(text: str, numerals: Sequence[Numeral]) -> list[Numeral]:
    """Those of `numerals` that may be measurements."""
    kept: list[Numeral] = []
    dropped_end = None  # a list goes on in the role of its first number: "Tables 2 and 3"
    for numeral in numerals:
        is_listed = dropped_end is not None and _LIST_GAP.fullmatch(
            text, dropped_end, numeral.start
        )
        dropped_end = None
        if numeral.unit is not None:
            if not (numeral.unit == "%" and _is_confidence_level(text, numeral)):
                kept.append(numeral)
        elif is_listed or _is_introduced_as_other(text, numeral):
            dropped_end = numeral.end
        elif numeral.is_decimal or not _is_count(text, numeral):
            kept.append(numeral)
    return kept


def names_other_numbers(heading: str) -> bool:
    """Whether a table's header or row label announces counts or test statistics."""
    last = heading.rpartition(" / ")[2].lower().strip(" *†‡§")
    name = _HEADING_TAIL.sub("", last)
    return name in _statistic_headings() or _COUNT_HEADING.search(last) is not None


def _is_confidence_level(text: str, numeral: Numeral) -> bool:
    after = text[numeral.end : numeral.end + 20].lower().lstrip(" -")
    return after.startswith(("ci", "confidence", "credible", "limits", "loa"))


def _is_introduced_as_other(text: str, numeral: Numeral) -> bool:
    before = text[max(0, numeral.start - WINDOW // 2) : numeral.start]
    if _statistic().search(before.lower()) or _DEGREES_OF_FREEDOM.search(before):
        return True
    words = before.lower().replace("#", " ").replace("(", " ").split()
    is_labelled = bool(words) and words[-1].rstrip(".").removesuffix("s") in _labels()
    return is_labelled and not numeral.is_decimal


def _is_count(text: str, numeral: Numeral) -> bool:
    if numeral.number in _YEARS or _SHARE_AFTER_COUNT.match(text, numeral.end):
        return True
    if _NAMES_SPREAD.match(text, numeral.end):
        return True
    word = _NEXT_WORD.match(text, numeral.end)
    return word is not None and word[1].lower() not in _FUNCTION_WORDS


class Limits:
    """Recognises a number that was chosen and not measured, by the noun that goes with it."""

    def __init__(self, keywords: Iterable[str] = ()) -> None:
        wanted = " ".join(keywords).lower()
        nouns = [noun for noun in data_lines(__package__, "limits.txt") if noun not in wanted]
        noun = rf"\b(?:{'|'.join(map(re.escape, nouns)) or '(?!)'})s?\b(?! of agreement)"
        self._before = re.compile(
            rf"{noun}(?: (?:value|level|score)s?)?(?: of| was| were| is| are| at| to| set)*"
            r"(?: about| approximately)?[ (=:±<>≤≥]*$"
        )
        self._after = re.compile(
            rf"(?: (?!(?:and|or|the|a|in|on|for|with|to|of|at)\b)[\w-]+){{0,2}} {noun}"
        )

    def names(self, text: str, start: int, end: int) -> bool:
        """Whether `text[start:end]` is called a limit."""
        before, after = text[max(0, start - WINDOW) : start], text[end : end + WINDOW]
        return bool(self._after.match(after.lower()) or self._before.search(before.lower()))


@cache
def _labels() -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in data_lines(__package__, "labels.txt"))


@cache
def _statistic_headings() -> frozenset[str]:
    """Without the letters that also name axes, directions and groups."""
    return frozenset(data_lines(__package__, "statistics.txt")) - set("bdhkruwzαβρ")


@cache
def _statistic() -> re.Pattern[str]:
    names = data_lines(__package__, "statistics.txt")
    symbols = "|".join(map(re.escape, names))
    words = "|".join(re.escape(name) for name in names if len(name) > 3 or name in "pαβ")
    return re.compile(
        rf"(?<![\w-])(?:(?:{symbols}|or|hr) ?(?:[(\[][0-9., ]+[)\]]+|[₀-₉,]+)? ?[=<>≤≥⩽⩾\ufffd]+"
        rf"|(?:{words})(?: of| was| were| is| at| from|[,:])*(?: less than)?[ (=<>≤≥]*) ?$"
    )
