import pytest

from litsift.articles import DocumentError, read_articles
from litsift.articles.to_json import article_json


def inspected(folder):
    return [
        {"source": str(path)} | article_json(article)
        for path in sorted(folder.iterdir())
        for article in read_articles(path.read_bytes())
    ]


def test_pages_against_their_jats(corpus, score):
    figures = score("reading", "reading/html-jats", inspected(corpus / "reading/html"))
    assert figures["prose"]["f"] >= 0.97
    assert figures["references"]["f"] >= 0.98
    assert figures["fields"]["f"] >= 0.96
    assert figures["links"]["f"] >= 0.98
    assert figures["numbers_kept"] >= 0.96


def test_lists_and_citations_on_many_layouts(corpus, score):
    figures = score("pages", "pages/gold.jsonl", inspected(corpus / "pages/html"))
    assert figures["pages_right"] >= 0.97


CAUSES = {
    "404": "error message",
    "abstract": "abstract but no full text|subscription",
    "captcha": "robots",
    "js": "scripts",
    "landing": "abstract but no full text",
    "paywall": "subscription",
}


def test_pages_that_are_not_articles(corpus):
    paths = sorted((corpus / "pages/not-articles").iterdir())
    assert paths
    for path in paths:
        kind = path.name.partition("-")[0]
        if kind == "body":
            [article] = read_articles(path.read_bytes())
            assert len(article.sentences) > 100
            assert "No reference list" in article.warnings[0]
            continue
        with pytest.raises(DocumentError, match=CAUSES[kind]) as refusal:
            read_articles(path.read_bytes())
        assert refusal.value.status == "no_full_text"


def test_commenting_pages_have_text_and_cite_their_lists(corpus):
    articles = inspected(corpus / "comments/articles/html")
    assert articles
    for article in articles:
        cited = {index for sentence in article["sentences"] for index in sentence["cites"]}
        assert len(article["sentences"]) >= 10, article["source"]
        assert len(cited) >= 0.8 * len(article["references"]) > 0, article["source"]
