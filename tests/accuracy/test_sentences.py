"""Floors for the sentence models, each trained from keywords alone with the scored set held out."""

import hashlib
from dataclasses import asdict
from functools import cache

import pytest

from litsift.articles import DocumentError, read_articles
from litsift.models.model_file import unpack
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sifter import SHIPPED_SENTENCES, shipped
from litsift.pipelines.collection import ReadFile
from litsift.pipelines.training import file_digest, train_topic
from litsift.store.keyword_files import read_topic


@cache
def read(folder):
    files = []
    for path in sorted(folder.iterdir()):
        data = path.read_bytes()
        try:
            articles = tuple(read_articles(data))
        except DocumentError:
            continue
        sha256 = hashlib.sha256(data).hexdigest()
        files.append(ReadFile(source=str(path), status="ok", sha256=sha256, articles=articles))
    return files


def trained(folder, part, *training):
    files = [file for name in training for file in read(folder / name)]
    topic = read_topic(str(folder / "keywords.txt"))
    return train_topic(files, topic, holdout=read(folder / part), workers=1)


def rows(model_file, folder):
    model = load_sentence_model(model_file, "model")
    return [
        {"source": file.source, **asdict(article.sentences[hit.sentence]), **asdict(hit)}
        for file in read(folder)
        for article in file.articles
        for hit in model.classify(model.featurise([article]))[0]
    ]


@pytest.mark.parametrize("model", ["shipped", "rebuilt"])
def test_radiotherapy_test(corpus, score, model):
    folder = corpus / "radiotherapy"
    is_shipped = model == "shipped"
    data = shipped(SHIPPED_SENTENCES) if is_shipped else trained(folder, "test", "train", "tune")
    figures = score("sentences", "radiotherapy/gold-test.json", rows(data, folder / "test"))
    assert figures["sentences"]["r"] >= 0.95
    assert figures["sentences"]["p"] >= 0.85
    assert figures["values"]["f"] >= 0.90
    assert figures["table_highlights"] >= 0.90


def test_radiotherapy_tune(corpus, score):
    folder = corpus / "radiotherapy"
    found = rows(trained(folder, "tune", "train"), folder / "tune")
    figures = score("sentences", "radiotherapy/gold-tune.json", found)
    assert figures["sentences"]["f"] >= 0.88
    assert figures["values"]["f"] >= 0.90


def test_anxiety_tune(corpus, score):
    folder = corpus / "anxiety"
    found = rows(trained(folder, "tune", "train"), folder / "tune")
    assert score("sentences", "anxiety/gold-tune.json", found)["sentences"]["f"] >= 0.80


def test_the_shipped_model_saw_no_copy_of_a_test_article(corpus):
    folder = corpus / "radiotherapy"
    held_out = {article.metadata.doi for file in read(folder / "test") for article in file.articles}
    copies = {
        file_digest(file)
        for file in read(folder / "train") + read(folder / "test")
        if file.articles[0].metadata.doi in held_out - {None}
    }
    trained_on = unpack(shipped(SHIPPED_SENTENCES), "shipped", "sentences").header["training_files"]
    assert len(copies) > 8
    assert copies.isdisjoint(trained_on)


def test_skipping_changes_no_result_and_other_subjects_give_few_hits(corpus):
    model = load_sentence_model(shipped(SHIPPED_SENTENCES), "shipped")
    others = [article for file in read(corpus / "research") for article in file.articles]
    articles = [a for file in read(corpus / "radiotherapy" / "tune") for a in file.articles]
    every = model.classify(model.featurise(articles + others[:16], every_sentence=True))
    found = model.classify(model.featurise(articles + others))
    assert [tuple(hit for hit in hits if hit.is_hit) for hits in every] == found[: len(every)]
    assert sum(map(bool, found[len(articles) :])) <= 2
