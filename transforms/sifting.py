"""From articles to the rows of the three tables, in someone else's pipeline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike, fspath

import apache_beam as beam

from litsift.models.comments.model import load_comment_model
from litsift.models.model_file import digest
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sifter import SHIPPED_COMMENTS, SHIPPED_SENTENCES, Sifter, shipped
from litsift.store import stages
from litsift.store.rows import Row
from litsift.store.storage import absolute, read_named
from litsift.store.tabulate import comment_rows, document_row, sentence_rows
from litsift.transforms.reading import ArticleFile

_NO_RUN = 0


class SiftArticles(beam.PTransform):
    """Each `ArticleFile` to one dict: its `document` row, its `sentences` and its `comments`.

    The arguments are those of `Sifter.load`. Workers read the models, so on a cluster give
    `gs://` URLs or shared paths. There is one output, as Beam's DaskRunner mixes up tagged ones.
    """

    def __init__(
        self,
        sentence_models: Sequence[str | PathLike[str]] = (),
        comment_model: str | PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        all_sentences: bool = False,
    ) -> None:
        super().__init__()
        if isinstance(sentence_models, str):
            raise TypeError(f"sentence_models is a list: write [{sentence_models!r}].")
        self._step = _Sift(
            [absolute(fspath(location)) for location in sentence_models],
            absolute(fspath(comment_model)) if comment_model else None,
            threshold,
            all_sentences,
        )

    def expand(self, files: beam.PCollection) -> beam.PCollection:
        return files | "Sift" >> beam.ParDo(self._step)


class _Sift(beam.DoFn):
    def __init__(
        self, sentences: list[str], comments: str | None, threshold: float | None, every: bool
    ) -> None:
        self._sentences, self._comments = sentences, comments
        self._threshold, self._all_sentences = threshold, every

    def setup(self) -> None:
        sentences = {name: read_named(name, "model") for name in self._sentences}
        sentences = sentences or {SHIPPED_SENTENCES: shipped(SHIPPED_SENTENCES)}
        name = self._comments
        comments = read_named(name, "model") if name else shipped(SHIPPED_COMMENTS)
        self._sifter = Sifter(
            tuple(load_sentence_model(data, name) for name, data in sentences.items()),
            load_comment_model(comments, name or SHIPPED_COMMENTS),
            self._threshold,
            self._all_sentences,
        )
        self._digests = tuple(map(digest, sentences.values())), digest(comments)

    def process(self, file: ArticleFile) -> Iterator[Row]:
        sifter, document = self._sifter, file._document
        for stage in (stages.featurise, stages.classify):
            document = stages.attempt(partial(stage, sifter), document)
        settings = replace(
            file._settings,
            sentence_models=self._digests[0],
            comment_model=self._digests[1],
            threshold=self._threshold,
            all_sentences=self._all_sentences,
        )
        topics = [model.topic for model in sifter.sentence_models]
        yield {
            "document": document_row(document, _NO_RUN, settings.recipe(document.status), topics),
            "sentences": list(sentence_rows(document)),
            "comments": list(comment_rows(document)),
        }
