"""From articles and a topic to a model file."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from litsift.articles.errors import LitsiftError
from litsift.articles.records import Article
from litsift.models.model_file import ModelFile
from litsift.models.sentences import fitting
from litsift.models.sentences.candidate import FEWEST_EXAMPLES, Candidate, Method
from litsift.models.sentences.fitting import UNLABELLED, Labels, Trial
from litsift.models.sentences.model import FEATURES_VERSION, make_method
from litsift.models.sentences.recipe import Recipe
from litsift.models.sentences.scorers import Arrays
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.topic_units import learn_units

# Each lies just above a share that a short keyword can reach: 1/3, 1/2, 2/3 and 3/4.
ALPHAS = (0.4, 0.6, 0.7, 0.8)
# Weak labels are easy to learn, so most trials differ by chance alone. Of those this near the best
# F, the default method takes the lowest α and C: the most positives, and the smoothest fit.
_NEAR_BEST = 0.02

Decisions = Mapping[tuple[int, int], bool]  # (article, sentence): whether a reviewer accepted it


class TooFewExamplesError(LitsiftError):
    """The articles and keywords give too little to learn from."""


@dataclass(frozen=True, kw_only=True)
class Training:
    """A model, with the candidates and labels that it was learnt from."""

    model: ModelFile
    candidates: tuple[Candidate, ...]
    labels: Labels


def train(
    articles: Sequence[Article],
    topic: Topic,
    recipe: Recipe,
    decisions: Decisions | None = None,
    workers: int = 1,
) -> Training:
    """Learn a model. The same arguments give the same model, with any number of workers.

    Raises:
        TooFewExamplesError: With advice on the keywords, the units or the articles.
    """
    decisions = decisions or {}
    units = () if recipe.method == "paper" else topic.units or learn_units(articles, topic)
    method = make_method(recipe.method, topic, units)
    # The paper's negatives are not eligible, and ours are unless there are too few.
    for eligible_only in (False,) if recipe.method == "paper" else (True, False):
        placed = [
            (decisions.get((number, candidate.sentence)), candidate)
            for number, article in enumerate(articles)
            for candidate in method.candidates(article, eligible_only=eligible_only)
        ]
        labellings = _labellings(method, placed, recipe)
        if usable := {a: labels for a, labels in labellings.items() if _is_enough(labels)}:
            break
    else:
        raise _too_few(labellings[min(labellings)], topic, len(articles))
    candidates = [candidate for _, candidate in placed]
    arrays, alpha, trials = _learn(candidates, usable, recipe, workers)
    header: dict[str, Any] = {
        "topic": asdict(topic),
        "topic_digest": topic.digest,
        "units": units,
        "features_version": FEATURES_VERSION,
        "recipe": asdict(recipe) | {"transformer": _without_path(recipe.transformer)},
        "alpha": alpha,
        "trained_on": {
            "articles": len(articles),
            "positives": int((usable[alpha] == 1).sum()),
            "negatives": int((usable[alpha] == 0).sum()),
            "decisions": sum(decided is not None for decided, _ in placed),
        },
        "cross_validation": [trial._asdict() for trial in trials],
    }
    model = ModelFile("sentences", header, arrays)
    return Training(model=model, candidates=tuple(candidates), labels=usable[alpha])


def _without_path(transformer: str) -> str:
    """Model files are passed around, so they name a folder without saying where it lies."""
    return Path(transformer).resolve().name if Path(transformer).is_dir() else transformer


def _labellings(
    method: Method, placed: Sequence[tuple[bool | None, Candidate]], recipe: Recipe
) -> dict[float, Labels]:
    """The training set of each α. A reviewer's decision overrides the weak label."""
    labellings: dict[float, Labels] = {}
    for alpha in ALPHAS if recipe.alpha is None else (recipe.alpha,):
        guesses = method.weak_labels([candidate for _, candidate in placed], alpha)
        verdicts = (
            g if known is None else known for g, (known, _) in zip(guesses, placed, strict=True)
        )
        labels = np.array([UNLABELLED if v is None else v for v in verdicts], dtype=np.int8)
        if not any(np.array_equal(labels, earlier) for earlier in labellings.values()):
            labellings[alpha] = labels
    return {alpha: _subsample(labels, recipe.max_examples) for alpha, labels in labellings.items()}


def _subsample(labels: Labels, size: int | None) -> Labels:
    """At most `size` labels, as many of each class as there can be."""
    if size is None:
        return labels
    rarer, commoner = sorted((np.flatnonzero(labels == c).tolist() for c in (0, 1)), key=len)
    chooser = random.Random(0)
    kept = chooser.sample(rarer, min(len(rarer), size // 2))
    kept += chooser.sample(commoner, min(len(commoner), size - len(kept)))
    sample = np.full_like(labels, UNLABELLED)
    sample[kept] = labels[kept]
    return sample


def _is_enough(labels: Labels) -> bool:
    return bool(min((labels == 1).sum(), (labels == 0).sum()) >= FEWEST_EXAMPLES)


def _too_few(labels: Labels, topic: Topic, articles: int) -> TooFewExamplesError:
    positives, negatives = int((labels == 1).sum()), int((labels == 0).sum())
    if positives < FEWEST_EXAMPLES:
        return TooFewExamplesError(
            f"Only {positives} sentences in {articles} articles match a keyword of {topic.name!r}"
            f" and state a value, and training needs {FEWEST_EXAMPLES}. Add articles, add shorter"
            " keywords in the words that their results use, or check the `units:` setting."
        )
    return TooFewExamplesError(
        f"Only {negatives} sentences in {articles} articles are clearly not about {topic.name!r},"
        f" and training needs {FEWEST_EXAMPLES}. Add articles, or remove very common keywords."
    )


def _learn(
    candidates: Sequence[Candidate], labellings: dict[float, Labels], recipe: Recipe, workers: int
) -> tuple[Arrays, float, list[Trial]]:
    counts = fitting.term_counts(candidates, fewest=1 if recipe.method == "paper" else 2)
    # As in the paper, the SVM's cross-validation settles α for every classifier.
    svm = Recipe(method=recipe.method, weighting=recipe.weighting)
    needs_svm = len(labellings) > 1 or recipe.classifier == "svm"
    trials = fitting.search(counts, labellings, svm, workers) if needs_svm else []
    if trials and recipe.method == "default":
        near_best = [trial for trial in trials if trial.f >= trials[0].f - _NEAR_BEST]
        chosen = min(near_best, key=lambda trial: (trial.alpha, trial.value))
        trials.sort(key=lambda trial: trial != chosen)
    alpha = trials[0].alpha if trials else min(labellings)
    labels = labellings[alpha]
    if recipe.classifier == "keywords":
        return {}, alpha, trials
    if recipe.classifier == "transformer":
        from litsift.models.sentences.transformer import fine_tune

        labelled = np.flatnonzero(labels != UNLABELLED).tolist()
        texts = [candidates[row].text for row in labelled]
        return fine_tune(recipe.transformer, texts, labels[labelled].tolist()), alpha, trials
    if recipe.classifier != "svm":
        trials = fitting.search(counts, {alpha: labels}, recipe, workers)
    return fitting.fit(counts, labels, recipe, trials[0].value), alpha, trials
