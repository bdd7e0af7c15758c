"""The evidence that one of the works which an article mentions is the one that it comments on.

It comes in four kinds: wording, prominence, closeness and authorship. `data/evidence.tsv` lists
every name used here, with its direction and its wording for readers.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from litsift.articles.records import Article, Metadata, Reference, Sentence
from litsift.models.comments.identity import (
    SHORTEST_TITLE,
    in_journal_of,
    is_findable,
    journal_words,
)
from litsift.models.comments.mentions import Passage, Work, mentioned_works
from litsift.models.comments.paper_features import CitationSentence
from litsift.models.comments.wording import pattern, plain, says
from litsift.models.comments.words import name_key, share_within, topic_words, words

Evidence = dict[str, float]

# Wordings that count for the works which their sentence mentions.
_POINTING = ("this_issue", "reading", "thanks", "this_journal", "names_paper")
_CUES = (*_POINTING, "new_work", "recent_work", "own_paper")
_AFTER_NAMES = re.compile(
    r"(?:et al|colleagues|workers|associates)\W{0,6}(?:\d[\d\W]{0,12})?(?:\w{1,20}ly |now |also )?"
)
_QUOTATION = 0.8  # the share of a title's words that makes a text a quotation of it
_OPENING = 2  # sentences
_OLDEST_SUBJECT = 2  # years
_LONGEST_ENTRY = 1000  # characters


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A work that may be a target, with the sentence that best says so."""

    reference: Reference
    listed: bool
    evidence: Evidence
    sentence: Sentence | None
    citing: tuple[int, ...]  # indexes of the paper's citation sentences that cite it

    @property
    def is_linkable(self) -> bool:
        """False for "Lee et al. in this issue", which outbids other works but is no citation."""
        return self.listed or is_findable(self.reference) or bool(self.reference.title)


def candidates(
    article: Article, text: Sequence[Passage], citing: Sequence[CitationSentence], is_reply: bool
) -> list[Candidate]:
    works = mentioned_works(article, text)
    context = _Context(article.metadata, text, works)
    sentences_citing = defaultdict(list)
    for number, citation in enumerate(citing):
        for index in citation.sentence.cites:
            sentences_citing[index].append(number)
    found = []
    for index, work in enumerate(works):
        wording, sentence = context.wording(work)
        evidence = wording | context.prominence(work) | context.closeness(work)
        evidence |= context.authorship(work, is_reply, evidence)
        found.append(
            Candidate(
                reference=work.reference,
                listed=work.listed,
                evidence={name: float(value) for name, value in evidence.items() if value},
                sentence=sentence,
                citing=tuple(sentences_citing[index]),
            )
        )
    return found


