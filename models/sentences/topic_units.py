"""Learns from the articles which units a topic's values have."""

import re
from collections import Counter
from collections.abc import Sequence

from litsift.articles.records import Article, Sentence, TableRow
from litsift.articles.word_lists import data_lines
from litsift.models.sentences import values
from litsift.models.sentences.similarity import GOOD_MATCH, Keywords, folded_keyword
from litsift.models.sentences.topic import NO_UNIT, Topic
from litsift.models.sentences.values.grouping import Quantity
from litsift.models.sentences.values.prose import has_fraction, prose_quantities, without_citations
from litsift.models.sentences.values.roles import Roles
from litsift.models.sentences.values.tables import row_label, row_quantities
from litsift.models.sentences.values.units import Units
from litsift.models.sentences.words import folded_words

# How often a unit must be used, as a share of the commonest. Percentages, bare numbers and times
# stand beside the results of every topic, so they need more.
_SHARE = 0.15
_SHARE_IF_UBIQUITOUS = 0.6
_UBIQUITOUS = ("%", NO_UNIT, "min", "h", "day", "week", "month", "year")
_PRECISE_WEIGHT = 10  # against 1 for a whole number, which is more often a time or a dose
_CLAUSE_END = re.compile(r"; |, (?:and|but|while|whereas) ")


def learn_units(articles: Sequence[Article], topic: Topic) -> tuple[str, ...]:
    """The units that commonly follow a keyword, each with its family, such as cm for mm."""
    finder = _UnitFinder(topic)
    uses: Counter[str] = Counter()
    for sentence in (sentence for article in articles for sentence in article.sentences):
        weights: Counter[str] = Counter()
        for quantity in finder.named_quantities(sentence):
            is_precise = quantity.shape == "spread" or has_fraction(sentence.text, quantity)
            weights |= Counter({quantity.unit or NO_UNIT: _PRECISE_WEIGHT if is_precise else 1})
        uses += weights
    most = max(uses.values(), default=0)
    learnt = {
        unit
        for unit, count in uses.items()
        if count >= most * (_SHARE_IF_UBIQUITOUS if unit in _UBIQUITOUS else _SHARE)
    }
    families = (set(line.split()) for line in data_lines(values.__name__, "unit_families.txt"))
    return tuple(sorted(learnt.union(*(family for family in families if family & learnt))))


class _UnitFinder:
    def __init__(self, topic: Topic) -> None:
        self._keywords = Keywords(topic.keywords, folded_keyword)
        self._units, self._roles = Units(), Roles(topic.keywords)

    def named_quantities(self, sentence: Sentence) -> list[Quantity]:
        """The quantities that a keyword word comes just before, where a keyword matches well."""
        if not self._matches(sentence.text):
            return []
        text = without_citations(sentence)
        if sentence.row is not None:
            return self._of_row(text, sentence.row)
        named, position = [], 0
        for quantity in prose_quantities(text, self._units, self._roles):
            lead = _CLAUSE_END.split(text[position : quantity.start])[-1]
            if not self._keywords.words.isdisjoint(folded_words(lead)):
                named.append(quantity)
            position = quantity.end
        return named

    def _of_row(self, text: str, row: TableRow) -> list[Quantity]:
        """Only stated units count, since tables often leave theirs out."""
        if not self._matches(row_label(row, self._units)):
            return []
        return [q for q in row_quantities(text, row, self._units, self._roles)[:1] if q.unit]

    def _matches(self, text: str) -> bool:
        return self._keywords.best(folded_words(text)).similarity > GOOD_MATCH
