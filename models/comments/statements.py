"""What an article states outright about its target: in a publisher's link, a note or its title."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from litsift.articles.records import Article, Metadata, Reference
from litsift.articles.references import parse_reference
from litsift.models.comments.identity import as_reference, is_same_record
from litsift.models.comments.wording import pattern, plain, says
from litsift.models.comments.words import topic_words

# JATS `related-article-type`. A comment names its target as "commentary-article", while
# "commentary" and "reply" point the other way, from the target to the comment.
_OUTGOING = {"commentary-article", "commented-article", "comment-on", "reply-to", "response-to"}
_TWO_WAY = {"companion", "article-reference", "letter", "in-this-issue", "article", "refers-to"}

_QUOTED = re.compile(r"[“\"«]([^“”\"«»]{15,400})[”\"»]|(?<!\w)[‘']([^‘]{15,400})[’'](?!\w)")
_PAGE_ONLY = re.compile(r"\b(?:pages?|pp?\.) ?(e?\d+)")
_SHORTEST_TITLE = 3  # topic words
_LONGEST_NOTE = 1500  # characters
_EDGE = 3  # sentences at either end of the text, where a PDF's notes end up


@dataclass(frozen=True, kw_only=True)
class Statement:
    reference: Reference
    found_in: str
    reason: str
    one_way: bool = True  # False if the article commented on could say the same of its comment


def stated_links(article: Article) -> list[Statement]:
    """Publisher's links and notes, without those that cannot lead to an earlier article."""
    return [
        statement
        for statement in (*publisher_links(article), *_noted(article))
        if _may_be_target(statement, article.metadata)
    ]


def publisher_links(article: Article) -> Iterator[Statement]:
    for link in article.related:
        if link.relation in _OUTGOING | _TWO_WAY:
            yield Statement(
                reference=link.reference,
                found_in="publisher",
                reason=f"The publisher links to it, as “{link.relation}”.",
                one_way=link.relation in _OUTGOING,
            )


def _may_be_target(statement: Statement, article: Metadata) -> bool:
    reference = statement.reference
    if is_same_record(reference, as_reference(article)):
        return False
    if statement.one_way:
        return True
    is_later = bool(reference.year and article.year and reference.year > article.year)
    return not is_later and not says("reply_title", plain(reference.title or ""))


def _noted(article: Article) -> Iterator[Statement]:
    edges = (*article.sentences[:_EDGE], *article.sentences[_EDGE:][-_EDGE:])
    for note in (*article.notes, *(sentence.text for sentence in edges if not sentence.cites)):
        text = plain(note[:_LONGEST_NOTE])
        for name in ("comment_note", "two_way_note"):
            if lead := pattern(name).match(text):
                if reference := _named_in(note[lead.end() : _LONGEST_NOTE], article.metadata):
                    yield Statement(
                        reference=reference,
                        found_in="note",
                        reason=f"A note names it after “{note[: lead.end()].strip(' :')}”.",
                        one_way=name == "comment_note",
                    )
                break


def _named_in(rest: str, article: Metadata) -> Reference | None:
    """The article that the rest of a note names, if it says enough to find it by."""
    text = rest.strip(" :.,–—-")
    reference = parse_reference(text)
    if title := quoted_title(text):
        reference = replace(reference, title=title)
    if reference.doi or reference.pmid or (reference.volume and reference.first_page):
        return reference
    if page := _PAGE_ONLY.search(text):  # "on page 12" is in the same volume
        own = as_reference(article)
        return Reference(
            text=text, journal=own.journal, year=own.year, volume=own.volume, first_page=page[1]
        )
    return reference if title or (reference.title and reference.year) else None


def titled_link(article: Article) -> Statement | None:
    """The article in a title such as `Comment on “…”` or `Re: …`."""
    title = (article.metadata.title or "")[:_LONGEST_NOTE]
    text = plain(title)
    if not (says("comment_title", text) or says("reply_title", text)):
        return None
    leads = list(pattern("title_lead").finditer(text))
    subject = quoted_title(title) or (title[leads[-1].end() :].strip() if leads else "")
    if len(topic_words(subject)) < _SHORTEST_TITLE:
        return None
    reference = parse_reference(title[leads[-1].end() :].strip() if leads else subject)
    if not (reference.doi or (reference.volume and reference.first_page)):
        reference = Reference(text=subject, title=subject)
    return Statement(reference=reference, found_in="title", reason="The title names it.")


def quoted_title(text: str) -> str | None:
    """The first quotation that is long enough to be a title."""
    for match in _QUOTED.finditer(text):
        quotation = (match[1] or match[2]).strip(" ,.")
        if not quotation[:1].islower() and len(topic_words(quotation)) >= _SHORTEST_TITLE:
            return quotation
    return None
