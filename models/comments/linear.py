"""Linear classifiers over named evidence, whose weights keep the directions in `evidence.tsv`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import tanh

import numpy as np
from numpy.typing import NDArray

from litsift.articles.word_lists import data_lines

Floats = NDArray[np.float64]
# From each example's margin, positive when it is classed rightly, to its loss and that one's slope.
Loss = Callable[[Floats], tuple[Floats, Floats]]

_TABLE = [[*line.split("\t"), ""] for line in data_lines(__package__, "evidence.tsv")]
DIRECTIONS = {row[0]: row[1] for row in _TABLE}
_REASONS = {row[0]: row[2] for row in _TABLE if row[2]}
_SIGNS = {"+": 1, "-": -1, "?": 0}
_BOUNDS = {"+": (0, None), "-": (None, 0), "?": (None, None)}
_MOST_REASONS = 5
_WORTH_SAYING = 0.5  # evidence below this holds too weakly to be stated as a fact


@dataclass(frozen=True)
class Linear:
    weights: Mapping[str, float]
    intercept: float

    def margin(self, evidence: Mapping[str, float]) -> float:
        weights = self.weights
        return self.intercept + sum(weights.get(name, 0) * x for name, x in evidence.items())

    def probability(self, evidence: Mapping[str, float]) -> float:
        """The logistic function of the margin, for a classifier fitted with `logistic`."""
        return (1 + tanh(self.margin(evidence) / 2)) / 2

    def reasons(self, evidence: Mapping[str, float]) -> list[str]:
        """In words, the evidence that added most to the margin."""
        stated = [name for name, x in evidence.items() if name in _REASONS and x >= _WORTH_SAYING]
        gains = sorted((self.weights.get(name, 0) * evidence[name], name) for name in stated)
        return [_REASONS[name] for gain, name in reversed(gains) if gain > 0][:_MOST_REASONS]


def squared_hinge(margins: Floats) -> tuple[Floats, Floats]:
    """The loss of a linear SVM, as in scikit-learn's `LinearSVC`."""
    shortfall = np.maximum(1 - margins, 0)
    return shortfall**2, -2 * shortfall


def logistic(margins: Floats) -> tuple[Floats, Floats]:
    """The loss that turns SVM margins into probabilities (Platt scaling)."""
    return np.logaddexp(0, -margins), (np.tanh(margins / 2) - 1) / 2


def fit_linear(
    rows: Sequence[Mapping[str, float]],
    labels: Sequence[bool],
    costs: Sequence[float],
    loss: Loss,
    vote: float = 0,
) -> Linear:
    """Minimise |w - w₀|² / 2 + Σ cost · loss, where w₀ gives all evidence an equal `vote`.

    So evidence that is rare in the training journals still counts in others. scikit-learn's
    solvers can neither bound the weights nor shrink them towards anything but zero.
    """
    from scipy.optimize import minimize

    names = sorted({name for row in rows for name in row})
    matrix = np.array([[*(row.get(name, 0) for name in names), 1] for row in rows], dtype=float)
    signed = matrix * np.where(labels, 1, -1)[:, np.newaxis]
    cost = np.array(costs)
    penalised = np.array([*(1 for _ in names), 0.01])  # the intercept only enough to stay finite
    start = vote * np.array([*(_SIGNS[DIRECTIONS[name]] for name in names), 0.0])

    def objective(weights: Floats) -> tuple[float, Floats]:
        losses, slopes = loss(signed @ weights)
        shrunk = penalised * (weights - start)
        return shrunk @ (weights - start) / 2 + cost @ losses, shrunk + (cost * slopes) @ signed

    bounds = [*(_BOUNDS[DIRECTIONS[name]] for name in names), _BOUNDS["?"]]
    *weights, intercept = minimize(objective, start, jac=True, bounds=bounds, method="L-BFGS-B").x
    rounded = {name: round(float(w), 4) for name, w in zip(names, weights, strict=True)}
    return Linear(rounded, round(float(intercept), 4))
