"""Kim, Le and Thoma's formulas, against values worked out on paper."""

from itertools import combinations
from math import exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC, LinearSVC

from litsift.articles.records import Article, Citation, Reference, Sentence
from litsift.models.comments.linear import fit_linear, squared_hinge
from litsift.models.comments.paper_features import (
    CuePhrases,
    author_frequencies,
    bits,
    citation_sentences,
    positions,
)
from litsift.models.comments.paper_methods import KernelSvm, best_threshold, fit_paper_method


@pytest.mark.parametrize(
    ("sentence", "score"),
    [
        ("We read with interest the study by Lee.", 6 / 6),
        ("We read with GREAT interest the recent study by Lee.", 6 / (6 + 2)),
        ("We read the study.", 3 / 6),
        ("I read it with some interest.", 3 / (6 + 2)),
        ("By study the interest with read.", 1 / 6),  # only in order
        ("Read with interest, as one of ten or so, the end.", 3 / 6),  # better than 4 / (6 + 6)
        ("Nothing matches.", 0),
    ],
)
def test_cue_score(sentence, score):
    assert CuePhrases(["read with interest the study by"]).score(sentence) == pytest.approx(score)


def test_the_best_phrase_gives_the_score():
    phrases = CuePhrases(["in this issue", "would like to comment on"])
    assert phrases.score("We would now like to comment in passing.") == pytest.approx(4 / (5 + 1))


@given(*[st.lists(st.sampled_from("abcd"), min_size=1, max_size=size) for size in (4, 8)])
def test_the_cue_score_is_the_best_of_all_alignments(phrase, sentence):
    scores = [
        size / (len(phrase) + places[-1] - places[0] + 1 - size)
        for size in range(1, len(phrase) + 1)
        for places in combinations(range(len(sentence)), size)
        if tuple(sentence[place] for place in places) in set(combinations(phrase, size))
    ]
    found = CuePhrases([" ".join(phrase)]).score(" ".join(sentence))
    assert found == pytest.approx(max(scores, default=0))


def test_position():
    sentences = [Sentence(text="x" * length) for length in (20, 30, 50)]
    assert positions(sentences) == pytest.approx([1, 1 - 20 / 100, 1 - 50 / 100])


def test_author_frequency():
    text = (
        "Lee's trial, and Lee again, and Lee¹ and LEEK, and Lee; Sorensen, and van den Berg, Berg."
    )
    names = ("Lee", "Sørensen", "van den Berg", "Absent")
    references = [Reference(text="", authors=(name,)) for name in names] + [Reference(text="")]
    assert author_frequencies([Sentence(text=text)], references) == [1, 1 / 4, 2 / 4, 0, 0]


def test_only_citing_sentences_of_the_body_have_features():
    mark = (Citation(start=0, end=1, references=(0, 1)),)
    article = Article(
        format="html",
        sentences=(
            Sentence(text="Roe, Roe, Roe.", kind="abstract", citations=mark),
            Sentence(text="Lee and Roe."),
            Sentence(text="In this issue, Lee errs.", citations=mark),
        ),
        references=(Reference(text="", authors=("Roe",)), Reference(text="", authors=("Lee",))),
    )
    (found,) = citation_sentences(article)
    assert (found.reference, found.features) == (1, pytest.approx((1, 1 - 12 / 36, 1)))


def test_thirty_bits():
    (vector,) = bits(np.array([[0.75, 1.0, 0.04]]))
    assert "".join(str(int(bit)) for bit in vector) == "1111111100" + "1111111111" + "0000000000"


def test_kernels():
    support, point = bits(np.array([[0.2, 0.3, 0]])), np.array([[0.4, 0.1, 0]])
    # The two share 2 + 1 bits, and differ in 2 + 2.
    polynomial = KernelSvm("polynomial", 2, support, np.array([0.5]), -1)
    assert polynomial.margins(point) == pytest.approx([0.5 * (3 + 1) ** 2 - 1])
    assert KernelSvm("rbf", 0.1, support, np.array([2]), 0).margins(point) == pytest.approx(
        [2 * exp(-0.4)]
    )


def test_the_threshold_has_the_best_f_and_splits_no_tie():
    scores = np.array([0.9, 0.8, 0.6, 0.6, 0.2])
    labels = np.array([True, True, True, False, False])
    assert best_threshold(scores, labels) == pytest.approx((2 * 3 / (4 + 3), 0.4))


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("polynomial", {"C": 0.01, "kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
        ("rbf", {"C": 1, "gamma": 0.1}),
    ],
)
def test_our_inference_agrees_with_scikit_learn(method, settings):
    features = np.random.default_rng(0).random((300, 3)).round(1)
    labels = features @ [1, 2, 1] > 2.2
    expected = SVC(**settings).fit(bits(features), labels).decision_function(bits(features))
    found = fit_paper_method(method, features, labels).margins(features)
    assert found == pytest.approx(expected, abs=0.01)


def test_the_linear_svm_is_scikit_learns_until_a_weight_would_turn_round():
    matrix = np.random.default_rng(0).random((200, 2))
    labels = list(matrix @ [2, -1] > 0.5)

    def weights(*names):
        rows = [dict(zip(names, row, strict=True)) for row in matrix]
        fitted = fit_linear(rows, labels, [1] * len(rows), squared_hinge)
        return [fitted.weights[name] for name in names]

    expected = LinearSVC(C=1, intercept_scaling=10).fit(matrix, labels).coef_[0]
    assert weights("recent", "old") == pytest.approx(expected, abs=0.01)
    assert weights("recent", "newest")[1] == 0
