"""The models of a run: shipped, given as files, or trained from keywords and kept."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from litsift.articles.errors import UsageError
from litsift.models.comments.model import load_comment_model
from litsift.models.model_file import digest
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sifter import SHIPPED_COMMENTS, SHIPPED_SENTENCES, shipped
from litsift.pipelines.collection import ReadFile
from litsift.pipelines.terminal import say
from litsift.store.job import Settings
from litsift.store.keyword_files import read_topic
from litsift.store.output import OutputFolder
from litsift.store.storage import read_named


@dataclass(frozen=True, kw_only=True)
class ModelChoice:
    """Locations, as the user gave them."""

    sentence_models: Sequence[str] = ()
    keywords: Sequence[str] = ()
    retrain: bool = False
    comment_model: str | None = None


class RunModels:
    """Making one checks every file, so that a wrong one stops the run before it writes."""

    def __init__(self, choice: ModelChoice, folder: OutputFolder) -> None:
        self._folder = folder
        self._sentences = {name: read_named(name, "model") for name in choice.sentence_models}
        if not choice.sentence_models and not choice.keywords:
            self._sentences[SHIPPED_SENTENCES] = shipped(SHIPPED_SENTENCES)
        self._untrained = {}
        for topic in map(read_topic, choice.keywords):
            kept = folder.path(f"topics/{topic.digest}.model")
            if folder.storage.stat(kept) and not choice.retrain:
                self._sentences[kept] = folder.storage.read(kept)
            else:
                self._untrained[kept] = topic
        self.topics = (
            *(load_sentence_model(data, name).topic for name, data in self._sentences.items()),
            *(topic.name for topic in self._untrained.values()),
        )
        _check_distinct(self.topics)
        name = choice.comment_model
        self._comments = read_named(name, "model") if name else shipped(SHIPPED_COMMENTS)
        load_comment_model(self._comments, name or SHIPPED_COMMENTS)

    def train(self, read_sample: Callable[[], Sequence[ReadFile]]) -> None:
        """Train and keep the topics that the output folder has no model for."""
        if not self._untrained:
            return
        from litsift.pipelines.training import train_topic
        from litsift.store.decisions import sentence_labels

        say("Reading articles to train on.")
        files, labels = read_sample(), sentence_labels(self._folder.location)
        for kept, topic in self._untrained.items():
            self._sentences[kept] = train_topic(files, topic, labels=labels)
            self._folder.storage.write(kept, self._sentences[kept])
        self._untrained = {}

    def named_in(self, settings: Settings) -> Settings:
        """A model that is yet to be trained gets a name that no row can have."""
        digests = (*map(digest, self._sentences.values()), *self._untrained)
        return replace(settings, sentence_models=digests, comment_model=digest(self._comments))

    @property
    def files(self) -> list[bytes]:
        return [*self._sentences.values(), self._comments]


def _check_distinct(topics: Sequence[str]) -> None:
    topic, models = Counter(topics).most_common(1)[0]
    if models > 1:
        raise UsageError(
            f"{models} models have the topic '{topic}', so their rows could not be told apart."
            " Train each from a keyword file with a name of its own."
        )
