"""The six classifiers of citation sentences in Kim, Le and Thoma's Table 1.

Each gives a margin, which is positive for a comment-on sentence. Using one needs only NumPy.
"""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from litsift.models.comments.paper_features import BITS_PER_FEATURE, bits

Floats = NDArray[np.float64]

PAPER_METHODS = {
    "position": "Score function 1 (sentence position)",
    "authors": "Score function 2 (author names)",
    "cues": "Score function 3 (cue phrases)",
    "integrated": "Score function 4 (integrated)",
    "rbf": "SVM with RBF kernel",
    "polynomial": "SVM with polynomial kernel",
}

# Weights of the cue, position and author scores. The integrated function learns its own.
_SINGLE_SCORES = {"cues": (1.0, 0.0, 0.0), "position": (0.0, 1.0, 0.0), "authors": (0.0, 0.0, 1.0)}
_MIXTURES = [
    (a / 10, b / 10, (10 - a - b) / 10) for a, b in product(range(1, 9), repeat=2) if a + b < 10
]

# The paper gives none of these. With this C, the polynomial kernel's large values do not overfit.
_DEGREE = 2
_GAMMA = 1 / BITS_PER_FEATURE
_PENALTY = {"polynomial": 0.01, "rbf": 1.0}


@dataclass(frozen=True)
class ScoreFunction:
    """A weighted sum of the three features, less a threshold."""

    weights: tuple[float, ...]
    threshold: float

    def margins(self, features: Floats) -> Floats:
        margins: Floats = features @ np.array(self.weights) - self.threshold
        return margins


@dataclass(frozen=True)
class KernelSvm:
    """Equation 4, with the kernel (x·y + 1)^p of equation 7 or exp(-γ|x - y|²) of equation 8."""

    kernel: Literal["polynomial", "rbf"]
    parameter: float  # p or γ
    support: Floats
    coefficients: Floats
    intercept: float

    def margins(self, features: Floats) -> Floats:
        vectors = bits(features)
        products = vectors @ self.support.T
        if self.kernel == "polynomial":
            similarity = (products + 1) ** self.parameter
        else:
            distances = vectors.sum(1)[:, np.newaxis] + self.support.sum(1) - 2 * products
            similarity = np.exp(-self.parameter * distances)
        margins: Floats = similarity @ self.coefficients + self.intercept
        return margins


SentenceClassifier = ScoreFunction | KernelSvm


def fit_paper_method(
    method: str, features: Floats, labels: NDArray[np.bool_]
) -> SentenceClassifier:
    """Train one of `PAPER_METHODS` on rows of cue, position and author scores."""
    if method == "polynomial":
        return _fit_svm("polynomial", features, labels)
    if method == "rbf":
        return _fit_svm("rbf", features, labels)
    choices = _MIXTURES if method == "integrated" else [_SINGLE_SCORES[method]]
    (_, threshold), weights = max(
        (best_threshold(features @ np.array(weights), labels), weights) for weights in choices
    )
    return ScoreFunction(weights, threshold)


def best_threshold(scores: Floats, labels: NDArray[np.bool_]) -> tuple[float, float]:
    """The highest F-measure of any rule `score > threshold`, and that threshold."""
    order = np.argsort(-scores)
    falling = scores[order]
    following = np.append(falling[1:], falling[-1] - 1)
    measure = 2 * np.cumsum(labels[order]) / (np.arange(1, len(order) + 1) + labels.sum())
    cut = int(np.argmax(np.where(falling - following > 1e-9, measure, -1)))  # never between ties
    return float(measure[cut]), float(falling[cut] + following[cut]) / 2


def _fit_svm(
    kernel: Literal["polynomial", "rbf"], features: Floats, labels: NDArray[np.bool_]
) -> KernelSvm:
    from sklearn.svm import SVC

    # Many sentences have the same bits. One weighted row for them all is the same problem, smaller.
    rows, counts = np.unique(np.column_stack([bits(features), labels]), axis=0, return_counts=True)
    if kernel == "polynomial":
        svm = SVC(C=_PENALTY[kernel], kernel="poly", degree=_DEGREE, gamma=1, coef0=1)
    else:
        svm = SVC(C=_PENALTY[kernel], kernel="rbf", gamma=_GAMMA)
    svm.fit(rows[:, :-1], rows[:, -1], sample_weight=counts)
    parameter = _DEGREE if kernel == "polynomial" else _GAMMA
    return KernelSvm(
        kernel, parameter, svm.support_vectors_, svm.dual_coef_[0], float(svm.intercept_[0])
    )
