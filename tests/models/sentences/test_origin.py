import pytest
from made_up_studies import HEDGES, article, said, table_row

from litsift.models.sentences.default_method import DefaultMethod

METHOD = DefaultMethod(HEDGES, ("cm",))
RESULT = said("Hedge height was 31.5 ± 2.5 cm.", paragraph=9)


def last(*sentences):
    return METHOD.candidates(article(RESULT, *sentences), eligible_only=True)[-1]


@pytest.mark.parametrize(
    ("text", "part", "origin"),
    [
        ("Roe et al. found a height of 9.5 cm.", "discussion", "cited"),
        ("Roe et al. found a height of 9.5 cm.", "results", "cited"),
        ("Heights of 9.5 cm are usual [3].", "discussion", "cited"),
        ("Heights of 9.5 cm are usual.", "introduction", "cited"),
        ("In our previous trial the height was 9.5 cm.", "discussion", "cited"),
        ("Our data agree with earlier studies, which gave 9.5 cm.", "discussion", "cited"),
        ("By the usual method [3], the height was 9.5 cm.", "results", "own"),
        ("The height of 9.5 cm is similar to that of Roe [3].", "discussion", "own"),
        ("A height of 31.5 ± 2.5 cm is enough [3].", "discussion", "own"),
        ("The height was 9.5 cm.", "discussion", "own"),
    ],
)
def test_origin(text, part, origin):
    assert last(said(text, part)).origin == origin


@pytest.mark.parametrize(
    "text",
    [
        "We found 9.5 cm, whereas Roe et al. found 7.5 cm.",
        "Roe et al. found 7.5 cm, against 9.5 cm in our study.",
    ],
)
def test_a_sentence_with_both_is_own_and_lists_only_its_own(text):
    candidate = last(said(text, "discussion"))
    assert (candidate.origin, [value.value for value in candidate.values]) == ("own", [9.5])


@pytest.mark.parametrize(("paragraph", "origin"), [(0, "cited"), (1, "own")])
def test_an_attribution_holds_to_the_end_of_its_paragraph(paragraph, origin):
    named = said("Roe et al. studied beech.", "discussion")
    assert last(named, said("It was 9.5 cm.", "discussion", paragraph=paragraph)).origin == origin


def test_an_introduction_that_never_ends_is_not_trusted():
    only = article(said("Hedge height was 9.5 cm.", "introduction"))
    assert METHOD.candidates(only, eligible_only=True)[0].origin == "own"


@pytest.mark.parametrize(
    ("label", "origin"), [("Roe (2004)", "cited"), ("Roe et al.", "cited"), ("This study", "own")]
)
def test_rows_of_a_comparison_table(label, origin):
    assert last(table_row((label, "9.5"), ("", "Hedge height (cm)"))).origin == origin
