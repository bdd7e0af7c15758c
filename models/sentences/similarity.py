"""How well a sentence matches a keyword list."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache
from typing import NamedTuple

from litsift.articles.word_lists import data_lines
from litsift.models.sentences.words import folded_words, printed_words

# Similarities to beat: for half of a keyword, and for two thirds.
PARTIAL_MATCH = 0.4
GOOD_MATCH = 0.6


def sent_sim(keyword: Set[str], sentence: Set[str]) -> float:
    """The share of a keyword's words that the sentence has: |T(kw) ∩ T(S)| / |T(kw)|.

    Equation 1 of Basu, Goldsworthy and Gkoutos (2021).
    """
    return len(keyword & sentence) / len(keyword) if keyword else 0.0


class Match(NamedTuple):
    """The keyword that a text matches best, and its `sent_sim`."""

    similarity: float = 0.0
    keyword: str | None = None


class Keywords:
    """A keyword list, ready to be matched against the words of many sentences."""

    def __init__(self, keywords: Sequence[str], split: Callable[[str], frozenset[str]]) -> None:
        self.words_of = {keyword: split(keyword) for keyword in keywords}
        self.words = frozenset().union(*self.words_of.values())
        self._known: dict[frozenset[str], Match] = {}

    def best(self, words: Iterable[str]) -> Match:
        """Of equally similar keywords, the one with most words wins, then the shortest."""
        shared = self.words.intersection(words)
        if not shared:
            return Match()
        if shared not in self._known:
            similarity, _, _, keyword = max(
                (sent_sim(own, shared), len(own), -len(keyword), keyword)
                for keyword, own in self.words_of.items()
            )
            self._known[shared] = Match(similarity, keyword)
        return self._known[shared]


def printed_keyword(keyword: str) -> frozenset[str]:
    """A keyword's words as printed, without function words."""
    words = frozenset(printed_words(keyword))
    return words - _listed("function_words.txt") or words


def folded_keyword(keyword: str) -> frozenset[str]:
    """The folded words that carry a keyword's topic: "mean tumour sizes" gives tumour and size."""
    words = frozenset(folded_words(keyword))
    content = words - _listed("function_words.txt") or words
    return content - _listed("statistical_words.txt") or content


def only_statistical_words(text: str) -> bool:
    """Whether a label such as "Mean (SD)" leaves open what it is the mean of."""
    words = {word for word in folded_words(text) if len(word) > 1}
    return bool(words) and words <= _listed("statistical_words.txt") | _listed("function_words.txt")


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(data_lines(__package__, name))
