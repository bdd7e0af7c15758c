"""How often the report can highlight a sentence or table row on real journals' pages."""

from collections import Counter

import pymupdf

from litsift.articles.read import read_articles
from litsift.reports.page_places import find_sentence, find_table_row, page_words


def test_nearly_every_sentence_and_row_is_found_on_its_page(corpus):
    tried, found = Counter(), Counter()
    for path in sorted((corpus / "reading" / "pdf").glob("*.pdf"))[::6]:
        pages = [page_words(page, page.number + 1) for page in pymupdf.open(path)]
        sentences = [s for article in read_articles(path.read_bytes()) for s in article.sentences]
        for sentence in sentences[::6]:
            own, *next_page = pages[sentence.page - 1 : sentence.page + 1]
            if sentence.row:
                words = find_table_row(sentence.text, own)
            else:
                words = find_sentence(sentence.text, own + (next_page[0] if next_page else []))
            kind = "rows" if sentence.row else "sentences"
            tried[kind] += 1
            found[kind] += bool(words)
    print({kind: f"{found[kind]} of {tried[kind]}" for kind in tried})
    assert found["sentences"] >= 0.97 * tried["sentences"] > 0
    assert found["rows"] >= 0.9 * tried["rows"] > 0
