import pytest

from litsift.articles.records import Metadata, Reference
from litsift.models.comments.identity import in_journal_of, same_article, same_journal
from litsift.models.comments.written_out import bracketed_citations

TITLE = "Early walking after hip repair"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("J. Invent. Med.", "The Journal of Invented Medicine", True),
        ("Natl Gait Rev", "National Gait Review", True),
        ("Gait (Lond)", "Gait: the journal of a society", True),
        ("Gait", "Gait Research", False),
        ("J Gait", "J Gut", False),
        (None, None, False),
    ],
)
def test_journals(one, other, same):
    assert same_journal(one, other) == same


def test_a_journal_without_a_name_is_known_by_its_dois_or_its_volume():
    article = Metadata(doi="10.5555/gait.2021.7", year=2021, volume="14")
    assert in_journal_of(article, Reference(text="", doi="10.5555/GAIT.2020.1"))
    assert in_journal_of(article, Reference(text="", year=2021, volume="14"))
    assert not in_journal_of(
        article, Reference(text="", doi="10.5555/gut.1", year=2009, volume="14")
    )


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({"doi": "10.5555/A"}, {"doi": "10.5555/a"}, True),
        ({"doi": "10.5555/a", "title": TITLE}, {"doi": "10.5555/b", "title": TITLE}, False),
        ({"doi": "10.5555/gait.01234"}, {"first_page": "e01234"}, True),
        ({"volume": "3", "first_page": "e0012"}, {"volume": "3", "first_page": "e12"}, True),
        (
            {"volume": "3", "first_page": "7", "authors": ("Lee",)},
            {"volume": "3", "first_page": "7", "authors": ("Roe",)},
            False,
        ),
        ({"title": TITLE}, {"text": f"Lee A. {TITLE.upper()}. Gait 2020."}, True),
        ({"title": TITLE}, {"title": f"{TITLE} is unsafe"}, False),
        ({"title": "Reply"}, {"title": "Reply"}, False),
        ({}, {}, False),
    ],
)
def test_articles(one, other, same):
    pair = [Reference(**{"text": "", **fields}) for fields in (one, other)]
    assert same_article(*pair) == same_article(*reversed(pair)) == same


@pytest.mark.parametrize(
    ("aside", "found"),
    [
        ("(Am J Gait 2001; 158:12–19)", [("Am J Gait", "158", "12")]),
        ("[Lee A et al. Gait 2004;53(2):12]", [("Gait", "53", "12")]),
        ("(2004;53:12)", [("Own", "53", "12")]),
        ("(95% CI 1.2, 3.4; 2004)", []),
        ("(Lee et al., 2004, p. 12)", []),
        ("(Figures 2, 3 and Table 1)", []),
    ],
)
def test_citations_in_brackets(aside, found):
    cited = bracketed_citations(f"It was said {aside} before.", Metadata(journal="Own"))
    assert [(r.journal, r.volume, r.first_page) for r in cited] == found
