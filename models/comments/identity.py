"""Whether two citations, however they are written, name the same journal or article."""

import re
from dataclasses import replace

from litsift.articles.records import Metadata, Reference
from litsift.models.comments.words import lower_words, name_key, share_within, topic_words

_LINKING_WORDS = frozenset({"the", "of", "and", "in", "for", "on", "de", "la", "du", "und"})
SHORTEST_TITLE = 3  # topic words; fewer could be any article's
_SAME_TITLE = 0.9


def journal_words(name: str) -> list[str]:
    """The words of a journal's name, without a subtitle or the place that tells namesakes apart."""
    main = re.split(r"[(:=]", name, maxsplit=1)[0]
    return [word for word in lower_words(main) if word not in _LINKING_WORDS]


def same_journal(one: str | None, other: str | None) -> bool:
    """Whether the names agree word for word, where a word may be abbreviated: `Natl`, `J`."""
    first, second = journal_words(one or ""), journal_words(other or "")
    if not first or not second:
        return False
    return len(first) == len(second) and all(map(_abbreviates, first, second))


def _abbreviates(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    is_contraction = len(short) > 2 and full.startswith(short[:-1]) and full[-1] == short[-1]
    return full.startswith(short) or is_contraction


def in_journal_of(article: Metadata, reference: Reference) -> bool:
    names = (article.journal, article.journal_abbreviation)
    if any(same_journal(name, reference.journal) for name in names):
        return True
    # PDFs often give no journal. But journals seldom reach one volume in one year, and a DOI
    # starts with the journal's own letters.
    is_unnamed = not (article.journal and reference.journal)
    if (
        is_unnamed
        and article.volume
        and (article.year, article.volume) == (reference.year, reference.volume)
    ):
        return True
    stem = _doi_stem(article.doi)
    return stem is not None and stem == _doi_stem(reference.doi)


def _doi_stem(doi: str | None) -> str | None:
    stem = re.match(r"10\.\d+/(?:s\d{4,5}-|[a-z][a-z./]{2,})", (doi or "").lower())
    return stem[0] if stem else None


def same_article(one: Reference, other: Reference) -> bool:
    """Decided by the strongest thing that both give: identifier, place in a journal, or title."""
    if (one.doi and other.doi) or (one.pmid and other.pmid):
        return is_same_record(one, other)
    if _numbered_alike(one, other) or _numbered_alike(other, one):
        return True
    names = {name_key(name) for name in (one.first_author, other.first_author) if name}
    same_volume = one.volume is not None and one.volume == other.volume
    if one.volume and one.first_page and other.volume and other.first_page:
        # A letter and its reply can start on one page.
        return same_volume and len(names) < 2 and _page(one) == _page(other)
    return (len(names) < 2 or same_volume) and same_title(one, other)


def _page(reference: Reference) -> str:
    """The same article number is printed as `e0001502`, `e1502` and `1502`."""
    return (reference.first_page or "").lower().lstrip("e0")


def _numbered_alike(one: Reference, other: Reference) -> bool:
    """Journals without pages often end the DOI with the article's number: `e01234`, `….01234`."""
    number = (other.first_page or "").lower().removeprefix("e")
    return len(number) >= 5 and re.split(r"[./-]", (one.doi or "").lower())[-1] == number


def same_title(one: Reference, other: Reference) -> bool:
    """Where a title could not be parsed out of a citation, it is sought in the whole text."""
    first, second = topic_words(one.title or ""), topic_words(other.title or "")
    if first and second:
        shared = len(first & second)
        return shared >= SHORTEST_TITLE and shared >= _SAME_TITLE * max(len(first), len(second))
    title, text = (first, other.text) if first else (second, one.text)
    return len(title) >= SHORTEST_TITLE and share_within(title, topic_words(text)) >= _SAME_TITLE


def as_reference(article: Metadata) -> Reference:
    """An article as others would cite it."""
    place = ":".join(filter(None, (article.volume, article.first_page)))
    issued = ";".join(filter(None, (str(article.year or ""), place)))
    parts = (article.first_author, article.title, article.journal, issued)
    return Reference(
        text=" ".join(f"{part.rstrip('.')}." for part in parts if part),
        authors=tuple(author.partition(",")[0] for author in article.authors),
        year=article.year,
        title=article.title,
        journal=article.journal_abbreviation or article.journal,
        volume=article.volume,
        issue=article.issue,
        first_page=article.first_page,
        last_page=article.last_page,
        doi=article.doi,
        pmid=article.pmid,
    )


def is_same_record(one: Reference, other: Reference) -> bool:
    """By identifiers alone: a letter can share a page with another, a title with its target."""
    if one.doi and other.doi:
        return one.doi.lower() == other.doi.lower()
    return one.pmid is not None and one.pmid == other.pmid


def is_findable(reference: Reference) -> bool:
    """Whether it has an identifier or a page, by which an indexer can look it up."""
    return bool(reference.doi or reference.pmid or reference.first_page)


def are_comparable(one: Reference, other: Reference) -> bool:
    """Whether the two give anything by which they could be told apart."""
    shared = ("doi", "pmid", "first_page", "title", "first_author")
    return any(getattr(one, field) and getattr(other, field) for field in shared)


def completed(reference: Reference, other: Reference) -> Reference:
    """`reference`, with what it lacks taken from another citation of the same article."""
    return replace(other, **{name: value for name, value in vars(reference).items() if value})
