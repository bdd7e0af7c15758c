"""Floors for what the PDF reader does to numbers, signs and tables."""

import re
from collections import Counter

import pytest

from litsift.articles.read import read_articles


def sentences(path):
    return [s for article in read_articles(path.read_bytes()) for s in article.sentences]


@pytest.mark.parametrize("part", ["test", "tune"])
def test_numbers_and_highlighted_tables_survive(corpus, score, part):
    # Every sentence is handed in as a hit, so that no model stands between reader and measure.
    rows = [
        {"source": str(path), "text": s.text, "kind": s.kind, "page": s.page, "origin": "own"}
        for path in sorted((corpus / "radiotherapy" / part).iterdir())
        for s in sentences(path)
    ]
    figures = score("sentences", f"radiotherapy/gold-{part}.json", rows)
    assert figures["sentences"]["r"] >= 0.95
    assert figures["numbers_intact"] >= 0.98
    if part == "test":
        assert figures["table_highlights"] >= 0.90


def cells(path):
    """Without spaces and punctuation, in which a PDF and its JATS differ freely."""
    texts = (cell for s in sentences(path) if s.row for cell in s.row.cells)
    return Counter(filter(None, (re.sub(r"[^a-z0-9.]", "", text.lower()) for text in texts)))


def test_cells_are_those_of_the_publishers_jats(corpus):
    right = found = wanted = 0
    for path in sorted((corpus / "reading" / "pdf").iterdir())[3::4]:
        if want := cells(corpus / "reading" / "jats" / f"{path.stem}.xml"):
            got = cells(path)
            right += (got & want).total()
            found += got.total()
            wanted += want.total()
    assert right / found >= 0.93
    assert right / wanted >= 0.93
