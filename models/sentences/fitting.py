"""Fits scikit-learn's classifiers to weak labels, with α and C chosen by cross-validation."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.recipe import Classifier, Recipe
from litsift.models.sentences.scorers import Arrays, all_terms, count_terms, is_cue, text_array
from litsift.models.sentences.weighting import LogEntropyTransformer

FOLDS = 10
UNLABELLED = -1
# The setting that each classifier is tuned on, simplest first, which is how ties are broken.
_GRIDS: dict[Classifier, tuple[str, tuple[float, ...]]] = {
    "svm": ("C", (0.3, 1, 3, 10)),
    "logistic": ("C", (1, 10, 100)),
    "forest": ("min_samples_leaf", (3, 1)),
}
# Maps an SVM's margins, -1 and 1, to scores of 0.05 and 0.95.
_SVM_SLOPE = 3.0
_CUE_WEIGHT = 0.3  # about that of a sentence's strongest n-gram

Labels = NDArray[np.int8]  # 1, 0 or UNLABELLED for each candidate


class Trial(NamedTuple):
    """One point of the search, with its F on the weak labels of held-back folds."""

    alpha: float
    setting: str
    value: float
    f: float


class TermCounts(NamedTuple):
    terms: list[str]
    matrix: Any  # sparse, with a row for each candidate


def term_counts(candidates: Sequence[Candidate], fewest: int) -> TermCounts:
    """Count the terms that at least `fewest` candidates have."""
    having = Counter(term for candidate in candidates for term in set(all_terms(candidate)))
    terms = sorted(term for term, count in having.items() if count >= fewest)
    rows, columns, counts = count_terms(candidates, {term: i for i, term in enumerate(terms)})
    shape = (len(candidates), len(terms))
    return TermCounts(terms, sparse.csr_matrix((counts, (rows, columns)), shape=shape))


def search(
    counts: TermCounts, labellings: Mapping[float, Labels], recipe: Recipe, workers: int
) -> list[Trial]:
    """Cross-validate every setting on the training set of every α. The best trial comes first."""
    setting, values = _GRIDS[recipe.classifier]
    jobs = [(alpha, *fold) for alpha, labels in labellings.items() for fold in _folds(labels)]
    cues = is_cue(counts.terms)
    # Processes, since liblinear's random state is global: threads would make results vary.
    outcomes = Parallel(n_jobs=workers)(
        delayed(_try_fold)(counts.matrix, cues, labellings[alpha], seen, unseen, recipe)
        for alpha, seen, unseen in jobs
    )
    trials = []
    for alpha in labellings:
        own = [tally for job, tally in zip(jobs, outcomes, strict=True) if job[0] == alpha]
        for value, (right, found, wanted) in zip(values, np.sum(own, axis=0), strict=True):
            trials.append(
                Trial(alpha, setting, value, round(float(2 * right / (found + wanted)), 3))
            )
    return sorted(trials, key=lambda trial: -trial.f)


def fit(counts: TermCounts, labels: Labels, recipe: Recipe, value: float) -> Arrays:
    """Train on all labelled candidates, and give the arrays that a scorer needs."""
    labelled = labels != UNLABELLED
    weighting = Weights(counts.matrix[labelled], is_cue(counts.terms), recipe)
    estimator = fitted(recipe, value, weighting.apply(counts.matrix[labelled]), labels[labelled])
    arrays: dict[str, NDArray[Any]] = {
        "terms": text_array("\n".join(counts.terms[column] for column in weighting.columns)),
        "global_weights": weighting.global_weights(),
    }
    if recipe.classifier == "forest":
        return arrays | _forest_arrays(estimator)
    slope = _SVM_SLOPE if recipe.classifier == "svm" else 1.0
    return arrays | {
        "coefficients": slope * estimator.coef_[0],
        "intercept": slope * estimator.intercept_,
    }


def _folds(labels: Labels) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Unshuffled, so that an article's sentences, which repeat each other, stay together."""
    labelled = np.flatnonzero(labels != UNLABELLED)
    folds = StratifiedKFold(min(FOLDS, *np.bincount(labels[labelled])))
    return [(labelled[a], labelled[b]) for a, b in folds.split(labelled, labels[labelled])]


def _try_fold(
    matrix: Any,
    cues: NDArray[np.bool_],
    labels: Labels,
    seen: NDArray[np.intp],
    unseen: NDArray[np.intp],
    recipe: Recipe,
) -> NDArray[np.int_]:
    """For each setting: how many positives were right, found and wanted."""
    weighting = Weights(matrix[seen], cues, recipe)
    training, trying = weighting.apply(matrix[seen]), weighting.apply(matrix[unseen])
    wanted = labels[unseen] == 1
    tallies = []
    for value in _GRIDS[recipe.classifier][1]:
        found = fitted(recipe, value, training, labels[seen]).predict(trying) == 1
        tallies.append(((found & wanted).sum(), found.sum(), wanted.sum()))
    return np.array(tallies)


class Weights:
    """Log-entropy or TF-IDF for the n-grams that training saw, and a fixed weight for the cues."""

    def __init__(self, counts: Any, cues: NDArray[np.bool_], recipe: Recipe) -> None:
        is_seen = counts.getnnz(axis=0) > 0
        self._ngrams, self._cues = np.flatnonzero(is_seen & ~cues), np.flatnonzero(is_seen & cues)
        self.columns = np.concatenate([self._ngrams, self._cues])
        self._is_entropy = recipe.weighting == "log-entropy"
        self._transformer = LogEntropyTransformer() if self._is_entropy else TfidfTransformer()
        self._transformer.fit(counts[:, self._ngrams])

    def apply(self, counts: Any) -> Any:
        weights = self._transformer.transform(counts[:, self._ngrams])
        return sparse.hstack([weights, _CUE_WEIGHT * counts[:, self._cues]], format="csr")

    def global_weights(self) -> NDArray[np.float64]:
        learnt = self._transformer.global_weights_ if self._is_entropy else self._transformer.idf_
        return np.concatenate([learnt, np.full(len(self._cues), _CUE_WEIGHT)])


def fitted(recipe: Recipe, value: float, weights: Any, labels: Labels) -> Any:
    """The recipe's scikit-learn estimator, with `value` for the setting that it is tuned on."""
    options = {_GRIDS[recipe.classifier][0]: value, "class_weight": "balanced", "random_state": 0}
    if recipe.classifier == "svm":
        estimator = LinearSVC(dual=True, tol=1e-2, **options)
    elif recipe.classifier == "logistic":
        estimator = LogisticRegression(solver="liblinear", dual=True, tol=1e-2, **options)
    else:
        estimator = RandomForestClassifier(n_estimators=50, **options)
    # A setting that converges badly simply loses the search.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return estimator.fit(weights, labels)


def _forest_arrays(forest: Any) -> dict[str, NDArray[Any]]:
    trees = [estimator.tree_ for estimator in forest.estimators_]
    roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
    children = [np.column_stack([tree.children_left, tree.children_right]) for tree in trees]
    return {
        "roots": roots,
        "children": np.concatenate(
            [np.where(own < 0, own, own + root) for own, root in zip(children, roots, strict=True)]
        ),
        "tested": np.concatenate([np.maximum(tree.feature, 0) for tree in trees]),
        "thresholds": np.concatenate([tree.threshold for tree in trees]),
        "shares": np.concatenate([tree.value[:, 0, 1] for tree in trees]),
    }
