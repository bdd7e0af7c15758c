"""The method of Basu, Goldsworthy and Gkoutos (2021), without our additions.

Where the paper is silent we follow its authors' program: function words do not count towards a
keyword match, and a sentence without a decimal number is never a hit.
"""

import re
from collections.abc import Sequence

from litsift.articles.records import Article
from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.similarity import Keywords, printed_keyword
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.words import ngrams, printed_words

_DECIMAL = re.compile(r"[0-9][.·][0-9]")


class PaperMethod:
    """Running text only, as 1- to 3-grams. It knows neither origins nor values."""

    def __init__(self, topic: Topic) -> None:
        self._keywords = Keywords(topic.keywords, printed_keyword)

    def candidates(self, article: Article, *, eligible_only: bool) -> list[Candidate]:
        found = []
        for index, sentence in enumerate(article.sentences):
            is_eligible = sentence.kind != "table" and _DECIMAL.search(sentence.text) is not None
            if is_eligible or not eligible_only:
                words = printed_words(sentence.text)
                found.append(
                    Candidate(
                        sentence=index,
                        text=sentence.text,
                        terms=tuple(ngrams(words)),
                        match=self._keywords.best(words),
                        is_eligible=is_eligible,
                        cues=frozenset({"table"} if sentence.kind == "table" else ()),
                    )
                )
        return found

    def weak_labels(self, candidates: Sequence[Candidate], alpha: float) -> list[bool | None]:
        """Algorithm 1. Its `score > α` is kept, where the paper's prose says `≥`."""
        return [None if "table" in c.cues else _label(c, alpha) for c in candidates]


def _label(candidate: Candidate, alpha: float) -> bool | None:
    if candidate.match.similarity > alpha and candidate.is_eligible:
        return True
    return False if candidate.match.similarity == 0 else None
