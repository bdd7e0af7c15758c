"""Citations that stand in a sentence, a note or a title instead of the reference list."""

import re
from dataclasses import replace

from litsift.articles.records import Metadata, Reference
from litsift.articles.references import parse_reference
from litsift.models.comments.identity import SHORTEST_TITLE, as_reference
from litsift.models.comments.words import topic_words

_QUOTED = re.compile(r"[“\"«]([^“”\"«»]{15,400})[”\"»]|(?<!\w)[‘']([^‘]{15,400})[’'](?!\w)")
_ASIDE = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]{1,12}\)){8,400})[)\]]")
_LOCATOR = re.compile(r"\b10\.\d{4,9}/\S|\d\)?\s?[:,]\s?(?:pp?\.? ?)?[eE]?\d")
_STARTS_AS_CITATION = re.compile(r"[A-Z]|(?:19|20)\d\d ?;")
_JOURNAL_FIRST = re.compile(r"((?:(?:[A-Z][A-Za-z]*\.?|of|and|&) ){0,7})\(?\d")
_PAGE = re.compile(r"\b(?:pages?|pp?\.) ?(e?\d+)")


def parse_citation(text: str, article: Metadata) -> Reference:
    """`Gut 2004;53:12` starts with its journal, and `2004;53:12` is in the article's own."""
    reference = parse_reference(text)
    if reference.volume and (start := _JOURNAL_FIRST.match(text)):
        journal = start[1].strip() or article.journal
        return replace(reference, authors=(), title=None, journal=journal)
    return reference


def is_complete(reference: Reference) -> bool:
    """Whether a parsed text is beyond doubt a citation of one article."""
    return bool(reference.doi or reference.pmid or (reference.volume and reference.first_page))


def bracketed_citations(sentence: str, article: Metadata) -> list[Reference]:
    """As in `Lee et al (Gut 2004;53:12)`. Bracketed statistics have no year or start otherwise."""
    asides = [aside for aside in _ASIDE.findall(sentence) if _LOCATOR.search(aside)]
    parsed = (parse_citation(aside, article) for aside in asides)
    return [
        reference
        for reference in parsed
        if reference.doi
        or (is_complete(reference) and reference.year and _STARTS_AS_CITATION.match(reference.text))
    ]


def quoted_title(text: str) -> str | None:
    """The first quotation that is long enough to be a title."""
    for match in _QUOTED.finditer(text):
        quotation = (match[1] or match[2]).strip(" ,.")
        if not quotation[:1].islower() and len(topic_words(quotation)) >= SHORTEST_TITLE:
            return quotation
    return None


def in_same_volume(text: str, article: Metadata, authors: tuple[str, ...] = ()) -> Reference:
    """The article that a text such as "on page 12" means; without a page, if it gives none."""
    page = _PAGE.search(text)
    neighbour = Metadata(
        authors=authors,
        journal=article.journal,
        journal_abbreviation=article.journal_abbreviation,
        year=article.year,
        volume=article.volume,
        first_page=page[1] if page else None,
    )
    return as_reference(neighbour)
