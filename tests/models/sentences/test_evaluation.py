import pytest
from made_up_studies import said, table_row

from litsift.models.sentences.evaluation import Counts, Label, compare, figures, wilson_interval

LABELS = [
    Label("The mean hedge height was 1.5 m in the northern plots.", "wanted"),
    Label("Shoots grew by 3 cm.", "wanted"),
    Label("Roe found ditches 2 m deep.", "unwanted"),
    Label("Half of all gates were shut.", "ignored"),
]
HITS = [
    said("Results: The mean hedge height was 1·5 m in the north-ern plots.¹²"),
    said("Roe found ditches 2 m deep."),
    said("Half of all gates were shut."),
    said("Stakes stood 20 cm apart."),
    table_row(("North", "1.5")),
]


def test_counts():
    assert compare(HITS, LABELS, is_complete=True) == Counts(1, 2, 1)
    assert compare(HITS, LABELS, is_complete=False) == Counts(1, 1, 1)


def test_a_label_answers_for_one_hit():
    assert compare([HITS[0], HITS[0]], LABELS[:1], is_complete=True) == Counts(1, 1, 0)


def test_figures_pool_the_documents():
    precision, recall, f = figures([Counts(6, 2, 0), Counts(2, 0, 8)])
    assert (precision.value, recall.value, f.value) == pytest.approx((8 / 10, 8 / 16, 16 / 26))
    assert (recall.low, recall.high) == (0.2, 1)  # either document, drawn twice


def test_faultless_documents_still_leave_doubt():
    # Wilson's lower limit for n of n is n / (n + z²) = 10 / 13.84.
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert figures([Counts(5, 0, 0)] * 2).precision.low == pytest.approx(0.7225, abs=1e-4)


def test_nothing_found_has_no_precision():
    precision, recall, _ = figures([Counts(0, 0, 3)])
    assert (precision, recall.value) == (None, 0)
