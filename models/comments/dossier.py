"""Everything that is gathered about an article before any trained weight is applied."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from litsift.articles.records import Article, Reference
from litsift.models.comments import genre
from litsift.models.comments.identity import as_reference
from litsift.models.comments.mentions import Passage, passages
from litsift.models.comments.paper_features import CitationSentence, citation_sentences
from litsift.models.comments.reference_evidence import Candidate, Evidence, candidates
from litsift.models.comments.statements import Statement, stated_links, titled_link
from litsift.models.comments.wording import says
from litsift.models.findings import Genre

_UNKNOWN = Reference(text="")
_OPENING = 3  # sentences
_REPLY_SIGNS = {"reply_rubric", "reply_title", "reply_opening"}


@dataclass(frozen=True, kw_only=True)
class Dossier:
    """One article. If its genre is `settled`, nothing else about it was worth gathering."""

    settled: Genre | None = None
    is_reply: bool = False
    is_announced: bool = False  # its title or its journal calls it a comment or a reply
    is_declared: bool = False  # it is no study, and is headed "Reply" or "Comment on “X”"
    is_study: bool = False  # it would have been settled as "none", but for a stated link
    itself: Reference = _UNKNOWN
    names: frozenset[str] = frozenset()  # of the people whom a reply names
    evidence: Evidence = field(default_factory=dict)
    statements: tuple[Statement, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    citing: tuple[CitationSentence, ...] = ()


def paper_dossier(article: Article) -> Dossier:
    """What the paper's methods look at: the citation sentences, whatever the article is."""
    citing = citation_sentences(article)
    listed = (
        Candidate(reference=reference, listed=True, evidence={}, sentence=None, citing=())
        for reference in article.references
    )
    notice = genre.notice_genre(article, genre.signs(article))
    return Dossier(settled=notice, citing=tuple(citing), candidates=tuple(listed))


def full_dossier(article: Article) -> Dossier:
    signs = genre.signs(article)
    if notice := genre.notice_genre(article, signs):
        return Dossier(settled=notice)
    statements = stated_links(article)
    is_study = genre.is_plainly_no_comment(article, signs)
    if is_study and not any(s.one_way for s in statements):
        return Dossier(settled="none")
    if titled := titled_link(article):
        statements.append(titled)
    text = passages(article)
    body = [passage for passage in text if passage.sentence.kind == "body"]
    opening = " ".join(passage.text for passage in body[:_OPENING])
    is_reply = bool(signs & _REPLY_SIGNS) or _thanks_for_a_letter(opening)
    citing = citation_sentences(article)
    evidence = _article_evidence(signs, body, opening, is_reply)
    return Dossier(
        is_reply=is_reply,
        is_declared=bool(titled or signs & _REPLY_SIGNS) and "own_methods" not in evidence,
        is_announced=genre.is_announced(signs),
        is_study=is_study,
        itself=as_reference(article.metadata),
        names=frozenset(name for passage in text for name in passage.names if is_reply),
        evidence=evidence,
        statements=tuple(statements),
        candidates=tuple(candidates(article, text, citing, is_reply)),
        citing=tuple(citing),
    )


def _thanks_for_a_letter(opening: str) -> bool:
    """Letters thank authors too, but only a reply speaks of their comments or its own article."""
    return says("thanks", opening) and says("answers_letter", opening)


def _article_evidence(
    signs: frozenset[str], body: Sequence[Passage], opening: str, is_reply: bool
) -> Evidence:
    in_this_issue = [passage for passage in body if says("this_issue", passage.text)]
    own_research = sum(says("own_research", passage.text) for passage in body)
    their_work = sum(says("their_work", passage.text) for passage in body)
    evidence = {
        "called_comment": "comment_rubric" in signs,
        "called_letter": bool(signs & {"letter_rubric", "salutation"}),
        "called_opinion": "opinion_rubric" in signs,
        "called_research": "research_rubric" in signs,
        "comment_title": bool(signs & {"comment_title", "reply_title"}),
        "reply": is_reply,
        "opens_as_comment": says("reading", opening),
        "speaks_of_this_issue": bool(in_this_issue),
        "names_someone_in_this_issue": any(passage.lead_authors for passage in in_this_issue),
        "speaks_of_authors": min(their_work, 3) / 3,
        "own_research": min(own_research, 3) / 3,
        "own_methods": any(passage.sentence.part in ("methods", "results") for passage in body),
        "length": math.log10(min(max(len(body), 10), 300) / 3) / 2,
    }
    return {name: float(value) for name, value in evidence.items() if value}
