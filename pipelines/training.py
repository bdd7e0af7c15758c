"""Trains a sentence model on files that have been read, and reports on standard error."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from litsift.articles.errors import LitsiftError
from litsift.articles.identity import SeenArticles
from litsift.articles.records import Article
from litsift.models.model_file import pack
from litsift.models.sentences.recipe import Recipe
from litsift.models.sentences.summary import summary
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.training import Decisions, train
from litsift.pipelines.collection import ReadFile
from litsift.pipelines.terminal import say
from litsift.store.decisions import SentenceLabel, text_key

_MOST_WORKERS = 4  # each takes a second to start, and the whole search only a few


class TrainingArticle(NamedTuple):
    """An article that is neither a duplicate nor held out."""

    file: ReadFile
    number: int
    article: Article


def train_topic(
    files: Sequence[ReadFile],
    topic: Topic,
    *,
    holdout: Sequence[ReadFile] = (),
    recipe: Recipe | None = None,
    labels: Sequence[SentenceLabel] = (),
    workers: int | None = None,
) -> bytes:
    """The model file learnt from `files`, leaving out copies of each other and of `holdout`.

    Args:
        labels: A reviewer's decisions. Those of this topic override the keywords.
        workers: Processes for the search. The model does not depend on it.
    """
    chosen = training_articles(files, holdout)
    articles = [item.article for item in chosen]
    labels = labels_of_topic(labels, topic.name)
    decisions = _place(labels, chosen)
    training = train(articles, topic, recipe or Recipe(), decisions, search_workers(workers))
    for line in summary(training, topic, articles):
        say(line)
    header = training.model.header
    if labels:
        say(
            f"\n{len(labels)} decisions gave {header['trained_on']['decisions']} labels. Any others"
            " are about held-out or absent articles, or sentences without a value of the topic."
        )
    digests = sorted({file_digest(item.file) for item in chosen})
    return pack(replace(training.model, header={**header, "training_files": digests}))


def training_articles(
    files: Sequence[ReadFile], holdout: Sequence[ReadFile]
) -> list[TrainingArticle]:
    """The distinct articles of `files`, in an order that the files' names do not affect."""
    held_out, kept = SeenArticles(), SeenArticles()
    for file in holdout:
        if not file.articles:
            say(f"Cannot look for copies of {file.source}: {file.status}: {file.reason}")
        for article in file.articles:
            held_out.add(file.source, article)
    chosen, notes = [], []
    for file in sorted(files, key=lambda file: (file.sha256 or "", file.source)):
        if not file.articles:
            notes.append(f"Skipped {file.source}: {file.status}: {file.reason}")
        distinct = []
        for number, article in enumerate(file.articles):
            name = file.source + (f" (article {number})" if len(file.articles) > 1 else "")
            if copy := held_out.find(article):
                notes.append(f"Dropped {name}: a copy of held-out {copy.of}, by {copy.by}.")
            elif copy := kept.find(article):
                notes.append(f"Dropped {name}: a duplicate of {copy.of}, by {copy.by}.")
            else:
                distinct.append(TrainingArticle(file, number, article))
        # Only now, since the letters of one page may share its DOI.
        for item in distinct:
            kept.add(file.source, item.article)
        chosen += distinct
    for note in sorted(notes):
        say(note)
    if not chosen:
        raise LitsiftError(
            "No article is left to train on. Give readable ones that are not held out."
        )
    return chosen


def labels_of_topic(labels: Sequence[SentenceLabel], topic: str) -> list[SentenceLabel]:
    """The decisions about one topic. If they are all about one, its name does not matter."""
    topics = {label.topic for label in labels}
    if len(topics) == 1:
        if topic not in topics:
            say(f"The decisions are about {min(topics)}, and are taken to hold for {topic}.")
        return list(labels)
    if others := sorted(topics - {topic}):
        say(
            f"Decisions about {', '.join(others)} are not used for {topic}. If the topic was"
            " renamed, put its old name on a `name:` line of the keyword file."
        )
    return [label for label in labels if label.topic == topic]


def file_digest(file: ReadFile) -> str:
    """How a model file names a file that it was trained on."""
    return (file.sha256 or "")[:16]


def search_workers(workers: int | None) -> int:
    return workers or min(_MOST_WORKERS, os.cpu_count() or 1)


def _place(labels: Iterable[SentenceLabel], chosen: Sequence[TrainingArticle]) -> Decisions:
    """Find each decided sentence in its own file, or else in a moved or duplicate copy."""
    places = defaultdict(list)
    for position, item in enumerate(chosen):
        for index, sentence in enumerate(item.article.sentences):
            places[text_key(sentence.text)].append((position, index))
    positions = {(item.file.source, item.number): n for n, item in enumerate(chosen)}
    decisions = {}
    for label in labels:
        home = positions.get((label.source, label.article))
        for position, index in places.get(text_key(label.text), ()):
            if home in (None, position):
                decisions[position, index] = label.accepted
    return decisions
