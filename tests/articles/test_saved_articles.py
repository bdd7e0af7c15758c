"""HTML and JATS that an editor or a browser saved again read as they did before."""

from dataclasses import replace

import pytest

from litsift.articles.read import read_articles


def declared(text, encoding):
    return text.replace("UTF-8", encoding).replace("utf-8", encoding)


def as_windows_1252(text):
    return text.encode("cp1252", "xmlcharrefreplace")


SAVED = {
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with bare CRs": lambda text: text.replace("\n", "\r").encode(),
    "after blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "as UTF-16": lambda text: declared(text, "UTF-16").encode("utf-16"),
    "as UTF-16 that says UTF-8": lambda text: text.encode("utf-16"),
    "as Windows-1252": lambda text: as_windows_1252(declared(text, "windows-1252")),
    "as Windows-1252 that says Latin-1": lambda text: as_windows_1252(declared(text, "ISO-8859-1")),
    "as Windows-1252 that says UTF-8": as_windows_1252,
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", ["breast-board.html", "prostate-motion.xml"])
def test_an_article_reads_the_same_however_it_was_saved(examples, name, way):
    text = (examples / "articles" / name).read_text(encoding="utf-8")
    text = text.replace("The mean", "The “café” drift of −1–2 ± 3 µm and the mean")
    (expected,) = read_articles(text.encode())
    assert any("−1–2 ± 3" in sentence.text for sentence in expected.sentences)
    (article,) = read_articles(SAVED[way](text))
    assert replace(article, warnings=()) == expected
