"""Both jobs at once: any number of sentence models, and the comment-on model."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from litsift.articles.records import Article
from litsift.models.comments.model import CommentModel, load_comment_model
from litsift.models.findings import Findings
from litsift.models.sentences.model import SentenceModel, load_sentence_model

SHIPPED_SENTENCES = "radiotherapy.model"
SHIPPED_COMMENTS = "comments.model"


def shipped(name: str) -> bytes:
    return files("litsift.models").joinpath("data", name).read_bytes()


class Features(NamedTuple):
    sentences: list[Any]  # for each sentence model, in a form of its own
    comments: Any


@dataclass(frozen=True)
class Sifter:
    """Finds data-bearing sentences and comment-on lists. Make one with `load`."""

    sentence_models: tuple[SentenceModel, ...]
    comment_model: CommentModel
    threshold: float | None = None
    all_sentences: bool = False

    @classmethod
    def load(
        cls,
        sentence_models: Sequence[str | PathLike[str]] = (),
        comment_model: str | PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        all_sentences: bool = False,
    ) -> Self:
        """Open local model files; without any, the shipped ones. The rest is as for `run`."""
        sentences = {str(path): Path(path).read_bytes() for path in sentence_models}
        sentences = sentences or {SHIPPED_SENTENCES: shipped(SHIPPED_SENTENCES)}
        comments = Path(comment_model).read_bytes() if comment_model else shipped(SHIPPED_COMMENTS)
        return cls(
            tuple(load_sentence_model(data, name) for name, data in sentences.items()),
            load_comment_model(comments, str(comment_model or SHIPPED_COMMENTS)),
            threshold,
            all_sentences,
        )

    def sift(self, articles: Sequence[Article]) -> tuple[Findings, ...]:
        """The findings for each of one file's articles."""
        return self.classify(self.featurise(articles))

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
