"""The paper's formulas, against values worked out on paper."""

import numpy as np
import pytest
from made_up_studies import article, said, table_row
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

from litsift.models.sentences.paper_method import PaperMethod
from litsift.models.sentences.similarity import Keywords, folded_keyword, sent_sim
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.weighting import LogEntropyTransformer
from litsift.models.sentences.words import folded_words, ngrams, printed_words


@pytest.mark.parametrize(
    ("keyword", "sentence", "similarity"),
    [
        ("random displacement error", "The random error was 1.2 mm.", 2 / 3),
        ("residual error", "Residual, residual ERROR!", 1),
        ("x y z direction", "In the x direction it was large, as in many other places.", 2 / 4),
        ("organ motion", "Nothing moved.", 0),
        ("", "Nothing moved.", 0),
    ],
)
def test_sent_sim(keyword, sentence, similarity):
    assert sent_sim(set(printed_words(keyword)), set(printed_words(sentence))) == similarity


def test_log_entropy():
    # n = 3, so the divisor is ln 4.
    # Term 0 has counts 2, 0, 0: Σ P ln P = 0, so g = 1.
    # Term 1 has counts 1, 1, 0: Σ P ln P = -ln 2, so g = 1 - ln 2 / ln 4 = 0.5.
    # Term 2 has counts 1, 1, 2: Σ P ln P = -(ln 4) / 2 - (ln 2) / 2, so g = 1 - 0.75 = 0.25.
    # Each weight is g × ln(count + 1), with ln 2 = 0.6931 and ln 3 = 1.0986.
    counts = sparse.csr_matrix([[2, 1, 1], [0, 1, 1], [0, 0, 2]])
    transformer = LogEntropyTransformer(norm=None).fit(counts)
    assert transformer.global_weights_ == pytest.approx([1, 0.5, 0.25])
    expected = [[1.0986, 0.3466, 0.1733], [0, 0.3466, 0.1733], [0, 0, 0.2747]]
    assert transformer.transform(counts).toarray() == pytest.approx(np.array(expected), abs=1e-4)


def test_log_entropy_rows_have_length_one_and_unseen_terms_no_weight():
    transformer = LogEntropyTransformer().fit([[2, 1, 1, 0], [0, 1, 1, 0], [0, 0, 2, 0]])
    # The weights 0.3466 and 0.1733 stand as 2 to 1, and so become 2/√5 and 1/√5.
    weights = transformer.transform([[0, 1, 1, 7], [0, 0, 0, 0]]).toarray()
    assert weights == pytest.approx(np.array([[0, 0.8944, 0.4472, 0], [0, 0, 0, 0]]), abs=1e-4)


@pytest.mark.filterwarnings("ignore")
def test_log_entropy_is_a_proper_transformer():
    results = check_estimator(LogEntropyTransformer(), on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize(("alpha", "two_of_three"), [(0.6, True), (2 / 3, None)])
def test_algorithm_1(alpha, two_of_three):
    method = PaperMethod(Topic(name="t", keywords=("random displacement of error",)))
    sentences = article(
        said("The random displacement error was 1.2 mm."),
        said("The random error was 1.2 mm."),
        said("The random displacement error was 2 mm."),
        said("An error of 0.5 mm."),
        said("A dose of 1.8 Gy."),
        table_row(("Dose", "1.8")),
    )
    labels = method.weak_labels(method.candidates(sentences, eligible_only=False), alpha)
    assert labels == [True, two_of_three, None, None, False, None]


def test_ngrams_keep_decimals_and_single_letters():
    assert ngrams(printed_words("X was 0.74")) == [
        *("x", "was", "0.74"),
        *("x was", "was 0.74"),
        "x was 0.74",
    ]


@pytest.mark.parametrize(
    "spellings",
    [
        ("set-up errors", "set up error", "Setup Errors"),
        ("rotational discrepancies", "rotation discrepancy"),
        ("blood losses", "blood loss"),
        ("intra-fraction", "intrafractional"),
        ("Crohn’s naïve", "crohn naive"),
    ],
)
def test_variant_spellings_fold_together(spellings):
    assert len({tuple(folded_words(spelling)) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("text", "similarity", "keyword"),
    [
        ("Hedges grew up to a good height", 1, "mean hedge height"),
        ("The mean level was low", 0, None),
        ("The standard error was low", 0, None),
        ("A trimming error", 1, "trimming errors"),
        ("One hedge", 0.5, "mean hedge height"),
    ],
)
def test_only_the_topical_words_of_a_keyword_count(text, similarity, keyword):
    keywords = Keywords(("mean hedge height", "trimming errors"), folded_keyword)
    assert keywords.best(folded_words(text)) == (similarity, keyword)
