"""Log-entropy term weighting, as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data


class LogEntropyTransformer(TransformerMixin, BaseEstimator):
    """Weights term counts by how unevenly each term is spread over the sentences.

    For term i in sentence j of n, as in section 3.2 of Basu, Goldsworthy and Gkoutos (2021):

        W_ij = log(tf_ij + 1) × (1 + Σ_j P_ij log P_ij / log(n + 1)),  P_ij = tf_ij / Σ_j tf_ij

    A term that `fit` never saw gets no weight; the paper does not meet that case.

    Args:
        norm: "l2" scales each row to length 1, so that dot products are the paper's cosines.
            None leaves the weights as the formula gives them.

    Attributes:
        global_weights_: The second factor, for each term.
    """

    def __init__(self, norm: str | None = "l2") -> None:
        self.norm = norm

    def fit(self, X: Any, y: object = None) -> Self:  # noqa: N803 (scikit-learn's name)
        """Learn the global weights from a matrix of counts, with one row for each sentence."""
        counts = self._counts(X, reset=True)
        sentences, terms = counts.shape
        totals = np.bincount(counts.indices, counts.data, terms)
        shares = counts.data / totals[counts.indices]
        entropies = np.bincount(counts.indices, shares * np.log(shares), terms)
        self.global_weights_ = np.where(totals > 0, 1 + entropies / np.log(sentences + 1), 0.0)
        return self

    def transform(self, X: Any) -> Any:  # noqa: N803
        """The sparse matrix of weights for a matrix of counts."""
        check_is_fitted(self)
        weights = self._counts(X, reset=False)
        weights.data = np.log1p(weights.data) * self.global_weights_[weights.indices]
        return normalize(weights, self.norm, copy=False) if self.norm else weights

    def _counts(self, matrix: Any, *, reset: bool) -> Any:
        checked = validate_data(self, matrix, accept_sparse="csr", dtype=np.float64, reset=reset)
        check_non_negative(checked, type(self).__name__)
        counts = sparse.csr_matrix(checked, copy=True)
        counts.sum_duplicates()
        counts.eliminate_zeros()
        return counts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags
