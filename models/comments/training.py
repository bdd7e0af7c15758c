"""Fits the default method, or one of the paper's, to labelled articles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from litsift.articles.errors import UsageError
from litsift.models.comments.dossier import Dossier
from litsift.models.comments.labels import Example
from litsift.models.comments.linear import Floats, Linear, fit_linear, logistic, squared_hinge
from litsift.models.comments.model import DEFAULT_METHOD, CommentModel, Features, featurise
from litsift.models.comments.paper_features import feature_matrix
from litsift.models.comments.paper_methods import fit_paper_method
from litsift.models.comments.reference_evidence import Evidence
from litsift.models.comments.scorer import Scorer, article_evidence, standings, with_paper_methods

_COST = 0.05  # both SVMs' C
_VOTE = 0.2
_ODDS_COST = 3.0
_INNER_FOLDS = 4
FEWEST_OF_A_KIND = 5  # articles with a target, or without


@dataclass(frozen=True)
class Case:
    """An example with its features, which are worked out once for all folds."""

    example: Example
    features: Features
    is_target: tuple[bool, ...]  # for each of the dossier's candidates

    @property
    def dossier(self) -> Dossier:
        return self.features[self.example.number]


def prepare(example: Example, method: str) -> Case:
    features = featurise(example.articles, method)
    candidates = features[example.number].candidates
    return Case(example, features, tuple(example.is_target(c.reference) for c in candidates))


def train(cases: Sequence[Case], method: str, fallback: Scorer | None = None) -> CommentModel:
    """Fit `method`. If too few articles comment on nothing, `fallback` recognises those."""
    comments = [case for case in cases if any(case.is_target)]
    features, labels = sentence_examples(comments)
    if len(comments) < FEWEST_OF_A_KIND or labels.all() or not labels.any():
        raise UsageError(
            f"Training needs at least {FEWEST_OF_A_KIND} articles that cite their target among"
            f" other works, and has {len(comments)} that cite it. Give more labelled articles."
        )
    if method != DEFAULT_METHOD:
        return CommentModel(method, fit_paper_method(method, features, labels))

    svm = fit_paper_method("polynomial", features, labels)
    score = fit_paper_method("integrated", features, labels)
    cases = [case for case in cases if not case.dossier.settled]
    weights = _journal_weights(cases)
    rows = [with_paper_methods(case.dossier, svm, score) for case in cases]
    # Only a comment can teach which reference is its target.
    truths = [case.is_target if any(case.is_target) else () for case in cases]
    reference_svm, margins = _fit_svm(rows, truths, weights, _COST)
    placed = [standings(case.dossier, own) for case, own in zip(cases, margins, strict=True)]
    if fallback and lacks_negatives(cases):
        article_svm, article_odds = fallback.article_svm, fallback.article_odds
    else:
        article_svm, article_odds = _fit_articles(cases, margins, weights)
    scorer = Scorer(
        paper_svm=svm,
        paper_score=score,
        reference_svm=reference_svm,
        reference_odds=fit_linear(*_flat(placed, truths, weights, _ODDS_COST), logistic),
        article_svm=article_svm,
        article_odds=article_odds,
    )
    return CommentModel(method, scorer)


def lacks_negatives(cases: Sequence[Case]) -> bool:
    """Whether too few articles without a target look enough like comments to learn from."""
    negatives = sum(not case.example.targets and not case.dossier.settled for case in cases)
    return negatives < FEWEST_OF_A_KIND


def sentence_examples(cases: Sequence[Case]) -> tuple[Floats, NDArray[np.bool_]]:
    """The features of every citation sentence, and whether it is a comment-on sentence."""
    features = feature_matrix([citing for case in cases for citing in case.dossier.citing])
    labels = [
        any(case.is_target[index] for index in citing.sentence.cites)
        for case in cases
        for citing in case.dossier.citing
    ]
    return features, np.array(labels, dtype=np.bool_)


def _fit_articles(
    cases: Sequence[Case], margins: Sequence[Sequence[float]], weights: Sequence[float]
) -> tuple[Linear, Linear]:
    rows = [[article_evidence(c.dossier, own)] for c, own in zip(cases, margins, strict=True)]
    truths = [(bool(case.example.targets),) for case in cases]
    svm, held_out = _fit_svm(rows, truths, weights, _COST)
    placed = [[{"margin": margin}] for (margin,) in held_out]
    return svm, fit_linear(*_flat(placed, truths, weights, _ODDS_COST), logistic)


def _fit_svm(
    rows: Sequence[Sequence[Evidence]],
    truths: Sequence[Sequence[bool]],
    weights: Sequence[float],
    cost: float,
) -> tuple[Linear, list[list[float]]]:
    """An SVM, and for later stages to learn from, each article's margins by one without it."""

    def without(fold: int) -> Linear:
        kept = [truth if n % _INNER_FOLDS != fold else () for n, truth in enumerate(truths)]
        return fit_linear(
            *_flat(rows, kept if any(kept) else truths, weights, cost), squared_hinge, _VOTE
        )

    inner = [without(fold) for fold in range(_INNER_FOLDS)]
    margins = [[inner[n % _INNER_FOLDS].margin(row) for row in own] for n, own in enumerate(rows)]
    return without(-1), margins


def _flat(
    rows: Sequence[Sequence[Evidence]],
    truths: Sequence[Sequence[bool]],
    weights: Sequence[float],
    cost: float,
) -> tuple[list[Evidence], list[bool], list[float]]:
    """The rows, labels and costs of all articles that have labels."""
    return (
        [row for own, truth in zip(rows, truths, strict=True) if truth for row in own],
        [label for truth in truths for label in truth],
        [cost * weight for truth, weight in zip(truths, weights, strict=True) for _ in truth],
    )


def _journal_weights(cases: Sequence[Case]) -> list[float]:
    """A journal's n articles count as √n, so that a large one's habits do not become the rule."""
    journals = [
        (case.example.article.metadata.journal or case.example.source).lower() for case in cases
    ]
    sizes = Counter(journals)
    scale = len(cases) / sum(size**0.5 for size in sizes.values())
    return [scale / sizes[journal] ** 0.5 for journal in journals]
