"""What an article states outright about its target: in a publisher's link, a note or its title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from litsift.articles.records import Article, Metadata, Reference
from litsift.articles.references import parse_reference
from litsift.models.comments.identity import as_reference, completed, is_findable, is_same_record, same_article
from litsift.models.comments.wording import pattern, plain, says
from litsift.models.comments.words import share_within, topic_words

# JATS `related-article-type`. A comment names its target as "commentary-article", while
# "commentary" and "reply" point the other way, from the target to the comment.
_OUTGOING = {"commentary-article", "commented-article", "comment-on", "reply-to", "response-to"}
_TWO_WAY = {"companion", "article-reference", "letter", "in-this-issue", "article", "refers-to"}

_QUOTED = re.compile(r"[“\"«]([^“”\"«»]{15,400})[”\"»]|(?<!\w)[‘']([^‘]{15,400})[’'](?!\w)")
PAGE_NUMBER = re.compile(r"\b(?:pages?|pp?\.) ?(e?\d+)")
_MOST_STATEMENTS = 100
_SAME_SUBJECT = 0.85
_SHORTEST_TITLE = 3  # topic words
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
        if same_article(stated, reference):
            return True
        if stated.doi and reference.doi:
            return False
        if stated.first_page and reference.first_page:  # "see page 12" gives nothing else
            is_bare = not (stated.title or stated.authors or (stated.volume and reference.volume))
            return is_bare and stated.first_page == reference.first_page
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


def _fullest(reference: Reference, statements: Sequence[Statement]) -> Reference:
    """One link is often given twice: as a bare DOI in the front matter, and in full in a box."""
    same = [s.reference for s in statements if is_same_record(s.reference, reference)]
    merged = reduce(completed, sorted(same, key=lambda r: -len(r.text))) if same else reference
    identifier = f"doi:{merged.doi}" if merged.doi else merged.pmid and f"PMID {merged.pmid}"
    place = ":".join(filter(None, (merged.volume, merged.first_page)))
    return replace(merged, text=merged.text or identifier or place)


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


def _may_be_target(statement: Statement, article: Metadata) -> bool:
    reference = statement.reference
    if not reference.text or is_same_record(reference, as_reference(article)):
        return False
    if statement.one_way:
        return True
    is_later = bool(reference.year and article.year and reference.year > article.year)
    is_reply = says("reply_title", plain(reference.title or ""))
    return is_findable(reference) and not is_later and not is_reply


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
                        is_loose=name != "comment_note",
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
    if page := PAGE_NUMBER.search(text):
        return in_same_volume(article, page[1])
    return reference if title or (reference.title and reference.year) else None


def in_same_volume(article: Metadata, page: str | None, authors: tuple[str, ...] = ()) -> Reference:
    """The article that "on page 12" means."""
    neighbour = Metadata(
        authors=authors,
        journal=article.journal,
        journal_abbreviation=article.journal_abbreviation,
        year=article.year,
        volume=article.volume,
        first_page=page,
    )
    return as_reference(neighbour)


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
    return Statement(reference=reference, found_in="title", reason="The title names it.", is_loose=True)


def quoted_title(text: str) -> str | None:
    """The first quotation that is long enough to be a title."""
    for match in _QUOTED.finditer(text):
        quotation = (match[1] or match[2]).strip(" ,.")
        if not quotation[:1].islower() and len(topic_words(quotation)) >= _SHORTEST_TITLE:
            return quotation
    return None
