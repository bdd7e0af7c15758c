"""What the front matter says about the article, and the publisher's links to other articles."""

from collections.abc import Iterator
from dataclasses import replace

from litsift.articles.identifiers import doi_in, pmid_in
from litsift.articles.jats.inline import text_of
from litsift.articles.jats.parsing import Element
from litsift.articles.jats.reference_list import href, read_citation
from litsift.articles.records import Metadata, RelatedArticle

_ABBREVIATION_KINDS = ("nlm-ta", "iso-abbrev", "pubmed")
# The issue's date is the one that citations give, so it goes before the date of going online.
_DATE_KINDS = ("ppub", "epub-ppub", "collection", "pub", "epub")


def front_matter(article: Element) -> Element:
    """The `article-meta`, or a sub-article's `front-stub`; an empty element if there is none."""
    for path in ("front/article-meta", "front-stub", "front"):
        if (found := article.find(path)) is not None:
            return found
    return article.makeelement("front-stub")


def read_metadata(article: Element, parent: Metadata | None = None) -> Metadata:
    """A sub-article stands in its parent's journal and issue, unless it says otherwise."""
    front = front_matter(article)
    parent = parent or Metadata()
    ids = {id_.get("pub-id-type"): text_of(id_) for id_ in front.iterchildren("article-id")}
    numbers = {
        field.tag: text_of(field)
        for field in front.iterchildren("volume", "issue", "fpage", "lpage", "elocation-id")
    }
    journal, abbreviation = _journal_names(article)
    year, month = _date(front)
    title = [text_of(front.find(f"title-group/{tag}")) for tag in ("article-title", "subtitle")]
    subjects = front.iterfind("article-categories//subject")
    return Metadata(
        title=": ".join(filter(None, title)) or None,
        authors=tuple(_authors(front)),
        year=year or parent.year,
        month=month if year else parent.month,
        journal=journal or abbreviation or parent.journal,
        journal_abbreviation=abbreviation or parent.journal_abbreviation,
        volume=numbers.get("volume") or parent.volume,
        issue=numbers.get("issue") or parent.issue,
        first_page=numbers.get("fpage") or numbers.get("elocation-id") or None,
        last_page=numbers.get("lpage") or None,
        doi=doi_in(ids.get("doi")),
        pmid=ids.get("pmid") or None,
        article_type=article.get("article-type") or article.get("response-type"),
        headings=tuple(dict.fromkeys(filter(None, map(text_of, filter(_is_rubric, subjects))))),
    )


def read_related(part: Element) -> Iterator[RelatedArticle]:
    """The `related-article` links anywhere in this part of the article."""
    for link in part.iter("related-article"):
        reference = read_citation(link)
        address = href(link)
        is_pmid = link.get("ext-link-type") in ("pubmed", "pmid") and address.isdecimal()
        yield RelatedArticle(
            relation=link.get("related-article-type", "related"),
            reference=replace(
                reference,
                journal=reference.journal or link.get("journal-id"),
                volume=link.get("vol") or reference.volume,
                issue=link.get("issue") or reference.issue,
                first_page=link.get("page") or link.get("elocation-id") or reference.first_page,
                doi=doi_in(address) or reference.doi,
                pmid=address if is_pmid else pmid_in(address) or reference.pmid,
            ),
        )


def _journal_names(article: Element) -> tuple[str | None, str | None]:
    journal = article.find("front/journal-meta")
    if journal is None:
        return None, None
    ids = {id_.get("journal-id-type"): id_ for id_ in journal.iterchildren("journal-id")}
    short = [ids[kind] for kind in _ABBREVIATION_KINDS if kind in ids]
    short += journal.iter("abbrev-journal-title")
    title = text_of(next(journal.iter("journal-title"), None))
    return title or None, text_of(short[0]) if short else None


def _date(front: Element) -> tuple[int | None, int | None]:
    dates = []
    for date in front.iterchildren("pub-date"):
        kind = date.get("pub-type") or date.get("date-type") or "pub"
        year, month = (text_of(date.find(field)) for field in ("year", "month"))
        if year.isdecimal() and len(year) == 4:
            rank = _DATE_KINDS.index(kind) if kind in _DATE_KINDS else len(_DATE_KINDS)
            is_month = month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12
            dates.append((rank, int(year), int(month) if is_month else None))
    if not dates:
        return None, None
    dates.sort(key=lambda date: date[0])
    first_year = dates[0][1]
    return first_year, next((m for _, y, m in dates if y == first_year and m), None)


def _authors(front: Element) -> Iterator[str]:
    for contributor in front.iterfind("contrib-group/contrib"):
        if contributor.get("contrib-type", "author").lower() not in ("author", "authors"):
            continue
        name = next(contributor.iter("name", "string-name", "collab"), None)
        if name is None:
            continue
        parts = {part.tag: part for part in name}
        if "surname" in parts:
            written = [text_of(parts["surname"]), text_of(parts.get("given-names"))]
            yield ", ".join(filter(None, written))
        elif group := " ".join((name.text or "").split()) or text_of(name):
            yield group


def _is_rubric(subject: Element) -> bool:
    """Not a term from the publisher's subject taxonomy."""
    kinds = " ".join(group.get("subj-group-type", "") for group in subject.iterancestors())
    return not any(word in kinds.lower() for word in ("discipline", "taxonomy", "organism"))
