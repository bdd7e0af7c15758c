"""The evidence that one of the works which an article mentions is the one that it comments on.

`data/evidence.tsv` lists every name used here, with its direction and its wording for readers.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from litsift.articles.records import Article, Metadata, Reference, Sentence
from litsift.models.comments.identity import in_journal_of, is_findable, journal_words
from litsift.models.comments.mentions import Mentioned, Passage, mentioned_articles
from litsift.models.comments.paper_features import CitationSentence
from litsift.models.comments.wording import pattern, plain, says
from litsift.models.comments.words import name_key, share_within, topic_words, words

Evidence = dict[str, float]

# Wordings of a sentence that count for the works it mentions.
_SENTENCE_CUES = (
    "this_issue",
    "reading",
    "thanks",
    "this_journal",
    "new_work",
    "names_paper",
    "own_paper",
    "recent_work",
)
_POINTING = {"this_issue", "reading", "thanks", "this_journal", "names_paper"}
_AFTER_NAMES = re.compile(
    r"(?:et al|colleagues|workers|associates)\W{0,6}(?:\d[\d\W]{0,12})?(?:\w+ly |now |also )?"
)
_LONGEST_ENTRY = 1000  # characters
_QUOTATION = 0.8  # the share of a title's words that makes a text a quotation of it
_SHORTEST_TITLE = 3  # topic words


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A work that may be a target, with the sentence that best says so."""

    reference: Reference
    listed: bool
    evidence: Evidence
    sentence: Sentence | None
    citing: tuple[int, ...]  # indexes of the paper's citation sentences that cite it

    @property
    def is_named(self) -> bool:
        """False for "Lee et al. in this issue", which outbids other works but is no link yet."""
        return self.listed or is_findable(self.reference) or bool(self.reference.title)


def candidates(
    article: Article, text: Sequence[Passage], citing: Sequence[CitationSentence], is_reply: bool
) -> list[Candidate]:
    works = mentioned_articles(article, text)
    context = _Context(article.metadata, text, works)
    found = []
    for number, work in enumerate(works):
        cues, sentence = context.wording(work)
        evidence = cues | context.prominence(work) | context.closeness(work.reference)
        evidence |= _authorship(article.metadata, work.reference, is_reply, evidence)
        evidence |= {
            "opening_subject": evidence["opening_subject"] and not evidence["old"] > _level(1),
            "uncited_in_journal": not work.cited_in and evidence["same_journal_recent"],
        }
        found.append(
            Candidate(
                reference=work.reference,
                listed=work.listed,
                evidence={name: float(value) for name, value in evidence.items() if value},
                sentence=sentence,
                citing=tuple(i for i, s in enumerate(citing) if number in s.sentence.cites),
            )
        )
    return found


