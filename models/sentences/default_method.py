"""Our method: measured values decide what can be a hit, and context joins the words as evidence."""

from collections.abc import Sequence
from dataclasses import replace

from litsift.articles.records import Article, Sentence, TableRow
from litsift.models.findings import Origin
from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.evidence import Evidence, prose_evidence, row_evidence
from litsift.models.sentences.origin import Origins
from litsift.models.sentences.similarity import GOOD_MATCH, Keywords, folded_keyword
from litsift.models.sentences.surroundings import Surroundings
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.values.reader import Reading, ValueReader
from litsift.models.sentences.values.tables import row_label
from litsift.models.sentences.weak_labels import weak_labels
from litsift.models.sentences.words import folded_words, ngrams


class DefaultMethod:
    """Prose and table rows, each with its origin and values.

    A sentence is eligible when it states a value in the topic's units and has no excluded phrase,
    and its article is on the topic: the title, the abstract or an eligible sentence matches well.
    A row must also have a keyword word or the unit, in itself or in its table's headings.
    """

    def __init__(self, topic: Topic, units: Sequence[str]) -> None:
        self._keywords = Keywords(topic.keywords, folded_keyword)
        self._excluded = [f" {' '.join(folded_words(phrase))} " for phrase in topic.exclude]
        self._values = ValueReader(topic, units)

    def candidates(self, article: Article, *, eligible_only: bool) -> list[Candidate]:
        surroundings, origins = Surroundings(article, self._keywords), Origins(article)
        found = []
        for index, sentence in enumerate(article.sentences):
            row = sentence.row
            if row is None:
                is_worth_reading = not eligible_only or self._values.may_have_values(sentence)
            else:
                is_worth_reading = self._may_be_on_topic(sentence, row, surroundings)
            reading = self._values.read(sentence) if is_worth_reading else Reading()
            if eligible_only and not reading.wanted:
                continue
            if row is None:
                evidence = prose_evidence(index, sentence, reading, surroundings)
            else:
                label = row_label(row, self._values.units)
                evidence = row_evidence(sentence, row, label, reading, surroundings)
            found.append(self._candidate(index, evidence, origins))
        eligible = [candidate for candidate in found if candidate.is_eligible]
        is_on_topic = any(candidate.match.similarity > GOOD_MATCH for candidate in eligible)
        if eligible and not (is_on_topic or surroundings.summary_matches):
            found, eligible = [replace(candidate, is_eligible=False) for candidate in found], []
        return eligible if eligible_only else found

    def weak_labels(self, candidates: Sequence[Candidate], alpha: float) -> list[bool | None]:
        labels = weak_labels(candidates, alpha)
        return [x if c.is_eligible else None for x, c in zip(labels, candidates, strict=True)]

    def _may_be_on_topic(
        self, sentence: Sentence, row: TableRow, surroundings: Surroundings
    ) -> bool:
        headings = (row.caption, " | ".join(row.headers), row.group)
        return any(map(self._values.names_unit, (*headings, row.footnote, sentence.text))) or bool(
            surroundings.keyword_words(*headings, sentence.text)
        )

    def _candidate(self, index: int, evidence: Evidence, origins: Origins) -> Candidate:
        """A sentence with any number of its own study is own, and leaves the quoted ones out."""
        sources = origins.of(index, evidence.quantities) or [origins.of_sentence(index)]
        origin: Origin = "own" if "own" in sources else "cited"
        kept = [q for q, s in zip(evidence.quantities, sources, strict=False) if s == origin]
        lines = [f" {' '.join(words)} " for words in evidence.phrases]
        is_excluded = any(phrase in line for phrase in self._excluded for line in lines)
        return Candidate(
            sentence=index,
            text=evidence.text,
            terms=tuple(term for words in evidence.phrases for term in ngrams(words)),
            match=evidence.match,
            is_eligible=bool(kept) and not is_excluded,
            cues=evidence.cues,
            origin=origin,
            values=tuple(quantity.as_value() for quantity in kept),
            warnings=tuple(dict.fromkeys(text for q in kept for text in q.warnings)),
        )
