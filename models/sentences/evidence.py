"""Gathers what speaks for and against a sentence or a table row: words, keyword match and cues."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from litsift.articles.records import Sentence, TableRow
from litsift.models.sentences.cues import Cue, cue_pattern
from litsift.models.sentences.similarity import (
    GOOD_MATCH,
    PARTIAL_MATCH,
    Match,
    only_statistical_words,
)
from litsift.models.sentences.surroundings import Surroundings
from litsift.models.sentences.values.grouping import Quantity
from litsift.models.sentences.values.prose import has_fraction, without_citations
from litsift.models.sentences.values.reader import Reading
from litsift.models.sentences.values.tables import header_of
from litsift.models.sentences.words import folded_words

_MATCH_STEPS = (0, PARTIAL_MATCH, GOOD_MATCH)
_PROTOCOL_REACH = 40  # characters after the last value in which such wording still concerns it


class Evidence(NamedTuple):
    text: str  # with the context that a reader would need
    phrases: Sequence[Sequence[str]]  # runs of folded words; no n-gram spans two
    match: Match
    cues: frozenset[str]
    quantities: Sequence[Quantity]  # those that are about the topic, if the whole is


def prose_evidence(
    index: int, sentence: Sentence, reading: Reading, surroundings: Surroundings
) -> Evidence:
    """A sentence that refers back, as in "it was 3.1", also has the keywords of the one before."""
    words = folded_words(_with_placeholders(sentence, reading))
    keyword_words = surroundings.keyword_words(sentence.text)
    facts = _prose_facts(index, sentence, reading, surroundings) if reading.wanted else {}
    if facts.get(Cue.REFERS_BACK):
        keyword_words |= surroundings.keyword_words(surroundings.previous_text(index))
    match = surroundings.keywords.best(keyword_words)
    return Evidence(sentence.text, [words], match, _cues(facts, match, "keyword"), reading.wanted)


def row_evidence(
    sentence: Sentence, row: TableRow, label: str, reading: Reading, surroundings: Surroundings
) -> Evidence:
    """A row is read with its label, its group, the headers over its values and the caption."""
    wanted = reading.wanted
    names_topic = bool(surroundings.keyword_words(label, row.group))
    has_unit = any(quantity.unit for quantity in wanted)
    if not (names_topic or has_unit):
        # Nothing else tells the topic's columns from those of other outcomes.
        wanted = [q for q in wanted if surroundings.match_well(header_of(row, q.column))] or wanted
    headers = dict.fromkeys(header_of(row, n) for n in (0, *(q.column for q in wanted)))
    texts = [label, row.group, *headers, row.caption]
    match = surroundings.keywords.best(surroundings.keyword_words(*texts))
    caption, own = row.caption.lower(), surroundings.keywords.words
    has_decimals = any(has_fraction(sentence.text, quantity) for quantity in wanted)
    has_spread = any(quantity.shape == "spread" for quantity in wanted)
    is_summary = has_spread or cue_pattern("summary").search(" ".join(texts[:-1]).lower())
    facts = {
        Cue.TABLE: True,
        Cue.ROW_UNIT: has_unit,
        Cue.ROW_DECIMAL: has_decimals,
        Cue.ROW_OF_COUNTS: not (has_unit or has_decimals or is_summary),
        Cue.ROW_OF_STATISTICS: not (has_unit or is_summary)
        and cue_pattern("statistics", own).search(caption),
        Cue.OTHER_ROWS: not (has_unit or names_topic)
        and not only_statistical_words(f"{label} {row.group}")
        and surroundings.rows_name_topic(row.table),
        Cue.DESCRIBES_SAMPLE: cue_pattern("describes the sample or equipment", own).search(caption)
        and not surroundings.match_well(label, row.group)
        and not surroundings.match_well(row.caption),
        Cue.TABLE_MENTIONED: surroundings.mentions_match(row.caption),
    }
    text = " | ".join(filter(None, [sentence.text, *texts[1:]]))
    phrases = [folded_words(part) for part in texts]
    return Evidence(text, phrases, match, _cues(facts, match, "table keyword"), wanted)


def _prose_facts(
    index: int, sentence: Sentence, reading: Reading, surroundings: Surroundings
) -> dict[Cue, object]:
    text, wanted, own = sentence.text.lower(), reading.wanted, surroundings.keywords.words
    is_body = sentence.kind == "body"
    shapes = {quantity.shape for quantity in wanted}
    is_prescribed = cue_pattern("protocol", own).search(
        text, 0, wanted[-1].end + _PROTOCOL_REACH
    ) or cue_pattern("condition").search(text, 0, wanted[-1].start)
    return {
        Cue.DECIMAL: any(has_fraction(sentence.text, quantity) for quantity in wanted),
        Cue.SPREAD: "spread" in shapes,
        Cue.UPPER_BOUNDS: shapes == {"bound"} and all(q.low is None for q in wanted),
        Cue.LOWER_BOUNDS: shapes == {"bound"} and all(q.high is None for q in wanted),
        Cue.CONDITION: shapes == {"bound"}
        and any(q.unit == "%" or q.shape == "spread" for q in reading.others),
        Cue.SUMMARY: cue_pattern("summary").search(text) or cue_pattern("own study").search(text),
        Cue.PROTOCOL: "spread" not in shapes and is_prescribed,
        Cue.STATISTICS: "spread" not in shapes and cue_pattern("statistics", own).search(text),
        Cue.REFERS_BACK: cue_pattern("refers back").search(text, 0, wanted[0].start),
        Cue.METHODS: is_body and sentence.part == "methods" and surroundings.has_results,
        Cue.RESULTS: sentence.part in ("abstract", "results"),
        Cue.BACK_MATTER: is_body and sentence.part == "back",
        Cue.CAPTION: sentence.kind == "caption",
        Cue.NEIGHBOURS: surroundings.neighbours_match(index),
    }


def _cues(facts: Mapping[Cue, object], match: Match, name: str) -> frozenset[str]:
    steps = (f"{name} > {step}" for step in _MATCH_STEPS if match.similarity > step)
    return frozenset([*steps, *(cue.value for cue, holds in facts.items() if holds)])


def _with_placeholders(sentence: Sentence, reading: Reading) -> str:
    """The text with each measurement replaced by its shape, so that n-grams show the shapes."""
    text = without_citations(sentence)
    names = [(q, q.shape) for q in reading.wanted] + [(q, "other") for q in reading.others]
    pieces, position = [], 0
    for quantity, name in sorted(names, key=lambda pair: pair[0].start):
        pieces += [text[position : quantity.start], f"<{name}>"]
        position = quantity.end
    return " ".join([*pieces, text[position:]])
