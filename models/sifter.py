"""Both jobs at once: any number of sentence models, and the comment-on model."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

from litsift.articles.records import Article
from litsift.models.comments.model import CommentModel
from litsift.models.findings import Findings
from litsift.models.sentences.model import SentenceModel

SHIPPED_SENTENCES = "radiotherapy.model"
SHIPPED_COMMENTS = "comments.model"


def shipped(name: str) -> bytes:
    return files("litsift.models").joinpath("data", name).read_bytes()


class Features(NamedTuple):
    sentences: list[Any]  # for each sentence model, in a form of its own
    comments: Any


@dataclass(frozen=True)
class Sifter:
    sentence_models: tuple[SentenceModel, ...]
    comment_model: CommentModel
    threshold: float | None = None
    all_sentences: bool = False

    def featurise(self, articles: Sequence[Article]) -> Features:
        """`articles` are those of one file, so that a reply can see the letter beside it."""
        return Features(
            [
                model.featurise(articles, every_sentence=self.all_sentences)
                for model in self.sentence_models
            ],
            self.comment_model.featurise(articles),
        )

    def classify(self, features: Features) -> tuple[Findings, ...]:
        """One for each article."""
        topics = [
            model.classify(own, threshold=self.threshold)
            for model, own in zip(self.sentence_models, features.sentences, strict=True)
        ]
        return tuple(
            Findings(tuple(hit for topic in topics for hit in topic[number]), comment_list)
            for number, comment_list in enumerate(self.comment_model.classify(features.comments))
        )
