"""Trained classifiers as plain arrays, and their inference in NumPy alone.

Every scorer gives each candidate a score from 0 to 1 that no other candidate affects.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.recipe import Weighting

Arrays = Mapping[str, NDArray[Any]]
Scores = NDArray[np.float64]

_LEAF = -1  # scikit-learn's child index for "none"
_FOREST_BLOCK = 256  # rows made dense at a time


class Scorer(Protocol):
    def scores(self, candidates: Sequence[Candidate]) -> Scores: ...


def text_array(text: str) -> NDArray[np.uint8]:
    """Text in a form that a model file can hold."""
    return np.frombuffer(text.encode(), dtype=np.uint8)


def array_text(array: NDArray[np.uint8]) -> str:
    return array.tobytes().decode()


class Entries(NamedTuple):
    """The entries of a sparse matrix, ordered by row."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    data: NDArray[np.float64]


def all_terms(candidate: Candidate) -> list[str]:
    """Its n-grams, and its cues in square brackets."""
    return [*candidate.terms, *(f"[{cue}]" for cue in sorted(candidate.cues))]


def is_cue(terms: Sequence[str]) -> NDArray[np.bool_]:
    """Cues are too common for log-entropy to give them weight, so they pass by the weighting."""
    return np.array([term.startswith("[") for term in terms], dtype=np.bool_)


def count_terms(candidates: Sequence[Candidate], columns: Mapping[str, int]) -> Entries:
    """How often each candidate has each of the terms that `columns` numbers."""
    entries = [
        (row, columns[term], count)
        for row, candidate in enumerate(candidates)
        for term, count in Counter(all_terms(candidate)).items()
        if term in columns
    ]
    table = np.array(entries, dtype=np.intp).reshape(-1, 3)
    return Entries(table[:, 0], table[:, 1], table[:, 2].astype(np.float64))


class _Vectoriser:
    """Repeats what the fitted log-entropy or TF-IDF transformer does."""

    def __init__(self, arrays: Arrays, weighting: Weighting) -> None:
        terms = array_text(arrays["terms"]).split("\n")
        self._columns = {term: column for column, term in enumerate(terms)}
        self._global_weights = arrays["global_weights"].reshape(len(terms))
        self._is_cue = is_cue(terms)
        self._weighting = weighting

    def weights(self, candidates: Sequence[Candidate]) -> Entries:
        rows, columns, counts = count_terms(candidates, self._columns)
        local = np.log1p(counts) if self._weighting == "log-entropy" else counts
        cues = self._is_cue[columns]
        weights = np.where(cues, 0, local * self._global_weights[columns])
        lengths = np.sqrt(np.bincount(rows, weights**2, len(candidates)))
        scaled = weights / np.where(lengths > 0, lengths, 1)[rows]
        return Entries(rows, columns, np.where(cues, self._global_weights[columns], scaled))


class LinearScorer:
    """A linear SVM or a logistic regression: the logistic function of w·x + b."""

    def __init__(self, arrays: Arrays, weighting: Weighting) -> None:
        self._vectoriser = _Vectoriser(arrays, weighting)
        self._coefficients = arrays["coefficients"].reshape(arrays["global_weights"].shape)
        self._intercept = float(arrays["intercept"][0])

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        rows, columns, weights = self._vectoriser.weights(candidates)
        sums = np.bincount(rows, weights * self._coefficients[columns], len(candidates))
        return np.asarray(0.5 + 0.5 * np.tanh((sums + self._intercept) / 2), dtype=np.float64)


class ForestScorer:
    """A random forest whose trees lie one after another in the same arrays."""

    def __init__(self, arrays: Arrays, weighting: Weighting) -> None:
        self._vectoriser = _Vectoriser(arrays, weighting)
        self._roots, self._children = arrays["roots"], arrays["children"]
        self._thresholds, self._shares = arrays["thresholds"], arrays["shares"]
        self._used, self._tested = np.unique(arrays["tested"], return_inverse=True)
        nodes = np.arange(len(self._children))[:, None]
        if not np.all((self._children == _LEAF) | (self._children > nodes)):
            raise ValueError("a tree of its forest has a loop")

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        starts = range(0, len(candidates), _FOREST_BLOCK)
        blocks = [self._block(candidates[start : start + _FOREST_BLOCK]) for start in starts]
        return np.concatenate([np.zeros(0), *blocks])

    def _block(self, candidates: Sequence[Candidate]) -> Scores:
        rows, columns, weights = self._vectoriser.weights(candidates)
        is_used = np.isin(columns, self._used)
        # Single precision, in which scikit-learn's trees compare.
        dense = np.zeros((len(candidates), len(self._used)), dtype=np.float32)
        dense[rows[is_used], np.searchsorted(self._used, columns[is_used])] = weights[is_used]
        nodes = np.tile(self._roots, (len(candidates), 1))
        while (is_inner := self._children[nodes, 0] != _LEAF).any():
            tested = np.take_along_axis(dense, self._tested[nodes], axis=1)
            sides = (tested > self._thresholds[nodes]).astype(np.intp)
            nodes = np.where(is_inner, self._children[nodes, sides], nodes)
        return np.asarray(self._shares[nodes].mean(axis=1), dtype=np.float64)


class KeywordScorer:
    """Keyword match alone. A similarity above α scores above 0.5, and any other below."""

    def __init__(self, alpha: float) -> None:
        self._alpha = alpha

    def scores(self, candidates: Sequence[Candidate]) -> Scores:
        similarity = np.array([candidate.match.similarity for candidate in candidates])
        return np.asarray(np.where(similarity > self._alpha, 0.5 + similarity / 2, similarity / 2))
