"""What the models say about an article."""

from dataclasses import dataclass
from typing import Literal

from litsift.articles.records import Reference

Origin = Literal["own", "cited"]
Genre = Literal["comment", "reply", "erratum", "retraction", "none"]
Confidence = Literal["sure", "check"]


@dataclass(frozen=True, kw_only=True)
class Value:
    """One measurement, printed at `text[start:end]` of its sentence."""

    value: float | None = None
    sd: float | None = None
    low: float | None = None
    high: float | None = None
    unit: str | None = None
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A topic's verdict on one sentence or table row."""

    sentence: int  # index into the article's sentences
    topic: str
    score: float  # from 0 to 1
    is_hit: bool = True  # False only when every sentence was asked for
    origin: Origin = "own"
    keyword: str | None = None
    values: tuple[Value, ...] = ()
    warnings: tuple[str, ...] = ()  # about the values; the sentence has its own


@dataclass(frozen=True, kw_only=True)
class Target:
    """An earlier article that this one comments on."""

    reference: Reference
    score: float  # from 0 to 1
    confidence: Confidence
    found_in: tuple[str, ...]  # of "publisher", "title", "note", "text" and "references"
    reasons: tuple[str, ...] = ()
    sentence: str | None = None
    page: int | None = None
    disagreement: bool = False  # the publisher's link and the text name different articles


@dataclass(frozen=True, kw_only=True)
class CommentList:
    """What an article is, and what it comments on. Errata and retractions have no targets."""

    genre: Genre
    targets: tuple[Target, ...] = ()


@dataclass(frozen=True)
class Findings:
    """Both jobs' results for one article."""

    hits: tuple[Hit, ...]
    comments: CommentList
