"""Documents and findings as output rows."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from litsift.articles.records import Article, Sentence
from litsift.models.findings import CommentList, Hit, Target
from litsift.store.documents import Document
from litsift.store.duplicates import fingerprint
from litsift.store.rows import (
    ArticleRow,
    CommentRow,
    DocumentRow,
    Row,
    SentenceRow,
    TableContext,
    TargetRow,
    ValueRow,
)
from litsift.store.runs import now


def sentence_id(source: str, article: int, text: str, occurrence: int = 0) -> str:
    """`occurrence` tells apart the sentences of an article that read the same."""
    return _identifier("s", source, article, text, occurrence)


def link_id(source: str, article: int, text: str) -> str:
    """`text` is the reference as printed."""
    return _identifier("l", source, article, text)


def document_row(document: Document, run: int, recipe: str, topics: Sequence[str]) -> DocumentRow:
    item, articles = document.item, document.articles
    # A page of letters may open with the untitled end of an earlier one.
    about = _about(document, next((n for n, a in enumerate(articles) if a.metadata.title), 0))
    return DocumentRow(
        source=item.source,
        status=document.status,
        reason=document.reason,
        format=articles[0].format if articles else None,
        record_id=about["record_id"],
        title=about["title"],
        first_author=about["first_author"],
        year=about["year"],
        journal=about["journal"],
        doi=about["doi"],
        articles=[
            _article_row(number, article, document.findings[number].comments)
            for number, article in enumerate(articles)
        ],
        topics=list(topics),
        hits=sum(hit.is_hit for found in document.findings for hit in found.hits),
        links=sum(len(found.comments.targets) for found in document.findings),
        ocr=any(article.ocr for article in articles),
        warnings=list(dict.fromkeys(text for article in articles for text in article.warnings)),
        duplicate_of=None,
        sha256=document.sha256,
        fingerprint=fingerprint(articles) if articles else None,
        size=item.size,
        stamp=item.stamp,
        recipe=recipe,
        run=run,
        processed_at=now(),
    )


def sentence_rows(document: Document) -> Iterator[SentenceRow]:
    for number, article in enumerate(document.articles):
        if hits := document.findings[number].hits:
            about, occurrences = _about(document, number), _occurrences(article.sentences)
            for hit in hits:
                yield sentence_row(
                    document.item.source, number, article, hit, about, occurrences[hit.sentence]
                )


def comment_rows(document: Document) -> Iterator[CommentRow]:
    for number, comment_list in enumerate(found.comments for found in document.findings):
        if comment_list.targets or comment_list.genre in ("comment", "reply"):
            row = comment_row(document.item.source, number, document.articles[number], comment_list)
            yield cast(CommentRow, row | _about(document, number))


def comment_row(source: str, number: int, article: Article, found: CommentList) -> CommentRow:
    metadata = article.metadata
    return CommentRow(
        source=source,
        article=number,
        record_id=None,
        genre=found.genre,
        first_author=metadata.first_author,
        year=metadata.year,
        month=metadata.month,
        title=metadata.title,
        journal=metadata.journal,
        journal_abbreviation=metadata.journal_abbreviation,
        volume=metadata.volume,
        issue=metadata.issue,
        first_page=metadata.first_page,
        last_page=metadata.last_page,
        doi=metadata.doi,
        pmid=metadata.pmid,
        targets=[target_row(source, number, target) for target in found.targets],
        duplicate_of=None,
    )


def _identifier(prefix: str, *parts: object) -> str:
    # The letter in front keeps a spreadsheet from taking an id such as 12e45 for a number.
    key = "\0".join(map(str, parts)).encode("utf-8", "surrogatepass")
    return prefix + hashlib.sha256(key).hexdigest()[:16]


def _about(document: Document, number: int) -> Row:
    """The user's own record wins over what we read, unless the file holds several articles."""
    fields = ("title", "first_author", "year", "journal", "doi")
    metadata = document.articles[number].metadata if document.articles else None
    about: Row = {name: getattr(metadata, name, None) for name in fields}
    record = document.item.record or {}
    if len(document.articles) <= 1:
        about |= {name: record[name] for name in fields if record.get(name)}
    return about | {"record_id": record.get("record_id")}


def _article_row(number: int, article: Article, found: CommentList) -> ArticleRow:
    metadata = article.metadata
    return ArticleRow(
        article=number,
        title=metadata.title,
        authors=list(metadata.authors),
        year=metadata.year,
        journal=metadata.journal,
        doi=metadata.doi,
        pmid=metadata.pmid,
        genre=found.genre,
        sentences=len(article.sentences),
        references=len(article.references),
    )


def _occurrences(sentences: Sequence[Sentence]) -> list[int]:
    seen: Counter[str] = Counter()
    occurrences = []
    for sentence in sentences:
        occurrences.append(seen.get(sentence.text, 0))
        seen[sentence.text] = occurrences[-1] + 1
    return occurrences


def sentence_row(
    source: str, number: int, article: Article, hit: Hit, about: Row, occurrence: int
) -> SentenceRow:
    """`about` gives the article's record_id, first_author, year, title and doi."""
    sentence = article.sentences[hit.sentence]
    return SentenceRow(
        id=sentence_id(source, number, sentence.text, occurrence),
        source=source,
        article=number,
        record_id=about["record_id"],
        first_author=about["first_author"],
        year=about["year"],
        title=about["title"],
        doi=about["doi"],
        topic=hit.topic,
        position=hit.sentence,
        page=sentence.page,
        section=sentence.section,
        kind=sentence.kind,
        text=sentence.text,
        is_hit=hit.is_hit,
        score=round(hit.score, 4),
        origin=hit.origin,
        keyword=hit.keyword,
        values=[cast(ValueRow, dict(vars(value))) for value in hit.values],
        before=_neighbour(article.sentences, hit.sentence, -1),
        after=_neighbour(article.sentences, hit.sentence, +1),
        table=_table_context(sentence),
        warnings=[*sentence.warnings, *hit.warnings],
        duplicate_of=None,
    )


def _neighbour(sentences: Sequence[Sentence], position: int, step: int) -> str | None:
    """The next sentence of the same kind, past any figure or table that interrupts the prose."""
    own = sentences[position]
    for index in range(position + step, len(sentences) if step > 0 else -1, step):
        other = sentences[index]
        if own.row and other.row:
            return other.text if other.row.table == own.row.table else None
        if other.kind == own.kind and (own.kind != "caption" or other.paragraph == own.paragraph):
            return other.text
        if own.kind != "body":
            break
    return None


def _table_context(sentence: Sentence) -> TableContext | None:
    if (row := sentence.row) is None:
        return None
    return TableContext(
        number=row.table,
        caption=row.caption,
        group=row.group,
        footnote=row.footnote,
        headers=list(row.headers),
        cells=list(row.cells),
    )


def target_row(source: str, number: int, target: Target) -> TargetRow:
    reference = target.reference
    return TargetRow(
        id=link_id(source, number, reference.text),
        text=reference.text,
        first_author=reference.first_author,
        year=reference.year,
        title=reference.title,
        journal=reference.journal,
        volume=reference.volume,
        issue=reference.issue,
        first_page=reference.first_page,
        last_page=reference.last_page,
        doi=reference.doi,
        pmid=reference.pmid,
        sentence=target.sentence,
        page=target.page,
        score=round(target.score, 4),
        confidence=target.confidence,
        found_in=list(target.found_in),
        reasons=list(target.reasons),
        disagreement=target.disagreement,
    )
