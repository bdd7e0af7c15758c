"""From paths and URLs to articles, in someone else's pipeline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

import apache_beam as beam

from litsift.articles.errors import UsageError
from litsift.articles.options import ReadOptions
from litsift.articles.records import Article
from litsift.store import stages
from litsift.store.documents import Document
from litsift.store.inputs import Inputs
from litsift.store.items import Item, Task
from litsift.store.job import Settings
from litsift.store.limits import Limits
from litsift.store.plan import make_plan
from litsift.store.storage import absolute, storage_for
from litsift.transforms.steps import Extracting

_LOOSE_FILES_IN_A_SHARE = 20
_SHARES_OF_AN_ARCHIVE = 16  # each may have to decompress all that precedes it
_OCR_TIMEOUT = 1800


@dataclass(frozen=True)
class ArticleFile:
    """An input file with its articles, or the reason why it has none. `ReadArticles` makes them."""

    _document: Document
    _settings: Settings

    @property
    def source(self) -> str:
        return self._document.item.source

    @property
    def status(self) -> str:
        """As in the documents table: "ok", or why there are no articles."""
        return self._document.status

    @property
    def reason(self) -> str:
        return self._document.reason

    @property
    def articles(self) -> tuple[Article, ...]:
        return self._document.articles


class ReadArticles(beam.PTransform):
    """Strings, each an INPUT as for `litsift run`, to an `ArticleFile` for every file.

    A file that is missing, damaged or past a default limit comes out too, with its status. Only
    names are shuffled, never contents.
    """

    def __init__(self, options: ReadOptions | None = None) -> None:
        super().__init__()
        options = options or ReadOptions()
        limits = Limits(timeout=_OCR_TIMEOUT) if options.ocr else Limits()
        self._settings = Settings(options=options, limits=limits)

    def expand(self, inputs: beam.PCollection) -> beam.PCollection:
        return (
            inputs
            | "List" >> beam.ParDo(_List(self._settings))
            | "Spread" >> beam.Reshuffle()
            | "Read" >> beam.ParDo(_Read(self._settings))
        )


@dataclass(frozen=True)
class _Share:
    tasks: Sequence[Task]


class _List(beam.DoFn):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def process(self, given: str) -> Iterator[_Share]:
        storage_for(given)  # a lack of credentials is no fault of the input, and ends the job
        try:
            inputs = Inputs([given], self._settings.limits)
        except UsageError as error:
            yield _Share([(Item(absolute(given), status="unreadable", reason=str(error)),)])
            return
        tasks = make_plan(inputs, self._settings, {}).tasks
        for archive, group in groupby(tasks, lambda task: task[0].archive):
            stretch = list(group)
            size = _LOOSE_FILES_IN_A_SHARE
            if archive:
                size = max(size, ceil(len(stretch) / _SHARES_OF_AN_ARCHIVE))
            yield from (_Share(stretch[at : at + size]) for at in range(0, len(stretch), size))


class _Read(Extracting):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.options, settings.limits)
        self._settings = settings

    def process(self, share: _Share) -> Iterator[ArticleFile]:
        for task in share.tasks:
            for document in self.extractor().extract(task):
                yield ArticleFile(stages.attempt(stages.split, document), self._settings)
