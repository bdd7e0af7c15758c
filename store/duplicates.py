"""Recognises copies of an article among documents rows."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from litsift.articles.records import Article
from litsift.store.rows import Row

_SHORTEST_TELLING_TITLE = 30  # letters; many articles are called "Reply" or "Editorial"


def fingerprint(articles: Sequence[Article]) -> str:
    """The same for files with the same text, whatever their other bytes."""
    text = " ".join(sentence.text for article in articles for sentence in article.sentences)
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:32]


class Originals:
    """Shown the documents in a fixed order, takes the first of each article for the original."""

    def __init__(self) -> None:
        self._by_key: dict[int, str] = {}

    def original_of(self, document: Row) -> str | None:
        """The source that `document` is a copy of."""
        if document["status"] != "ok":
            return None
        keys = [hash(key) for key in _identities(document)]  # hashed, to keep a million in memory
        original = next((self._by_key[key] for key in keys if key in self._by_key), None)
        for key in keys:
            self._by_key.setdefault(key, original or document["source"])
        return original


def _identities(document: Row) -> Iterator[tuple[object, ...]]:
    yield ("text", document["fingerprint"])
    if len(document["articles"]) > 1:
        return
    # A DOI alone is not enough: letters that share a page often share one.
    doi, title = (document["doi"] or "").lower(), _letters(document["title"])
    author = _letters(document["first_author"])
    if doi and author:
        yield ("author", doi, author)
    if len(title) >= _SHORTEST_TELLING_TITLE and (doi or (author and document["year"])):
        yield ("title", title, doi or (author, document["year"]))


def _letters(text: str | None) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text or "")).casefold()
