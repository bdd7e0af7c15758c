"""A trained sentence model: from its file to the hits of an article."""

from collections.abc import Sequence
from dataclasses import dataclass

from litsift.articles.errors import UsageError
from litsift.articles.records import Article
from litsift.models.findings import Hit
from litsift.models.model_file import ModelFile, unpack
from litsift.models.sentences.candidate import Candidate, Method
from litsift.models.sentences.default_method import DefaultMethod
from litsift.models.sentences.paper_method import PaperMethod
from litsift.models.sentences.recipe import MethodName, Recipe
from litsift.models.sentences.scorers import ForestScorer, KeywordScorer, LinearScorer, Scorer
from litsift.models.sentences.topic import Topic, topic_from_json

DEFAULT_THRESHOLD = 0.5
# Raise it when terms or cues change their meaning, and keep the old ones for older files.
FEATURES_VERSION = 1


@dataclass(frozen=True)
class Features:
    """What `SentenceModel.featurise` hands to `SentenceModel.classify`."""

    candidates: tuple[tuple[Candidate, ...], ...]  # of each article
    every_sentence: bool


class SentenceModel:
    """Finds the sentences and table rows that report data on one topic.

    Attributes:
        topic: The topic's name.
    """

    def __init__(self, topic: str, method: Method, scorer: Scorer) -> None:
        self.topic = topic
        self._method = method
        self._scorer = scorer

    def featurise(self, articles: Sequence[Article], *, every_sentence: bool = False) -> Features:
        """Prepare articles for `classify`. `every_sentence` takes several times as long."""
        candidates = (
            tuple(self._method.candidates(article, eligible_only=not every_sentence))
            for article in articles
        )
        return Features(tuple(candidates), every_sentence)

    def classify(
        self, features: Features, *, threshold: float | None = None
    ) -> list[tuple[Hit, ...]]:
        """Each article's hits in order, with the other sentences if all were asked for.

        A sentence without the kind of number that the topic needs scores 0, and is never a hit.

        Args:
            threshold: The lowest score of a hit. Below 0.5 finds more, and more that is wrong.
        """
        lowest = DEFAULT_THRESHOLD if threshold is None else threshold
        eligible = [c for candidates in features.candidates for c in candidates if c.is_eligible]
        scores = iter(self._scorer.scores(eligible).tolist())
        results = []
        for candidates in features.candidates:
            verdicts = [
                self._verdict(c, round(next(scores), 4) if c.is_eligible else 0.0, lowest)
                for c in candidates
            ]
            results.append(tuple(v for v in verdicts if v.is_hit or features.every_sentence))
        return results

    def _verdict(self, candidate: Candidate, score: float, threshold: float) -> Hit:
        return Hit(
            sentence=candidate.sentence,
            topic=self.topic,
            score=score,
            is_hit=candidate.is_eligible and score >= threshold,
            origin=candidate.origin,
            keyword=candidate.match.keyword,
            values=candidate.values,
            warnings=candidate.warnings,
        )


def load_sentence_model(data: bytes, name: str) -> SentenceModel:
    """Open the bytes of a model file; `name` is what error messages call it."""
    content = unpack(data, name, "sentences")
    try:
        if content.header["features_version"] > FEATURES_VERSION:
            raise UsageError(f"{name} was trained by a newer litsift. Upgrade, or train it again.")
        topic = topic_from_json(content.header["topic"])
        recipe = Recipe(**content.header["recipe"])
        method = make_method(recipe.method, topic, tuple(content.header["units"]))
        return SentenceModel(topic.name, method, _make_scorer(content, recipe))
    except (LookupError, TypeError, ValueError) as error:
        raise UsageError(
            f"{name} is a damaged sentence model ({type(error).__name__}: {error})."
            " Copy or train it again."
        ) from error


def make_method(name: MethodName, topic: Topic, units: tuple[str, ...]) -> Method:
    """The method of that name, for a topic whose values have `units`."""
    return PaperMethod(topic) if name == "paper" else DefaultMethod(topic, units)


def _make_scorer(content: ModelFile, recipe: Recipe) -> Scorer:
    """The classifier that a model file holds."""
    if recipe.classifier == "keywords":
        return KeywordScorer(float(content.header["alpha"]))
    if recipe.classifier == "forest":
        return ForestScorer(content.arrays, recipe.weighting)
    if recipe.classifier == "transformer":
        from litsift.models.sentences.transformer import TransformerScorer

        return TransformerScorer(content.arrays)
    return LinearScorer(content.arrays, recipe.weighting)
