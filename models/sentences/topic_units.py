"""Learns from the articles which units a topic's values have."""

from collections import Counter
from collections.abc import Sequence

from litsift.articles.records import Article
from litsift.articles.word_lists import data_lines
from litsift.models.sentences import values
from litsift.models.sentences.similarity import GOOD_MATCH, Keywords, folded_keyword
from litsift.models.sentences.topic import NO_UNIT, Topic
from litsift.models.sentences.values.prose import prose_quantities, without_citations
from litsift.models.sentences.values.roles import Roles
from litsift.models.sentences.values.units import Units
from litsift.models.sentences.words import folded_words

# How often a unit must be used, as a share of the commonest. Percentages and bare numbers stand
# beside the results of every topic, so they need more.
_SHARE = 0.12
_SHARE_IF_UBIQUITOUS = 0.6
_UBIQUITOUS = ("%", NO_UNIT)


def learn_units(articles: Sequence[Article], topic: Topic) -> tuple[str, ...]:
    """The units that are common in sentences which match a keyword, with their families."""
    uses = _unit_uses(articles, topic)
    most = max(uses.values(), default=0)
    learnt = {
        unit
        for unit, count in uses.items()
        if count >= most * (_SHARE_IF_UBIQUITOUS if unit in _UBIQUITOUS else _SHARE)
    }
    families = (set(line.split()) for line in data_lines(values.__name__, "unit_families.txt"))
    return tuple(sorted(learnt.union(*(family for family in families if family & learnt))))


def _unit_uses(articles: Sequence[Article], topic: Topic) -> Counter[str]:
    """Whole numbers count little: most are times, doses and sizes of the protocol."""
    keywords = Keywords(topic.keywords, folded_keyword)
    units, roles = Units(), Roles(topic.keywords)
    uses: Counter[str] = Counter()
    for sentence in (s for article in articles for s in article.sentences if s.row is None):
        if keywords.best(folded_words(sentence.text)).similarity > GOOD_MATCH:
            weights: Counter[str] = Counter()
            for quantity in prose_quantities(without_citations(sentence), units, roles):
                is_precise = quantity.shape in ("decimal", "spread")
                weights |= Counter(
                    {quantity.unit or NO_UNIT: 5 if is_precise else int(bool(quantity.unit))}
                )
            uses += weights
    return uses
