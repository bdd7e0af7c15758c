"""Makes a training set from keywords and general cues, without anybody's labels.

Algorithm 1's negatives have no keyword and mostly no number, so they teach little. Here both
classes state a value in the topic's units, and a negative may well have a keyword.
"""

from collections import Counter
from collections.abc import Sequence

from litsift.models.sentences.candidate import FEWEST_EXAMPLES, Candidate
from litsift.models.sentences.cues import Cue
from litsift.models.sentences.similarity import GOOD_MATCH

_UNITS_TELL = 0.6  # share of the results in the topic's units that have a keyword word
_ALIKE_ROWS = 3  # of a run of rows with the same cues, so that one long table cannot dominate


def weak_labels(candidates: Sequence[Candidate], alpha: float) -> list[bool | None]:
    """True, False, or None where the evidence is mixed and the classifier is to decide."""
    results = [c for c in candidates if c.is_eligible and _reads_as_result(c)]
    # Most millimetres in these articles may be the topic's, where few bare scores are.
    units_tell = sum(c.match.similarity > 0 for c in results) > _UNITS_TELL * len(results)
    labels: list[bool | None] = []
    alike: Counter[frozenset[str]] = Counter()
    for candidate in candidates:
        if not candidate.is_eligible:
            labels.append(None)
        elif Cue.TABLE in candidate.cues:
            alike[candidate.cues] += 1
            is_spare = alike[candidate.cues] > _ALIKE_ROWS
            labels.append(None if is_spare else _row_label(candidate, alpha, units_tell))
        else:
            alike.clear()
            labels.append(_prose_label(candidate, alpha, units_tell))
    # A few articles may hold hardly any hard negatives. Algorithm 1's make up the number.
    easy = [n for n, c in enumerate(candidates) if not (c.is_eligible or c.match.similarity)]
    for position in easy[: max(0, FEWEST_EXAMPLES - labels.count(False))]:
        labels[position] = False
    return labels


def _prose_label(candidate: Candidate, alpha: float, units_tell: bool) -> bool | None:
    similarity = candidate.match.similarity
    has_evidence = similarity > 0 or Cue.NEIGHBOURS in candidate.cues
    if _reads_as_setting(candidate):
        return False
    if not _reads_as_result(candidate):
        return None if has_evidence else False
    if similarity > alpha or (units_tell and has_evidence):
        return True
    return None if has_evidence or units_tell else False


def _reads_as_result(candidate: Candidate) -> bool:
    cues = candidate.cues
    if cues & {Cue.METHODS, Cue.BACK_MATTER}:
        return False
    if cues & {Cue.PROTOCOL, Cue.STATISTICS, Cue.CONDITION}:
        return Cue.SPREAD in cues
    # "Below 3 mm" says what was achieved, where "above 3 mm" mostly says when to act.
    is_named_bound = Cue.UPPER_BOUNDS in cues and candidate.match.similarity > GOOD_MATCH
    return is_named_bound or bool(cues & {Cue.SPREAD, Cue.DECIMAL, Cue.SUMMARY})


def _reads_as_setting(candidate: Candidate) -> bool:
    """The hard negatives: tolerances, equipment, scale descriptions and reliabilities."""
    cues = candidate.cues
    if Cue.SPREAD in cues:
        return Cue.BACK_MATTER in cues
    if Cue.METHODS in cues:
        return Cue.PROTOCOL in cues or not cues >= {Cue.DECIMAL, Cue.SUMMARY}
    is_round_setting = Cue.PROTOCOL in cues and Cue.DECIMAL not in cues
    return is_round_setting or bool(cues & {Cue.BACK_MATTER, Cue.STATISTICS})


def _row_label(candidate: Candidate, alpha: float, units_tell: bool) -> bool | None:
    cues, similarity = candidate.cues, candidate.match.similarity
    if cues & {Cue.OTHER_ROWS, Cue.DESCRIBES_SAMPLE, Cue.ROW_OF_STATISTICS, Cue.ROW_OF_COUNTS}:
        return False
    has_evidence = similarity > 0 or Cue.TABLE_MENTIONED in cues
    if Cue.ROW_UNIT in cues:
        if similarity > alpha or (units_tell and has_evidence and Cue.ROW_DECIMAL in cues):
            return True
        return None if has_evidence or units_tell else False
    if similarity > max(alpha, GOOD_MATCH):
        return True
    return None if similarity > alpha or Cue.TABLE_MENTIONED in cues else False
