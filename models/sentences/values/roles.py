"""Tells measurements from the other numbers of a text: labels, counts, statistics and limits."""

import re
from collections.abc import Iterable, Sequence

from litsift.articles.word_lists import data_lines
from litsift.models.sentences.similarity import folded_keyword
from litsift.models.sentences.values.numerals import Numeral
from litsift.models.sentences.words import folded_words

WINDOW = 60  # characters beside a number in which its role is looked for

_LIST_GAP = re.compile(r" ?(?:,|,? ?(?:and|or|to|&)|[-–−/]) ?")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_SHARE_AFTER_COUNT = re.compile(r" ?[(\[] ?[0-9.,]+ ?%|/[0-9]| (?:out )?of (?:the )?[0-9]")
_NAMES_SPREAD = re.compile(r" ?(?:SDs?|S\.D|SEM?|σ|CIs?|standard deviations?)\b(?! ?[=:]? ?[0-9])")
_DEGREES_OF_FREEDOM = re.compile(r"(?<![^\W\d_])(?:[FtHU]|[χxX] ?[2²]?) ?[(\[][0-9., ]*$")
_HEADING_TAIL = re.compile(r"[ -]?(?:values?|statistics?|test|score)?[ *†‡§]{0,3}(?:\(.{0,30}\))?$")
_COUNT_HEADING = re.compile(
    r"^(?:no\.?|number|#|sig\.?|year|refs?\.?)$|^(?:no\.|no of|number of|#) ?\w"
    r"|\b(?:n|no\.?) ?\(%\)|^p[ -]?val"
)
_ALSO_OTHER_HEADINGS = frozenset([*"bdhkruwzαγρ", "hr", "rr"])
_YEARS = range(1900, 2100)
# Words that can follow a measurement. After any other, a whole number counts something.
_FUNCTION_WORDS = frozenset(
    {"after", "and", "at", "before", "but", "compared", "during", "for", "from", "in", "on", "or"}
    | {"respectively", "to", "versus", "vs", "when", "whereas", "which", "while", "with"}
)


class Roles:
    """Decides by the words beside a number. What a topic's keywords name is always measured."""

    def __init__(self, keywords: Sequence[str] = ()) -> None:
        self._keyword_words = frozenset().union(*map(folded_keyword, keywords))
        labels = data_lines(__package__, "labels.txt")
        self._labels = frozenset(word.removesuffix("s") for word in labels)
        statistics = _listed("statistics.txt", keywords)
        self._statistic_headings = frozenset(statistics) - _ALSO_OTHER_HEADINGS
        words = _any_of(name for name in statistics if len(name) > 3 or name in "pαβ")
        self._statistic = re.compile(
            rf"(?<![\w-])(?:{_any_of(statistics)} ?(?:[(\[][0-9., ]+[)\]]+|[0-9₀-₉,]+)?"
            rf" ?[=<>≤≥⩽⩾\ufffd]+|{words}(?: of| was| were| is| at| from|[,:])*(?: less than)?"
            r"[ (=<>≤≥]*) ?$"
        )
        limit = rf"\b{_any_of(_listed('limits.txt', keywords))}s?\b(?! of agreement)"
        self._limit_before = re.compile(
            rf"{limit}(?: (?:value|level|score)s?)?(?: of| was| were| is| are| at| to| set| from"
            r"| between| ranged| ranging| would| be)*(?: about| approximately)?[ (=:±<>≤≥]*$"
        )
        self._limit_after = re.compile(
            rf"(?: (?!(?:and|or|the|a|in|on|for|with|to|of|at)\b)[\w-]+){{0,2}} {limit}"
        )
        self._limit = re.compile(limit)

    def measured(self, text: str, numerals: Sequence[Numeral]) -> list[Numeral]:
        """`numerals` without labels, counts, years, test statistics and confidence levels."""
        kept: list[Numeral] = []
        dropped_end = None  # a list goes on in the role of its first number: "Tables 2 and 3"
        for numeral in numerals:
            is_listed = dropped_end and _LIST_GAP.fullmatch(text, dropped_end, numeral.start)
            dropped_end = None
            if numeral.unit is not None:
                if not (numeral.unit == "%" and _is_confidence_level(text, numeral)):
                    kept.append(numeral)
            elif is_listed or self._is_label_or_statistic(text, numeral):
                dropped_end = numeral.end
            elif numeral.is_decimal or not _is_count(text, numeral):
                kept.append(numeral)
        return kept

    def is_limit(self, text: str, start: int, end: int) -> bool:
        """Whether `text[start:end]` is called a number that was chosen, such as a tolerance."""
        before, after = text[max(0, start - WINDOW) : start], text[end : end + WINDOW]
        return bool(
            self._limit_after.match(after.lower()) or self._limit_before.search(before.lower())
        )

    def describes_topic(self, text: str, end: int) -> bool:
        """Whether a number used as an adjective, as in "a 2-mm gap", describes the topic."""
        words = text[end : end + WINDOW].split()[:2]
        return not self._keyword_words.isdisjoint(folded_words(" ".join(words)))

    def heads_other_numbers(self, heading: str) -> bool:
        """Whether a table's header or row label announces counts or test statistics."""
        last = heading.rpartition(" / ")[2].lower().strip(" *†‡§")[: 2 * WINDOW]
        name = _HEADING_TAIL.sub("", last)
        return name in self._statistic_headings or _COUNT_HEADING.search(last) is not None

    def heads_limits(self, heading: str) -> bool:
        """Whether a table's header or row label announces numbers that were chosen."""
        return self._limit.search(heading.lower()) is not None

    def _is_label_or_statistic(self, text: str, numeral: Numeral) -> bool:
        before = text[max(0, numeral.start - WINDOW // 2) : numeral.start]
        if self._statistic.search(before.lower()) or _DEGREES_OF_FREEDOM.search(before):
            return True
        words = before.lower().replace("#", " ").replace("(", " ").split()
        is_labelled = bool(words) and words[-1].rstrip(".").removesuffix("s") in self._labels
        return is_labelled and not numeral.is_decimal


def _is_confidence_level(text: str, numeral: Numeral) -> bool:
    after = text[numeral.end : numeral.end + 20].lower().lstrip(" -")
    return after.startswith(("ci", "confidence", "credible", "limits", "loa"))


def _is_count(text: str, numeral: Numeral) -> bool:
    if numeral.number in _YEARS or _SHARE_AFTER_COUNT.match(text, numeral.end):
        return True
    if _NAMES_SPREAD.match(text, numeral.end):
        return True
    word = _NEXT_WORD.match(text, numeral.end)
    return word is not None and word[1].lower() not in _FUNCTION_WORDS


def _listed(name: str, keywords: Sequence[str]) -> list[str]:
    """A word list, without the keywords and their initials. Single letters always stay."""
    initials = ("".join(word[0] for word in keyword.split()) for keyword in keywords)
    wanted = f" {' '.join([*keywords, *initials]).lower()} ".replace("s ", " ")
    return [
        phrase
        for phrase in data_lines(__package__, name)
        if len(phrase) == 1 or f" {phrase} ".replace("s ", " ") not in wanted
    ]


def _any_of(phrases: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, phrases)) or '(?!)'})"
