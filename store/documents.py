"""A document on its way through a run. One that fails travels on, with its status."""

from dataclasses import dataclass
from typing import Any

from litsift.articles.draft import Draft
from litsift.articles.records import Article
from litsift.models.findings import Findings
from litsift.store.items import Item


@dataclass(frozen=True)
class Document:
    """Each stage fills its field. Drafts, articles and findings have an entry an article."""

    item: Item
    status: str = "ok"
    reason: str = ""
    sha256: str | None = None
    drafts: tuple[Draft, ...] = ()
    articles: tuple[Article, ...] = ()
    features: Any = None  # only the models look inside
    findings: tuple[Findings, ...] = ()


@dataclass(frozen=True)
class Batch:
    """The pipeline's element, and the unit of commit."""

    number: int
    documents: tuple[Document, ...]
