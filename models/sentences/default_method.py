"""Our method: measured values decide what can be a hit, and context joins the words as evidence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from litsift.articles.records import Article, Sentence, TableRow
from litsift.models.findings import Origin
from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.evidence import Evidence, prose_evidence, row_evidence
from litsift.models.sentences.origin import Origins
from litsift.models.sentences.similarity import (
    GOOD_MATCH,
    PARTIAL_MATCH,
    Keywords,
    Match,
    folded_keyword,
)
from litsift.models.sentences.surroundings import Surroundings
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.values.reader import Reading, ValueReader
from litsift.models.sentences.values.tables import row_label
from litsift.models.sentences.weak_labels import weak_labels
from litsift.models.sentences.words import folded_words, ngrams


class DefaultMethod:
    """Prose and table rows, each with its origin and values.

    A sentence is eligible when its article is on the topic, it states a value in the topic's
    units, and it has no excluded phrase. A row must also have a keyword word or the unit, in
    itself or in its table's headings.
    """

    def __init__(self, topic: Topic, units: Sequence[str]) -> None:
        self._keywords = Keywords(topic.keywords, folded_keyword)
        self._excluded = [f" {' '.join(folded_words(phrase))} " for phrase in topic.exclude]
        self._values = ValueReader(topic, units)

    def candidates(self, article: Article, *, eligible_only: bool) -> list[Candidate]:
        sentences = article.sentences
        may_have_values = [s.row is None and self._values.may_have_values(s) for s in sentences]
        is_on_topic = self._is_on_topic(article, may_have_values)
        if eligible_only and not is_on_topic:
            return []
        surroundings, origins = Surroundings(article, self._keywords), Origins(article)
        found = []
        for index, sentence in enumerate(sentences):
            if sentence.row is not None:
                is_worth_reading = self._row_may_be_wanted(sentence, sentence.row, surroundings)
            else:
                is_worth_reading = may_have_values[index] or not eligible_only
            reading = self._values.read(sentence) if is_worth_reading else Reading()
            if reading.wanted or not eligible_only:
                evidence = self._evidence(index, sentence, reading, surroundings)
                candidate = self._candidate(index, sentence, evidence, origins)
                found.append(candidate if is_on_topic else replace(candidate, is_eligible=False))
        return [candidate for candidate in found if candidate.is_eligible or not eligible_only]

    def weak_labels(self, candidates: Sequence[Candidate], alpha: float) -> list[bool | None]:
        return weak_labels(candidates, alpha)

    def _is_on_topic(self, article: Article, may_have_values: Sequence[bool]) -> bool:
        """Whether it uses the topic's units, and a keyword matches where that counts.

        The classifier saw only articles on the topic, so it could not tell the others by itself.
        """
        with_values = [s.text for s in compress(article.sentences, may_have_values)]
        rows = [(s.text, s.row) for s in article.sentences if s.row is not None]
        tables = dict.fromkeys(
            text for cells, row in rows for text in (row.caption, " | ".join(row.headers), cells)
        )
        if not (
            with_values or self._values.wants_bare or self._values.names_unit("\n".join(tables))
        ):
            return False
        abstract = [s.text for s in article.sentences if s.kind == "abstract"]
        elsewhere = [article.metadata.title or "", *abstract, *tables]
        return self._any_beats(PARTIAL_MATCH, with_values) or self._any_beats(GOOD_MATCH, elsewhere)

    def _any_beats(self, similarity: float, texts: Sequence[str]) -> bool:
        return any(self._keywords.best(folded_words(t)).similarity > similarity for t in texts)

    def _row_may_be_wanted(
        self, sentence: Sentence, row: TableRow, surroundings: Surroundings
    ) -> bool:
        headings = (row.caption, " | ".join(row.headers), row.group)
        return any(map(self._values.names_unit, (*headings, row.footnote, sentence.text))) or bool(
            surroundings.keyword_words(*headings, sentence.text)
        )

    def _evidence(
        self, index: int, sentence: Sentence, reading: Reading, surroundings: Surroundings
    ) -> Evidence:
        if sentence.row is None:
            evidence = prose_evidence(index, sentence, reading, surroundings)
        else:
            label = row_label(sentence.row, self._values.units)
            evidence = row_evidence(sentence, sentence.row, label, reading, surroundings)
        if reading.wanted and evidence.match.keyword is None:
            return evidence._replace(match=Match(0.0, surroundings.nearest_keyword(index)))
        return evidence

    def _candidate(
        self, index: int, sentence: Sentence, evidence: Evidence, origins: Origins
    ) -> Candidate:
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
            values=tuple(quantity.as_value(sentence.text) for quantity in kept),
            warnings=tuple(dict.fromkeys(text for q in kept for text in q.warnings)),
        )
