"""A comment-on model: how it is applied, stored and loaded. Nothing here needs more than NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from litsift.articles.errors import UsageError
from litsift.articles.records import Article
from litsift.models.comments.dossier import Dossier, full_dossier, paper_dossier
from litsift.models.comments.linear import DIRECTIONS, Linear
from litsift.models.comments.links import comment_list, paper_list
from litsift.models.comments.neighbours import with_neighbours
from litsift.models.comments.paper_features import BITS_PER_FEATURE, feature_matrix
from litsift.models.comments.paper_methods import (
    PAPER_METHODS,
    KernelSvm,
    ScoreFunction,
    SentenceClassifier,
)
from litsift.models.comments.scorer import Scorer
from litsift.models.findings import CommentList
from litsift.models.model_file import ModelFile, pack, unpack

DEFAULT_METHOD = "combined"
METHODS = (DEFAULT_METHOD, *PAPER_METHODS)

Features = tuple[Dossier, ...]


@dataclass(frozen=True)
class CommentModel:
    """The default method, or one of the paper's six."""

    method: str
    classifier: Scorer | SentenceClassifier

    def featurise(self, articles: Sequence[Article]) -> Features:
        """Give it the articles of one file, so that a reply can see the letter beside it."""
        return featurise(articles, self.method)

    def classify(self, features: Features) -> list[CommentList]:
        """One list for each article."""
        classifier = self.classifier
        if isinstance(classifier, Scorer):
            return with_neighbours(features, [comment_list(d, classifier) for d in features])
        name = PAPER_METHODS[self.method]
        return [
            paper_list(dossier, classifier.margins(feature_matrix(dossier.citing)).tolist(), name)
            for dossier in features
        ]


def featurise(articles: Sequence[Article], method: str) -> Features:
    return tuple(map(full_dossier if method == DEFAULT_METHOD else paper_dossier, articles))


def save_comment_model(model: CommentModel, training: Mapping[str, Any]) -> bytes:
    """The model file. `training` records how the model was made and what it scored."""
    classifier = model.classifier
    parts = vars(classifier) if isinstance(classifier, Scorer) else {"sentences": classifier}
    settings = {name: asdict(part) for name, part in parts.items()}
    arrays = {}
    for name, part in parts.items():
        if isinstance(part, KernelSvm):
            arrays[f"{name}.support"] = settings[name].pop("support").astype(np.bool_)
            arrays[f"{name}.coefficients"] = settings[name].pop("coefficients").astype(np.float32)
    header = {"method": model.method, "parts": settings, "training": training}
    return pack(ModelFile("comments", header, arrays))


def load_comment_model(data: bytes, name: str) -> CommentModel:
    """Open a model file; `name` is what error messages call it."""
    file = unpack(data, name, "comments")
    try:
        method = file.header["method"]
        if method not in METHODS:
            raise ValueError(f"unknown method {method!r}")
        if method != DEFAULT_METHOD:
            return CommentModel(method, _sentence_classifier(file, "sentences"))
        scorer = Scorer(
            paper_svm=_sentence_classifier(file, "paper_svm"),
            paper_score=_sentence_classifier(file, "paper_score"),
            reference_svm=_linear(file, "reference_svm"),
            reference_odds=_linear(file, "reference_odds"),
            article_svm=_linear(file, "article_svm"),
            article_odds=_linear(file, "article_odds"),
        )
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UsageError(
            f"{name} is damaged, or was made by a newer litsift ({error})."
            " Copy it again, or upgrade litsift."
        ) from error
    return CommentModel(method, scorer)


def _number(value: Any) -> float:
    if not np.isfinite(number := float(value)):
        raise ValueError(f"a weight is {number}")
    return number


def _linear(file: ModelFile, name: str) -> Linear:
    part = file.header["parts"][name]
    if unknown := part["weights"].keys() - DIRECTIONS.keys():
        raise ValueError(f"unknown evidence {min(unknown)!r}")
    weights = {evidence: _number(weight) for evidence, weight in part["weights"].items()}
    return Linear(weights, _number(part["intercept"]))


def _sentence_classifier(file: ModelFile, name: str) -> SentenceClassifier:
    part = file.header["parts"][name]
    if "kernel" not in part:
        cue, position, author = map(_number, part["weights"])
        return ScoreFunction((cue, position, author), _number(part["threshold"]))
    coefficients = file.arrays[f"{name}.coefficients"].astype(float)
    shape = (len(coefficients), 3 * BITS_PER_FEATURE)
    support = file.arrays[f"{name}.support"].astype(float).reshape(shape)
    return KernelSvm(
        part["kernel"],
        _number(part["parameter"]),
        support,
        coefficients,
        _number(part["intercept"]),
    )
