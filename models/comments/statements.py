"""What an article states outright about its target: in a publisher's link, a note or its title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from litsift.articles.records import Article, Metadata, Reference
from litsift.models.comments import identity
from litsift.models.comments.wording import pattern, plain, says
from litsift.models.comments.words import share_within, topic_words
from litsift.models.comments.written_out import (
    in_same_volume,
    is_complete,
    parse_citation,
    quoted_title,
)

# JATS `related-article-type`. A comment names its target as "commentary-article", while
# "commentary" and "reply" point the other way, from the target to the comment.
_OUTGOING = {"commentary-article", "commented-article", "comment-on", "reply-to", "response-to"}
_TWO_WAY = {"companion", "article-reference", "letter", "in-this-issue", "research-article"}

_SAME_SUBJECT = 0.85  # the share of a statement's words and numbers that an entry must have
_MOST_STATEMENTS = 100
_LONGEST_NOTE = 1500  # characters
_EDGE = 3  # sentences at either end of the text, where a PDF's notes end up


@dataclass(frozen=True, kw_only=True)
class Statement:
    reference: Reference
    found_in: str
    reason: str
    one_way: bool = True  # False if the article commented on could say the same of its comment
    is_loose: bool = False  # too often reworded or beside the point to stand against the text

    def names(self, reference: Reference) -> bool:
        stated = self.reference
        if identity.same_article(stated, reference):
            return True
        if stated.doi and reference.doi:
            return False
        if stated.first_page and reference.first_page:
            if stated.first_page != reference.first_page:
                return False
            if not (stated.title or stated.authors or (stated.volume and reference.volume)):
                return True  # "see page 12" gives nothing else
        # A citation may be shortened or badly parsed, and a title may have a name in front.
        terms = _terms(stated.text)
        return len(terms) > 1 and share_within(terms, _terms(reference.text)) >= _SAME_SUBJECT


def _terms(text: str) -> set[str]:
    return topic_words(text) | set(re.findall(r"\d+", text))


def stated_links(article: Article) -> list[Statement]:
    """Publisher's links and notes, without those that cannot lead to an earlier article."""
    statements = [*_published(article), *_noted(article)][:_MOST_STATEMENTS]
    merged = (replace(s, reference=_fullest(s.reference, statements)) for s in statements)
    return [statement for statement in merged if _may_be_target(statement, article.metadata)]


def titled_link(article: Article) -> Statement | None:
    """The article in a title such as `Comment on “…”` or `Re: …`."""
    title = (article.metadata.title or "")[:_LONGEST_NOTE]
    text = plain(title)
    if not (says("comment_title", text) or says("reply_title", text)):
        return None
    leads = [lead.end() for lead in pattern("title_lead").finditer(text)]
    rest = title[leads[-1] :].strip() if leads else ""
    subject = quoted_title(title) or rest
    if len(topic_words(subject)) < identity.SHORTEST_TITLE:
        return None
    reference = parse_citation(rest or subject, article.metadata)
    if not is_complete(reference):
        reference = Reference(text=subject, title=subject)
    reason = "The title names it."
    return Statement(reference=reference, found_in="title", reason=reason, is_loose=True)


def _published(article: Article) -> Iterator[Statement]:
    for link in article.related:
        if link.relation in _OUTGOING | _TWO_WAY:
            yield Statement(
                reference=link.reference,
                found_in="publisher",
                reason=f"The publisher links to it, as “{link.relation}”.",
                one_way=link.relation in _OUTGOING,
                is_loose=link.relation in _TWO_WAY and article.format != "jats",  # a page's sidebar
            )


def _noted(article: Article) -> Iterator[Statement]:
    edges = (*article.sentences[:_EDGE], *article.sentences[_EDGE:][-_EDGE:])
    for note in (*article.notes, *(sentence.text for sentence in edges if not sentence.cites)):
        text = plain(note[:_LONGEST_NOTE])
        one_way = pattern("comment_note").match(text)
        lead = one_way or pattern("two_way_note").match(text)
        if lead and (named := _named_in(note[lead.end() : _LONGEST_NOTE], article.metadata)):
            yield Statement(
                reference=named,
                found_in="note",
                reason=f"A note names it after “{note[: lead.end()].strip(' :')}”.",
                one_way=bool(one_way),
                is_loose=not one_way,
            )


def _named_in(rest: str, article: Metadata) -> Reference | None:
    """The article that the rest of a note names, if it says enough to find it by."""
    text = rest.strip(" :.,–—-")
    reference = parse_citation(text, article)
    if title := quoted_title(text):
        reference = replace(reference, title=title)
    if is_complete(reference):
        return reference
    if (neighbour := in_same_volume(text, article)).first_page:
        return neighbour
    return reference if title or (reference.title and reference.year) else None


def _fullest(reference: Reference, statements: Sequence[Statement]) -> Reference:
    """One link is often given twice: as a bare DOI in the front matter, and in full in a box."""
    same = [s.reference for s in statements if identity.is_same_record(s.reference, reference)]
    merged = reduce(identity.completed, sorted(same or [reference], key=lambda r: -len(r.text)))
    identifier = f"doi:{merged.doi}" if merged.doi else merged.pmid and f"PMID {merged.pmid}"
    place = ":".join(filter(None, (merged.volume, merged.first_page)))
    return replace(merged, text=merged.text or identifier or place)


def _may_be_target(statement: Statement, article: Metadata) -> bool:
    reference = statement.reference
    if not reference.text or identity.is_same_record(reference, identity.as_reference(article)):
        return False
    if statement.one_way:
        return True
    is_later = bool(reference.year and article.year and reference.year > article.year)
    is_reply = says("reply_title", plain(reference.title or ""))
    return identity.is_findable(reference) and not is_later and not is_reply
