"""Whether a number was measured in this study or is quoted from another."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from litsift.articles.records import Article, Sentence
from litsift.models.findings import Origin
from litsift.models.sentences.cues import cue_pattern
from litsift.models.sentences.values.grouping import Quantity, lowered

_POINTS_AT_OWN_DATA = re.compile(r"\b(?:tables?|fig(?:ure)?s?)\.? ?[0-9ivx]+\b")
_AUTHOR_AND_YEAR = re.compile(r"\bet al\b|[a-z],? \(?(?:19|20)[0-9]{2}\)?")
_OWN_EARLIER_WORK = re.compile(r"(?:\w+ ){0,2}(?:previous|earlier|prior|pilot|recent)")
_COMPARES = re.compile(
    r"\b(?:similar|compar\w+|consistent|agree\w*|line with|accord\w*|than|confirm\w*|contrast)\b"
)
_DECIMAL = re.compile(r"[0-9]+[.·][0-9]+")
_LEADS_TO_OWN = re.compile(r"[^0-9]{0,25}")  # "against 2 mm in our study"
_REACH = 400  # characters within which wording still concerns a number
_SENTENCES_CARRIED = 3  # how far an attribution reaches in its paragraph

Marker = tuple[int, Origin]  # where a sentence speaks of this study, or of another


class Origins:
    """Decides the origins within one article, from citations, section and wording."""

    def __init__(self, article: Article) -> None:
        self._sentences = article.sentences

    def of(self, index: int, quantities: Sequence[Quantity]) -> list[Origin]:
        """The origin of each quantity of a sentence."""
        sentence = self._sentences[index]
        if sentence.kind == "table":
            return [_of_row(sentence)] * len(quantities)
        markers, text = _markers(sentence), lowered(sentence.text)
        return [self._of_quantity(index, text, quantity, markers) for quantity in quantities]

    def of_sentence(self, index: int) -> Origin:
        """The origin of a sentence that has no quantities."""
        end = len(self._sentences[index].text)
        return self.of(index, [Quantity(unit=None, start=end, end=end, shape="integer")])[0]

    def _of_quantity(
        self, index: int, text: str, quantity: Quantity, markers: Sequence[Marker]
    ) -> Origin:
        """The last marker before it decides; else the section; else what follows or went before."""
        sentence = self._sentences[index]
        split = bisect_left(markers, (quantity.start,))
        before = markers[split - 1][1] if split else None
        after = markers[split] if split < len(markers) else None
        is_results = sentence.kind != "body" or sentence.part in ("abstract", "results")
        if after and after[1] == "own" and _LEADS_TO_OWN.fullmatch(text, quantity.end, after[0]):
            return "own"
        # In the results, a citation mostly credits a method. Only a named study is quoted there.
        if before and (
            not is_results or "et al" in text[max(0, quantity.start - _REACH) : quantity.start]
        ):
            return before
        if is_results or self._is_restated(text[quantity.start : quantity.end], markers):
            return "own"
        if sentence.part == "introduction" and self._has_later_parts:
            return "cited"
        if after:
            lead = text[quantity.end : min(after[0], quantity.end + _REACH)]
            return "own" if _COMPARES.search(lead) else after[1]
        return self._carried(index)

    def _is_restated(self, printed: str, markers: Sequence[Marker]) -> bool:
        """Whether the abstract or results give the same digits, too many of them for chance."""
        decimals = _DECIMAL.findall(printed)
        is_distinctive = sum(map(len, decimals)) >= (7 if markers else 4)
        return is_distinctive and f" {' '.join(decimals)} " in self._decimals_of_own_results

    @cached_property
    def _has_later_parts(self) -> bool:
        """Where no later heading was recognised, the whole text seems to be the introduction."""
        return any(s.part in ("methods", "results") for s in self._sentences)

    @cached_property
    def _decimals_of_own_results(self) -> str:
        """One line a sentence, without table rows, which hold nearly every short number."""
        return "\n".join(
            f" {' '.join(_DECIMAL.findall(sentence.text))} "
            for sentence in self._sentences
            if sentence.part in ("abstract", "results") and not (sentence.citations or sentence.row)
        )

    def _carried(self, index: int) -> Origin:
        """An unmarked sentence goes on about the study that its paragraph named last."""
        paragraph = self._sentences[index].paragraph
        for earlier in reversed(self._sentences[max(0, index - _SENTENCES_CARRIED) : index]):
            if earlier.paragraph != paragraph:
                break
            if markers := _worded_markers(earlier):
                return max(markers)[1]
        return "own"


def _markers(sentence: Sentence) -> list[Marker]:
    """Where the sentence speaks of this study, and where of others, in order."""
    marks: list[Marker] = [(mark.start, "cited") for mark in sentence.citations]
    return sorted(marks + _worded_markers(sentence))


def _worded_markers(sentence: Sentence) -> list[Marker]:
    text = lowered(sentence.text)
    others = cue_pattern("other study").finditer(text)
    markers: list[Marker] = [(cue.start(), "cited") for cue in others]
    markers += [(cue.start(), "own") for cue in _POINTS_AT_OWN_DATA.finditer(text)]
    for cue in cue_pattern("own study").finditer(text):
        is_earlier = _OWN_EARLIER_WORK.match(text, cue.end() + 1)
        markers.append((cue.start(), "cited" if is_earlier else "own"))
    return markers


def _of_row(sentence: Sentence) -> Origin:
    text = lowered(f"{sentence.row.group if sentence.row else ''} {sentence.text}")
    if cue_pattern("own study").search(text):
        return "own"
    return "cited" if sentence.citations or _AUTHOR_AND_YEAR.search(text) else "own"
