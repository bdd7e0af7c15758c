"""Compares a model's hits with labelled sentences."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from litsift.articles.records import Sentence

Verdict = Literal["wanted", "unwanted", "ignored"]

_SAME_WORDS = 0.65  # Dice overlap at which two texts are one sentence, however each was read
_FRAGMENT_WORDS, _FRAGMENT_SHARE = 6, 0.85  # or a hit this long lies this far inside the label
_RESAMPLES = 2000
_Z = 1.96


class Label(NamedTuple):
    """Somebody's verdict on a sentence."""

    text: str
    verdict: Verdict


class Counts(NamedTuple):
    """The outcome for one document."""

    true_positives: int
    false_positives: int
    false_negatives: int


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


class Figures(NamedTuple):
    """None where there is nothing to divide by."""

    precision: Estimate | None
    recall: Estimate | None
    f: Estimate | None


def compare(hits: Sequence[Sentence], labels: Sequence[Label], *, is_complete: bool) -> Counts:
    """Pair hits with labels, most alike first, and count.

    Args:
        is_complete: Every wanted sentence of the running text is listed, so that an unlisted hit
            there is false. An unlisted table row never counts.
    """
    hit_words, label_words = [_words(h.text) for h in hits], [_words(x.text) for x in labels]
    pairs = sorted(
        (-likeness, hit, label)
        for hit, found in enumerate(hit_words)
        for label, wanted in enumerate(label_words)
        if (likeness := _likeness(found, wanted))
    )
    paired: dict[int, int] = {}
    for _, hit, label in pairs:
        if hit not in paired and label not in paired.values():
            paired[hit] = label
    verdicts = Counter(labels[label].verdict for label in paired.values())
    unlisted = sum(n not in paired and hit.kind != "table" for n, hit in enumerate(hits))
    return Counts(
        true_positives=verdicts["wanted"],
        false_positives=verdicts["unwanted"] + (unlisted if is_complete else 0),
        false_negatives=sum(label.verdict == "wanted" for label in labels) - verdicts["wanted"],
    )


def figures(documents: Sequence[Counts]) -> Figures:
    """Precision, recall and F over all documents.

    Errors cluster by document, so an interval comes from resampling documents. That is too narrow
    when they are few or faultless, so it is widened to hold Wilson's interval over sentences.
    """
    table = np.array(documents, dtype=np.float64).reshape(-1, 3)
    picks = np.random.default_rng(0).integers(max(1, len(table)), size=(_RESAMPLES, len(table)))
    resampled = table[picks].sum(axis=1)

    def estimate(errors: list[int]) -> Estimate | None:
        right, wrong = table[:, 0].sum(), table[:, errors].sum()
        if right + wrong == 0:
            return None
        totals = resampled[:, 0] + resampled[:, errors].sum(axis=1)
        low, high = np.percentile(resampled[totals > 0, 0] / totals[totals > 0], [2.5, 97.5])
        floor, ceiling = wilson_interval(int(right), int(right + wrong))
        return Estimate(*map(float, (right / (right + wrong), min(low, floor), max(high, ceiling))))

    # F rises with the share j = TP / (TP + FP + FN), as 2j / (1 + j).
    jaccard = estimate([1, 2])
    f = Estimate(*(2 * j / (1 + j) for j in jaccard)) if jaccard else None
    return Figures(estimate([1]), estimate([2]), f)


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    """The 95% score interval of a share."""
    middle = (right + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def _words(text: str) -> Counter[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return Counter(re.findall(r"[^\W\d_]+|[0-9]+", plain.lower()))


def _likeness(hit: Counter[str], label: Counter[str]) -> float:
    shared = (hit & label).total()
    dice = 2 * shared / max(1, hit.total() + label.total())
    is_fragment = hit.total() >= _FRAGMENT_WORDS and shared >= _FRAGMENT_SHARE * hit.total()
    return dice if is_fragment or dice >= _SAME_WORDS else 0.0
