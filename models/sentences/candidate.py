"""What a method makes of a sentence, and the two things that a method must be able to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from litsift.articles.records import Article
from litsift.models.findings import Origin, Value
from litsift.models.sentences.similarity import Match

FEWEST_EXAMPLES = 5  # of each class, without which nothing is trained


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A sentence or table row, ready to be labelled or scored."""

    sentence: int  # index into the article's sentences
    text: str  # what a transformer reads
    terms: tuple[str, ...]  # what the other classifiers count
    match: Match
    is_eligible: bool  # it has the kind of number without which nothing is a hit
    cues: frozenset[str] = frozenset()  # the evidence that weak labels are made from
    origin: Origin = "own"
    values: tuple[Value, ...] = ()
    warnings: tuple[str, ...] = ()


class Method(Protocol):
    """A way to get from keywords to a training set, and from sentences to terms."""

    def candidates(self, article: Article, *, eligible_only: bool) -> list[Candidate]:
        """The article's sentences. Leaving out those that cannot be hits saves most of the time."""

    def weak_labels(self, candidates: Sequence[Candidate], alpha: float) -> list[bool | None]:
        """The classes to train on, given the similarity threshold α; None leaves one out."""
