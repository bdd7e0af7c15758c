"""The stages after extraction, as plain functions from `Document` to `Document`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from litsift.articles.assemble import assemble
from litsift.articles.errors import LitsiftError
from litsift.store.documents import Batch, Document

if TYPE_CHECKING:  # `inspect` uses these stages, and need not load the models
    from litsift.models.sifter import Sifter

Stage = Callable[[Document], Document]


def split(document: Document) -> Document:
    """Find the sentences, and the references that each cites."""
    return replace(document, drafts=(), articles=tuple(map(assemble, document.drafts)))


def featurise(sifter: "Sifter", document: Document) -> Document:
    return replace(document, features=sifter.featurise(document.articles))


def classify(sifter: "Sifter", document: Document) -> Document:
    return replace(document, features=None, findings=sifter.classify(document.features))


def apply(stage: Stage, batch: Batch) -> Batch:
    return Batch(batch.number, tuple(attempt(stage, document) for document in batch.documents))


def attempt(stage: Stage, document: Document) -> Document:
    """A failed document passes through, and a stage's exception fails its document alone."""
    if document.status != "ok":
        return document
    try:
        return stage(document)
    except (LitsiftError, MemoryError):
        raise
    except Exception as error:
        reason = f"litsift failed on its text ({type(error).__name__}: {error}). Please report it."
        return Document(document.item, "unreadable", reason, document.sha256)
