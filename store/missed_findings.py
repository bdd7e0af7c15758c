"""Rows for the sentences and links that a reviewer names and the results do not hold."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from litsift.articles.errors import DocumentError, UsageError
from litsift.articles.read import read_articles
from litsift.articles.records import Article, Reference, Sentence
from litsift.models.findings import CommentList, Findings, Hit, Target
from litsift.models.sentences.model import SentenceModel, load_sentence_model
from litsift.store.decision_entries import Entry
from litsift.store.decisions import text_key
from litsift.store.documents import Document
from litsift.store.items import Item
from litsift.store.output import open_output
from litsift.store.rows import Row
from litsift.store.sources import read_source
from litsift.store.tabulate import comment_rows, sentence_rows

Place = tuple[int, int]  # an article, and a sentence or reference of it

AS_TYPED = "As a reviewer typed it: litsift reads no such text in the file."
_SHORTEST_FRAGMENT = 20  # characters; anything shorter could be from anywhere
_NOTHING = Findings((), CommentList(genre="none"))
_RECORD_FIELDS = ("record_id", "title", "first_author", "year", "journal", "doi")


def read_again(document: Row) -> list[Article]:
    """The articles behind a documents row; none if the file has gone or changed since."""
    if document["status"] != "ok":
        return []
    try:
        data = read_source(document["source"])
        return read_articles(data) if hashlib.sha256(data).hexdigest() == document["sha256"] else []
    except (OSError, DocumentError):
        return []


def newest_model(folder: str, topic: str) -> SentenceModel | None:
    """Of those that the folder's runs have used."""
    output = open_output(folder)
    entries = output.storage.walk(output.path("models"))
    for entry in sorted(entries, key=lambda entry: int(entry.stamp or 0), reverse=True):
        with suppress(UsageError):  # a comment-on model
            model = load_sentence_model(output.storage.read(entry.location), entry.location)
            if model.topic == topic:
                return model
    return None


def sentence_row(
    entry: Entry,
    topic: str,
    model: SentenceModel | None,
    document: Row,
    articles: Sequence[Article],
) -> Row:
    """The article's own sentence if it can be told; else the text as typed, without a position.

    `model` gives its values, origin and keyword.
    """
    sentences = {
        (number, position): sentence
        for number, article in enumerate(articles)
        for position, sentence in enumerate(article.sentences)
    }
    # Of sentences that read the same, the one on the stated page comes first.
    order = sorted(sentences, key=lambda place: sentences[place].page != entry.page)
    texts = {place: sentences[place].text for place in order}
    place = _locate(entry, texts)
    articles = list(articles or [Article(format="pdf")])
    number, position = place or (min(entry.article or 0, len(articles) - 1), 0)
    if not place:
        # A sentence in which the reviewer corrected a number still tells where it stands.
        close = get_close_matches(entry.text, list(texts.values()), n=1, cutoff=0.8)
        like = next((s for s in sentences.values() if s.text in close), None)
        typed = replace(
            like or Sentence(text="", page=entry.page),
            text=" ".join(entry.text.split()),
            citations=(),
            row=None,
            warnings=(AS_TYPED,),
        )
        articles[number] = replace(articles[number], sentences=(typed,))
    hit = Hit(sentence=position, topic=topic, score=0)
    if model:
        (verdicts,) = model.classify(model.featurise([articles[number]], every_sentence=True))
        hit = next((verdict for verdict in verdicts if verdict.sentence == position), hit)
    found = replace(_NOTHING, hits=(hit,))
    (row,) = sentence_rows(_document(document, articles, number, found))
    return {**row, "is_hit": True, "score": None, "position": position if place else None}


def link_row(entry: Entry, document: Row, articles: Sequence[Article]) -> Row:
    """A comments row with one target: from the reference list if it is there, else as typed."""
    references = {
        (number, index): reference
        for number, article in enumerate(articles)
        for index, reference in enumerate(article.references)
        if entry.article in (None, number)
    }
    named = re.search(r"10\.\d{4,9}/\S*[^\s.,;]", f"{entry.text} {entry.target_doi}")
    doi = named[0].lower() if named else None
    place = _locate(entry, {place: each.text for place, each in references.items()}) or next(
        (place for place, each in references.items() if doi and (each.doi or "").lower() == doi),
        None,
    )
    articles = articles or [Article(format="pdf")]
    number = place[0] if place else min(entry.article or 0, len(articles) - 1)
    target = Target(
        reference=references[place] if place else Reference(text=entry.text or doi or "", doi=doi),
        score=0,
        confidence="sure",
        found_in=("references",) if place else (),
        reasons=("Named by a reviewer.",) if place else (AS_TYPED,),
    )
    found = replace(_NOTHING, comments=CommentList(genre="comment", targets=(target,)))
    (row,) = comment_rows(_document(document, articles, number, found))
    return {**row, "targets": [{**row["targets"][0], "score": None}]}


def _locate(entry: Entry, texts: Mapping[Place, str]) -> Place | None:
    """The first text that the entry spells out, or else the only one that it is a part of."""
    typed = text_key(entry.text)
    keys = {
        # The second form is what a sheet saved as Windows-1252 makes of it.
        place: (text_key(text), text_key(text.encode("cp1252", "replace").decode("cp1252")))
        for place, text in texts.items()
        if entry.article in (None, place[0])
    }
    if whole := next((place for place, forms in keys.items() if typed in forms), None):
        return whole
    holders = [place for place, forms in keys.items() if any(typed in form for form in forms)]
    is_telling = len(typed) >= _SHORTEST_FRAGMENT and not entry.is_correction
    return holders[0] if len(holders) == 1 and is_telling else None


def _document(document: Row, articles: Sequence[Article], number: int, found: Findings) -> Document:
    """As a run would have it, had it found just this in the article `number`."""
    record = {field: document[field] for field in _RECORD_FIELDS}
    findings = tuple(found if index == number else _NOTHING for index in range(len(articles)))
    item = Item(document["source"], record=record)
    return Document(item, articles=tuple(articles), findings=findings)