class _Context:
    """What the works of one article are measured against."""

    def __init__(self, metadata: Metadata, text: Sequence[Passage], works: Sequence[Work]) -> None:
        self.metadata = metadata
        self.text = text
        self.title = topic_words(metadata.title or "")
        self.title_names = set(words(metadata.title or ""))
        self.authors = {name_key(author.partition(",")[0]) for author in metadata.authors} - {""}
        self.journal = _journal_pattern(metadata)
        self.start = next((n for n, p in enumerate(text) if p.sentence.kind == "body"), 0)
        self.first_citing = min(
            (n for w in works for n in w.cited_in if n >= self.start), default=-1
        )
        self.most_cited = max((len(work.cited_in) for work in works), default=0) or 1
        self.most_named = max((len(work.named_in) for work in works), default=0) or 1
        self.newest = max((work.reference.year or 0 for work in works), default=0)
        self.works = len(works)
        self._opening_words = [topic_words(p.text) for p in text[: self.start + _OPENING + 1]]
        self._cited = [len(passage.sentence.cites) or 1 for passage in text]
        self._found_cues: dict[int, list[str]] = {}

    def wording(self, work: Work) -> tuple[Evidence, Sentence | None]:
        """How the sentences about a work speak of it, and the most telling of them."""
        entry = plain(work.reference.text[:_LONGEST_ENTRY])
        evidence: Evidence = {"this_issue": "this issue" in entry}
        best, best_sentence = -1.0, None
        authors = set(map(name_key, work.reference.authors))
        title = topic_words(work.reference.title or "")
        for number in work.mentioned_in:
            passage, share = self.text[number], self._share(work, number)
            found = dict.fromkeys(self._cues_before(number), share / 2)
            found |= dict.fromkeys(self._cues(number), share)
            found["author_with_citation"] = number in work.cited_in and bool(
                authors & passage.names
            )
            if number < len(self._opening_words):
                found["title_quoted"] = _quotes(self._opening_words[number], title)
            evidence |= {name: max(value, evidence.get(name, 0)) for name, value in found.items()}
            weight = sum(found.values()) + sum(found.get(name, 0) for name in _POINTING)
            if weight > best:
                best, best_sentence = weight, passage.sentence
        return evidence, best_sentence

    def prominence(self, work: Work) -> Evidence:
        """How early and how often the text turns to a work."""
        mentions = work.mentioned_in
        first = next((n for n in mentions if n >= self.start), None)
        opening = (n for n in mentions if n < self.start + _OPENING)
        return {
            "in_opening": first is not None and self._share(work, first) / (1 + first - self.start),
            "opening_subject": any(self._is_subject(work, n) for n in opening),
            "cited_first": self.first_citing in work.cited_in
            and self._share(work, self.first_citing),
            "in_abstract": any(self.text[n].sentence.kind == "abstract" for n in mentions),
            "times_cited": _level(len(work.cited_in) - 1),
            "most_cited": len(work.cited_in) / self.most_cited,
            "cited_alone": _level(sum(self._cited[n] == 1 for n in work.cited_in)),
            "times_named": _level(len(work.named_in)),
            "most_named": len(work.named_in) / self.most_named,
            "few_references": 1 / self.works,
        }

    def closeness(self, work: Work) -> Evidence:
        """How near a work is in time, place and topic."""
        reference, age = work.reference, self._age(work)
        same_journal = in_journal_of(self.metadata, reference)
        is_near = same_journal and age <= 1
        title = topic_words(reference.title or reference.text[:_LONGEST_ENTRY])
        return {
            "recent": age <= 1,
            "old": _level(age - 1),
            "newest": reference.year == self.newest,
            "same_journal": same_journal,
            "same_journal_recent": is_near,
            "same_volume": is_near and reference.volume in (None, self.metadata.volume),
            "uncited_in_journal": is_near and not work.cited_in,
            "other_journal": bool(self.metadata.journal and reference.journal) and not same_journal,
            "no_article": not (reference.journal or reference.doi or reference.volume),
            "title_overlap": share_within(self.title, title),
            "title_repeated": _quotes(self.title, title),
            "author_in_title": name_key(reference.first_author or "") in self.title_names,
        }

    def authorship(self, work: Work, is_reply: bool, known: Evidence) -> Evidence:
        """People comment on the work of others, but reply in defence of their own."""
        names = [name_key(author) for author in work.reference.authors]
        shared = self.authors.intersection(names)
        is_own = len(shared) > 1 or (
            bool(shared) and (names[0] in shared or shared == self.authors)
        )
        is_ours = known.get("own_paper", 0)
        is_near = not known["other_journal"] and self._age(work) <= _OLDEST_SUBJECT
        return {
            "own_work": is_own and not is_reply,
            "own_work_defended": is_own and is_reply and is_near,
            "own_paper": is_reply and is_ours and (is_own or (is_ours == 1 and not work.named_in)),
        }

    def _age(self, work: Work) -> int:
        """In years. An article in press may have none, and counts as new."""
        year = self.metadata.year or self.newest
        return year - (work.reference.year or year)

    def _share(self, work: Work, number: int) -> float:
        """A sentence's wording is divided among the works it cites, unless it names this one."""
        return 1.0 if number in work.named_in else 1 / math.sqrt(self._cited[number])

    def _is_subject(self, work: Work, number: int) -> bool:
        """Whether the sentence is about a recent work, rather than leaning on it for a fact."""
        is_pointed_at = self._cited[number] == 1 and any(c in _POINTING for c in self._cues(number))
        return self._age(work) <= _OLDEST_SUBJECT and (number in work.named_in or is_pointed_at)

    def _cues(self, number: int) -> list[str]:
        if number not in self._found_cues:
            passage = self.text[number]
            text = passage.text
            found = [name for name in _CUES if says(name, text)]
            if self.journal and self.journal.search(passage.sentence.text):
                found.append("this_journal")
            if any(
                pattern("reports_now").match(text, m.end()) for m in _AFTER_NAMES.finditer(text)
            ):
                found.append("reports_now")
            if any(says("their_work", p.text) for p in self.text[number : number + 2]):
                found.append("their_work")
            self._found_cues[number] = found
        return self._found_cues[number]

    def _cues_before(self, number: int) -> list[str]:
        """A sentence may leave it to the next one to cite what it speaks of."""
        before, sentence = self.text[number - 1].sentence, self.text[number].sentence
        leads_up = number > 0 and not before.cites and before.paragraph == sentence.paragraph
        return self._cues(number - 1) if leads_up else []


def _quotes(text: set[str], title: set[str]) -> bool:
    return len(title) >= SHORTEST_TITLE and share_within(title, text) >= _QUOTATION


def _journal_pattern(metadata: Metadata) -> re.Pattern[str] | None:
    """The journal's own name, with its capitals: `blood` and `gut` are everywhere."""
    names = (metadata.journal or "", metadata.journal_abbreviation or "")
    between = r"\W{1,3}(?:(?:of|and|the|in|for|de)\W{1,3}){0,2}"
    spellings = "|".join(between.join(parts) for parts in map(journal_words, names) if parts)
    return re.compile(rf"(?<=\w\W)(?=\w?[A-Z])\b(?i:{spellings})\b") if spellings else None


def _level(count: int) -> float:
    """A count on a scale from 0 to 1, which it reaches at 7."""
    return min(math.log2(1 + max(count, 0)) / 3, 1.0)
