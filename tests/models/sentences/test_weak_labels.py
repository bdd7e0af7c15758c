from dataclasses import replace

import pytest
from made_up_studies import HEDGES, article, said, study, table_row

from litsift.models.sentences.abbreviations import defined
from litsift.models.sentences.default_method import DefaultMethod
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.topic_units import learn_units

CALM = Topic(name="calm", keywords=("calmness score",))
OPENING = said("Hedge height was 31.5 cm and calmness was 3.5.", paragraph=9)


def labels(*sentences, topic=HEDGES, units=("cm",)):
    method = DefaultMethod(topic, units)
    candidates = method.candidates(article(OPENING, *sentences), eligible_only=True)
    return method.weak_labels(candidates, 0.4)[1:]


@pytest.mark.parametrize(
    ("text", "part", "label"),
    [
        ("The mean hedge height was 12 cm.", "results", True),
        ("Hedge height stayed below 12 cm.", "results", True),
        ("If hedge height is 12 cm, we cut.", "discussion", False),
        ("Hedge height should be 12 cm.", "discussion", False),
        ("A hedge height of 12 cm was chosen.", "methods", False),
        ("Hedge height was 12.5 cm in a funded plot.", "back", False),
        ("The gate is 12 cm wide.", "results", False),
        ("Hedge height exceeded 12 cm in 40% of plots.", "results", None),
    ],
)
def test_prose(text, part, label):
    assert labels(said(text, part)) == [label]


def test_a_sentence_that_refers_back_has_the_keywords_of_the_one_before():
    sentences = said("Calmness rose."), said("It was 5.5 (SD 1.5)."), said("Pain was 2.5 (SD 1.5).")
    others = [said("Hunger was 1.5.", paragraph=n) for n in (1, 2, 3)]
    assert labels(*sentences, *others, topic=CALM, units=("none",)) == [
        *(True, None),
        *(False, False, False),
    ]


def test_an_abbreviation_stands_for_its_words():
    assert defined("the Brief Calmness and Ease Scale (BCES) in Ohio (USA)") == {
        "BCES": ["brief", "calmness", "and", "ease", "scale"]
    }
    sentences = said("We used the Brief Calmness Scale (BCS)."), said("BCS was 5.5.", paragraph=1)
    assert labels(*sentences, topic=CALM, units=("none",)) == [True]


def test_rows_about_other_outcomes_are_negative_whatever_the_caption():
    rows = [
        table_row((name, "5.5 ± 1.5"), (), "Calmness and pain") for name in ("Calmness", "Pain")
    ]
    assert labels(*rows, topic=CALM, units=("none",)) == [True, False]


def test_only_the_topics_columns_give_values():
    row = table_row(("Men", "5.5", "7.5"), ("", "Pain", "Calmness"))
    (candidate,) = DefaultMethod(CALM, ("none",)).candidates(article(row), eligible_only=True)
    assert [value.value for value in candidate.values] == [7.5]


def test_a_table_of_characteristics_is_negative():
    assert labels(table_row(("Stature (cm)", "170.5"), (), "Farmer characteristics")) == [False]


def test_a_long_table_gives_few_examples():
    rows = [table_row((f"Plot {n}", "5.5"), ("", "Hedge height (cm)")) for n in range(5)]
    assert labels(*rows) == [True, True, True, None, None]


def test_an_excluded_phrase_rules_a_sentence_out():
    sentence = said("Hedge height of potted plants was 12.5 cm.")
    assert labels(sentence) == [True]
    assert labels(sentence, topic=replace(HEDGES, exclude=("potted plant",))) == []


def test_units_are_learnt_with_their_family():
    assert learn_units([study(number) for number in range(3)], HEDGES) == ("cm", "mm")
    scores = article(said("Calmness was 5.5 (SD 1.5) after 10 min, and age was 50.5 years."))
    assert learn_units([scores], CALM) == ("none", "points")