class _Context:
    """What the works of one article are measured against."""

    def __init__(
        self, metadata: Metadata, text: Sequence[Passage], works: Sequence[Mentioned]
    ) -> None:
        self.metadata = metadata
        self.text = text
        self.title = topic_words(metadata.title or "")
        self.title_names = set(words(metadata.title or ""))
        self.topic = topic_words(" ".join(passage.text for passage in text))
        self.start = next((n for n, p in enumerate(text) if p.sentence.kind == "body"), 0)
        cited = [n for work in works for n in work.cited_in if n >= self.start]
        self.first_citing = min(cited, default=-1)
        self.most_cited = max((len(work.cited_in) for work in works), default=0) or 1
        self.most_named = max((len(work.named_in) for work in works), default=0) or 1
        self.newest = max((work.reference.year or 0 for work in works), default=0)
        self.year = metadata.year or self.newest
        self.works = len(works)
        self.journal = _journal_pattern(metadata)
        self._cues: dict[int, list[str]] = {}

    def cues(self, number: int) -> list[str]:
        if number not in self._cues:
            text = self.text[number].text
            found = [name for name in _SENTENCE_CUES if says(name, text)]
            if self.journal and self.journal.search(self.text[number].sentence.text):
                found.append("this_journal")
            if any(
                pattern("reports_now").match(text, m.end()) for m in _AFTER_NAMES.finditer(text)
            ):
                found.append("reports_now")
            if any(says("their_work", p.text) for p in self.text[number : number + 2]):
                found.append("their_work")
            self._cues[number] = found
        return self._cues[number]

    def wording(self, work: Mentioned) -> tuple[Evidence, Sentence | None]:
        """How the sentences about a work speak of it, and the most telling of them."""
        evidence: Evidence = {}
        best, best_sentence = -1.0, None
        authors = {name_key(author) for author in work.reference.authors}
        title = topic_words(work.reference.title or "")
        for number in sorted({*work.cited_in, *work.named_in}):
            passage = self.text[number]
            found = dict.fromkeys(self.cues(number), self._share(work, number))
            if number and self._introduces(number - 1):
                found = dict.fromkeys(self.cues(number - 1), self._share(work, number) / 2) | found
            found["author_with_citation"] = (
                bool(authors & passage.names) and number in work.cited_in
            )
            if len(title) >= _SHORTEST_TITLE and number <= self.start + 2:
                found["title_quoted"] = share_within(title, topic_words(passage.text)) >= _QUOTATION
            evidence |= {name: max(value, evidence.get(name, 0)) for name, value in found.items()}
            weight = sum(found.values()) + sum(found.get(name, 0) for name in _POINTING)
            if weight > best:
                best, best_sentence = weight, passage.sentence
        if says("this_issue", plain(work.reference.text[:_LONGEST_ENTRY])):
            evidence["this_issue"] = 1
        return evidence, best_sentence

    def _introduces(self, number: int) -> bool:
        """Whether a sentence leaves it to the next one to cite what it speaks of."""
        sentence, following = self.text[number].sentence, self.text[number + 1].sentence
        return not sentence.cites and sentence.paragraph == following.paragraph

    def _share(self, work: Mentioned, number: int) -> float:
        """A sentence's wording is divided among the works it cites, unless it names this one."""
        if number in work.named_in:
            return 1.0
        return 1 / math.sqrt(len(self.text[number].sentence.cites) or 1)

    def prominence(self, work: Mentioned) -> Evidence:
        """How early and how often the text turns to a work."""
        mentions = sorted({*work.cited_in, *work.named_in})
        first = next((n for n in mentions if n >= self.start), None)
        alone = sum(len(self.text[n].sentence.cites) <= 1 for n in work.cited_in)
        return {
            "in_opening": 0
            if first is None
            else self._share(work, first) / (1 + first - self.start),
            "cited_first": self.first_citing in work.cited_in
            and self._share(work, self.first_citing),
            "in_abstract": any(self.text[n].sentence.kind == "abstract" for n in mentions),
            "times_cited": _level(len(work.cited_in) - 1),
            "most_cited": len(work.cited_in) / self.most_cited,
            "cited_alone": _level(alone),
            "times_named": _level(len(work.named_in)),
            "most_named": len(work.named_in) / self.most_named,
            "opening_subject": any(self._is_subject(work, n) for n in mentions if n <= self.start + 1),
            "few_references": 1 / self.works,
        }

    def _is_subject(self, work: Mentioned, number: int) -> bool:
        """Whether the sentence is about the work, rather than leaning on it for a fact."""
        is_alone = self._share(work, number) == 1
        return number in work.named_in or (is_alone and not _POINTING.isdisjoint(self.cues(number)))

    def closeness(self, reference: Reference) -> Evidence:
        """How near a work is in time, place and topic. An article in press may have no year."""
        age = self.year - reference.year if reference.year else None
        same_journal = in_journal_of(self.metadata, reference)
        knows_journal = bool(self.metadata.journal and reference.journal)
        if not knows_journal and reference.volume and age == 0:
            same_journal |= reference.volume == self.metadata.volume
        is_recent = age is None or age <= 1
        title = topic_words(reference.title or reference.text)
        in_title = share_within(title, self.title) if len(title) >= _SHORTEST_TITLE else 0
        return {
            "same_year": age is not None and age <= 0,
            "recent": is_recent,
            "old": _level(age - 1) if age else 0,
            "newest": reference.year == self.newest,
            "same_journal": same_journal,
            "same_journal_recent": same_journal and is_recent,
            "same_volume": same_journal
            and reference.volume in (None, self.metadata.volume)
            and is_recent,
            "other_journal": knows_journal and not same_journal,
            "no_article": not (reference.journal or reference.doi or reference.volume),
            "title_overlap": share_within(self.title, title),
            "title_repeated": in_title >= _QUOTATION,
            "topic_overlap": share_within(title, self.topic),
            "author_in_title": name_key(reference.first_author or "") in self.title_names,
        }


def _authorship(article: Metadata, work: Reference, is_reply: bool, known: Evidence) -> Evidence:
    """People comment on the work of others, but reply in defence of their own."""
    own = {name_key(author.partition(",")[0]) for author in article.authors} - {""}
    shared = own & {name_key(author) for author in work.authors}
    is_own = len(shared) >= min(2, len(own)) > 0 or name_key(work.first_author or "") in own
    return {
        "own_work": is_own and not is_reply,
        "own_work_defended": is_own and is_reply and not (known["other_journal"] or known["old"] > _level(1)),
        "own_paper": is_reply and "own_paper" in known and (is_own or known["own_paper"] == 1 and not known["times_named"]),
        "reply_in_journal": is_reply and known["same_journal_recent"],
    }


def _journal_pattern(metadata: Metadata) -> re.Pattern[str] | None:
    """The journal's own name, with its capitals: `blood` and `gut` are everywhere."""
    names = [name for name in (metadata.journal, metadata.journal_abbreviation) if name]
    spellings = [
        r"\W{1,3}(?:(?:of|and|the|in|for|de)\W{1,3}){0,2}".join(parts)
        for parts in map(journal_words, names)
        if parts
    ]
    if not spellings:
        return None
    return re.compile(rf"(?<=\w\W)(?=\w?[A-Z])\b(?i:{'|'.join(spellings)})\b")


def _level(count: int) -> float:
    """A count on a scale from 0 to 1, which it reaches at 7."""
    return min(math.log2(1 + max(count, 0)) / 3, 1.0)
