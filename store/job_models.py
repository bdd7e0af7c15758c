"""Models travel to the workers through the output folder, which also keeps them on record."""

from collections.abc import Iterable
from functools import lru_cache

from litsift.models.comments.model import load_comment_model
from litsift.models.model_file import digest
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sifter import Sifter
from litsift.store.job import Job


def store_models(job: Job, models: Iterable[bytes]) -> None:
    for data in models:
        location = job.model_location(digest(data))
        if not job.folder.storage.stat(location):
            job.folder.storage.write(location, data)


@lru_cache(maxsize=1)
def sifter_for(job: Job) -> Sifter:
    """Loaded once in each process."""
    settings, read = job.settings, job.folder.storage.read
    sentences = map(job.model_location, settings.sentence_models)
    comments = job.model_location(settings.comment_model)
    return Sifter(
        tuple(load_sentence_model(read(location), location) for location in sentences),
        load_comment_model(read(comments), comments),
        settings.threshold,
        settings.all_sentences,
    )
