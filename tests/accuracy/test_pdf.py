"""Floors for reading PDFs, and a sensible result for each kind of awkward file."""

import json
import re
import shutil

import pytest

from litsift.articles.errors import DocumentError
from litsift.articles.read import read_articles
from litsift.articles.to_json import article_json


def prose(article):
    return " ".join(s.text for s in article.sentences if s.kind in ("abstract", "body"))


def test_reading_floors(corpus, score, tmp_path):
    """On every fourth file: those whose errors the rules were not fitted to."""
    paths = sorted((corpus / "reading/pdf").iterdir())[3::4]
    for path in paths:
        shutil.copy(corpus / "reading/jats" / f"{path.stem}.xml", tmp_path)
    rows = [
        {"source": str(path), **article_json(article)}
        for path in paths
        for article in read_articles(path.read_bytes())
    ]
    figures = score("reading", tmp_path, rows)
    assert figures["prose"]["f"] >= 0.97
    assert figures["references"]["f"] >= 0.98
    assert figures["fields"]["f"] >= 0.96
    assert figures["links"]["f"] >= 0.955
    assert figures["numbers_kept"] >= 0.97


@pytest.mark.parametrize("topic", ["radiotherapy", "anxiety"])
def test_labelled_sentences_come_out_whole_and_on_their_page(corpus, topic):
    def words(text):
        return "".join(re.findall("[a-z]", text.lower()))

    found = wanted = 0
    for name, labels in json.loads((corpus / topic / "gold-tune.json").read_bytes()).items():
        articles = read_articles((corpus / topic / "tune" / name).read_bytes())
        read = [(s.page, words(s.text)) for article in articles for s in article.sentences]
        for label in labels["sentences"]:
            letters = words(label["text"])
            wanted += 1
            # A label may include the "Results:" that we give as the section.
            found += any(
                page == label["page"] and letters.endswith(text) and len(letters) - len(text) < 25
                for page, text in read
            )
    assert found / wanted >= 0.97


@pytest.fixture(scope="module")
def odd(corpus):
    return lambda name: read_articles((corpus / "odd-pdf" / f"{name}.pdf").read_bytes())


@pytest.mark.parametrize(
    "name, first_page, least_prose, least_references",
    [
        ("jstor-cover-sheet-ocr", 2, 3000, 0),
        ("line-numbered-manuscript", 1, 25000, 24),
        ("owner-password-copy-allowed", 1, 9000, 14),
        ("owner-password-copy-denied", 1, 25000, 20),
        ("portuguese", 1, 20000, 16),
        ("preproof-cover-sheet", 2, 16000, 22),
        ("scan-ocr-side-stamp", 1, 14000, 15),
        ("scan-ocr-two-column", 1, 35000, 30),
        ("spanish", 1, 22000, 28),
    ],
)
def test_an_awkward_file_gives_one_clean_article(
    odd, name, first_page, least_prose, least_references
):
    (article,) = odd(name)
    assert article.metadata.title
    assert article.metadata.authors
    assert article.ocr == ("ocr" in name)
    assert min(sentence.page for sentence in article.sentences) >= first_page
    assert len(prose(article)) >= least_prose
    assert len(article.references) >= least_references
    assert not re.search("(?i)downloaded (from|on|by)|pre-proof|jstor", prose(article))


def test_a_manuscripts_line_numbers_are_not_in_its_prose(odd):
    numbers = set(map(int, re.findall(r" (\d{2,3}) ", prose(*odd("line-numbered-manuscript")))))
    assert not any({n, n + 1, n + 2, n + 3} <= numbers for n in numbers)


def test_a_scan_names_the_remedy(odd):
    with pytest.raises(DocumentError, match="--ocr") as refusal:
        odd("scan-no-text-layer")
    assert refusal.value.status == "no_text"


def test_a_page_of_letters_gives_each_letter(odd):
    letters = odd("several-letters-three-column")
    assert [len(letter.references) for letter in letters] == [0, 1, 0]
    assert len({letter.metadata.title for letter in letters} - {None}) == 3
    assert all(len(prose(letter)) > 2000 for letter in letters)
