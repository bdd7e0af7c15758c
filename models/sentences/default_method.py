"""Our method: measured values decide what can be a hit, and context joins the words as terms."""

import re
from collections.abc import Sequence
from dataclasses import replace

from litsift.articles.records import Article, Sentence, TableRow
from litsift.models.findings import Value
from litsift.models.sentences.candidate import Candidate
from litsift.models.sentences.cues import cue_pattern
from litsift.models.sentences.origin import Origins
from litsift.models.sentences.similarity import Keywords, Match, folded_keyword
from litsift.models.sentences.topic import NO_UNIT, Topic
from litsift.models.sentences.values.grouping import Quantity
from litsift.models.sentences.values.prose import prose_quantities, without_citations
from litsift.models.sentences.values.roles import Limits
from litsift.models.sentences.values.tables import row_label, row_quantities
from litsift.models.sentences.values.units import Units
from litsift.models.sentences.words import folded_words, ngrams


class DefaultMethod:
    def __init__(self, topic: Topic, units: tuple[str, ...]) -> None:
        self._keywords = Keywords(topic.keywords, folded_keyword)
        self._units = Units(tuple(u for u in topic.units if u != NO_UNIT))
        self._wanted = frozenset(None if u == NO_UNIT else u for u in units)
        self._limits = Limits(topic.keywords)

    def candidates(self, article, *, eligible_only):
        origins = Origins(article)
        found = []
        for index, sentence in enumerate(article.sentences):
            text = without_citations(sentence)
            row = sentence.row
            every = (
                row_quantities(text, row, self._units)
                if row
                else prose_quantities(text, self._units, self._limits)
            )
            wanted = [
                q
                for q in every
                if q.unit in self._wanted or (row and q.unit is None and q.shape != "integer")
            ]
            if eligible_only and not wanted:
                continue
            cues = {f"part:{sentence.part}", f"kind:{sentence.kind}"} | {
                f"shape:{q.shape}" for q in wanted
            }
            if row:
                text2 = " ".join(
                    [
                        row_label(row, self._units),
                        row.group,
                        *dict.fromkeys(row.headers),
                        row.caption,
                    ]
                )
            else:
                text2 = text
                for q in reversed(every):
                    text2 = (
                        text2[: q.start]
                        + (f" <{q.shape}> " if q in wanted else " <other> ")
                        + text2[q.end :]
                    )
            words = folded_words(text2)
            match = self._keywords.best(words)
            for name in ("protocol", "summary"):
                if cue_pattern(name, self._keywords.words).search(text.lower()):
                    cues.add(name)
            near = [
                s
                for s in article.sentences[max(0, index - 2) : index + 2]
                if s is not sentence and s.paragraph == sentence.paragraph
            ]
            ctx = self._keywords.best(
                folded_words(" ".join([sentence.section or "", *(s.text for s in near)]))
            )
            if ctx.similarity > 0.6:
                cues.add("context")
            cues |= {f"match:{t}" for t in (0, 0.4, 0.6, 0.9) if match.similarity > t}
            os_ = origins.of(index, wanted)
            origin = "own" if "own" in os_ else "cited" if os_ else origins.of_sentence(index)
            kept = [q for q, o in zip(wanted, os_) if o == origin]
            found.append(
                Candidate(
                    sentence=index,
                    text=sentence.text,
                    terms=(*ngrams(words), *(f"[{c}]" for c in sorted(cues))),
                    match=match,
                    is_eligible=bool(wanted),
                    cues=frozenset(cues),
                    origin=origin,
                    values=tuple(
                        Value(
                            value=q.value,
                            sd=q.sd,
                            low=q.low,
                            high=q.high,
                            unit=q.unit,
                            start=q.start,
                            end=q.end,
                        )
                        for q in kept
                    ),
                )
            )
        return found

    def weak_label(self, c, alpha):
        if not c.is_eligible:
            return None
        if "shape:spread" not in c.cues and (
            "protocol" in c.cues or ("part:methods" in c.cues and "kind:body" in c.cues)
        ):
            return False
        if c.match.similarity > alpha:
            return True
        if c.match.similarity == 0 and "context" not in c.cues:
            return False
        return None
