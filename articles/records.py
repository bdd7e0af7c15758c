"""The `Article` that every reader ends in, whatever the file's format.

Two conventions hold for all text. Raised digits and signs are Unicode superscripts (`mm.¹⁶`,
`10⁻⁹`), so that they never join a number. A glyph that we cannot vouch for is U+FFFD.
"""

from dataclasses import dataclass
from typing import Literal

Format = Literal["pdf", "html", "jats"]
Kind = Literal["abstract", "body", "caption", "table"]
Part = Literal["abstract", "introduction", "methods", "results", "discussion", "back", "other"]

UNKNOWN_GLYPH = "\ufffd"


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """What an article says about itself. Whatever it does not say is None."""

    title: str | None = None
    authors: tuple[str, ...] = ()  # "Surname, Given names", or a group's name
    year: int | None = None
    month: int | None = None
    journal: str | None = None
    journal_abbreviation: str | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None  # or the electronic locator
    last_page: str | None = None
    doi: str | None = None
    pmid: str | None = None
    article_type: str | None = None  # JATS `article-type`, or a page's meta tag
    headings: tuple[str, ...] = ()  # the journal's rubrics, such as "Correspondence"

    @property
    def first_author(self) -> str | None:
        """The first author's surname."""
        return self.authors[0].partition(",")[0] if self.authors else None


@dataclass(frozen=True, kw_only=True)
class Reference:
    """An entry of the reference list, or a citation written out elsewhere."""

    text: str
    label: str | None = None  # "12" of "[12]"; not repeated in `text`
    authors: tuple[str, ...] = ()  # surnames
    year: int | None = None
    year_suffix: str = ""  # "b" of "2004b"
    title: str | None = None
    journal: str | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None  # or the electronic locator
    last_page: str | None = None
    doi: str | None = None
    pmid: str | None = None

    @property
    def first_author(self) -> str | None:
        """The first author's surname."""
        return self.authors[0] if self.authors else None


@dataclass(frozen=True, kw_only=True)
class RelatedArticle:
    """A link that the publisher made, such as JATS `related-article`."""

    relation: str  # the publisher's own word, such as "commentary-article"
    reference: Reference


@dataclass(frozen=True, kw_only=True)
class TableRow:
    """One row of a table, with what a reader needs to understand it."""

    table: int  # numbers the article's tables from 0
    cells: tuple[str, ...]
    headers: tuple[str, ...] = ()  # one for each cell; stacked headers are joined by " / "
    caption: str = ""
    group: str = ""  # the subheading row, or spanning first cell, that this row stands under
    footnote: str = ""


@dataclass(frozen=True, kw_only=True)
class Citation:
    """A citation mark: `text[start:end]` of its sentence points at these references."""

    start: int
    end: int
    references: tuple[int, ...]  # empty when the mark's entry was not found in the list


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """A sentence of prose or of a caption, or one table row with its cells joined by " | "."""

    text: str
    kind: Kind = "body"
    page: int | None = None  # from 1: where the sentence starts
    section: str | None = None  # the nearest heading, as printed
    part: Part = "other"  # what the enclosing top-level section is for
    paragraph: int = 0
    citations: tuple[Citation, ...] = ()
    row: TableRow | None = None
    warnings: tuple[str, ...] = ()

    @property
    def cites(self) -> tuple[int, ...]:
        """Indexes into the article's references, each once, in order of citation."""
        return tuple(dict.fromkeys(i for mark in self.citations for i in mark.references))


@dataclass(frozen=True, kw_only=True)
class Article:
    """One article. A file may hold several: a page of letters, or a letter and its reply."""

    format: Format
    metadata: Metadata = Metadata()
    sentences: tuple[Sentence, ...] = ()
    references: tuple[Reference, ...] = ()
    related: tuple[RelatedArticle, ...] = ()
    notes: tuple[str, ...] = ()  # footnotes and boxes about the article, kept out of the prose
    ocr: bool = False  # the text was recognised from an image, by us or by the publisher
    warnings: tuple[str, ...] = ()
