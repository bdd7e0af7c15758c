"""The rows of the three output tables. The Parquet and BigQuery schemas are made from these."""

from typing import Any, Literal, NotRequired, TypedDict

Table = Literal["documents", "sentences", "comments"]
Row = dict[str, Any]


class ArticleRow(TypedDict):
    """One of a file's articles."""

    article: int
    title: str | None
    authors: list[str]
    year: int | None
    journal: str | None
    doi: str | None
    pmid: str | None
    genre: str
    sentences: int
    references: int


class DocumentRow(TypedDict):
    """One for every input. Title to DOI are its first titled article's, or the user's own."""

    source: str
    status: str
    reason: str
    format: str | None
    record_id: str | None
    title: str | None
    first_author: str | None
    year: int | None
    journal: str | None
    doi: str | None
    articles: list[ArticleRow]
    topics: list[str]
    hits: int
    links: int
    ocr: bool
    warnings: list[str]
    duplicate_of: str | None
    sha256: str | None
    fingerprint: str | None
    size: int
    stamp: str
    recipe: str
    run: int
    processed_at: str


class ValueRow(TypedDict):
    value: float | None
    sd: float | None
    low: float | None
    high: float | None
    unit: str | None
    start: int
    end: int


class TableContext(TypedDict):
    number: int
    caption: str
    group: str
    footnote: str
    headers: list[str]
    cells: list[str]


class SentenceRow(TypedDict):
    """A hit. Its `id` names the sentence, so it is the same for every run, model and topic."""

    id: str
    source: str
    article: int
    record_id: str | None
    first_author: str | None
    year: int | None
    title: str | None
    doi: str | None
    topic: str
    position: int | None
    page: int | None
    section: str | None
    kind: str
    text: str
    is_hit: bool
    score: float | None  # None for what a reviewer added
    origin: str
    keyword: str | None
    values: list[ValueRow]
    before: str | None
    after: str | None
    table: TableContext | None
    warnings: list[str]
    duplicate_of: str | None
    decision: NotRequired[str | None]  # with `note`, filled in at export
    note: NotRequired[str | None]


class TargetRow(TypedDict):
    """A link. Its `id` names the commenting article and the reference, whatever the model."""

    id: str
    text: str
    first_author: str | None
    year: int | None
    title: str | None
    journal: str | None
    volume: str | None
    issue: str | None
    first_page: str | None
    last_page: str | None
    doi: str | None
    pmid: str | None
    sentence: str | None
    page: int | None
    score: float | None  # None for what a reviewer added
    confidence: str
    found_in: list[str]
    reasons: list[str]
    disagreement: bool
    ref_source: NotRequired[str | None]  # filled in at export, from a PubMed index
    decision: NotRequired[str | None]
    note: NotRequired[str | None]


class CommentRow(TypedDict):
    """One for every commenting article. `targets` is empty when none could be named."""

    source: str
    article: int
    record_id: str | None
    genre: str
    first_author: str | None
    year: int | None
    month: int | None
    title: str | None
    journal: str | None
    journal_abbreviation: str | None
    volume: str | None
    issue: str | None
    first_page: str | None
    last_page: str | None
    doi: str | None
    pmid: str | None
    targets: list[TargetRow]
    duplicate_of: str | None
    ref_source: NotRequired[str | None]


ROW_TYPES: dict[Table, type] = {
    "documents": DocumentRow,
    "sentences": SentenceRow,
    "comments": CommentRow,
}
