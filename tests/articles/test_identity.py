from dataclasses import replace

from made_up_studies import article, said, study

from litsift.articles.identity import Copy, SeenArticles
from litsift.articles.records import Metadata


def seen(*articles):
    known = SeenArticles()
    for number, one in enumerate(articles):
        known.add(f"file{number}", one)
    return known


def test_the_same_doi_in_any_case():
    other_text = article(said("Only the first page."), doi="10.5555/HEDGE.1")
    assert seen(study(0), study(1)).find(other_text) == Copy("file1", "DOI")


def test_the_same_text_with_a_cover_sheet_and_other_sentence_breaks():
    words = " ".join(sentence.text for sentence in study(1).sentences[:9]).upper().split()
    halves = (said(" ".join(half)) for half in (words[:30], words[30:]))
    copy = article(said("This copy was downloaded from a repository."), *halves)
    assert seen(study(0), study(1)).find(copy) == Copy("file1", "text")


def test_shared_methods_do_not_make_a_copy():
    assert seen(study(0)).find(replace(study(1), metadata=Metadata())) is None


def test_a_very_short_text_must_be_identical():
    known = seen(article(said("Hedges grew 3 cm.")))
    assert known.find(article(said("Hedges grew 3 cm."))) == Copy("file0", "text")
    assert known.find(article(said("Hedges grew 4 cm."))) is None
