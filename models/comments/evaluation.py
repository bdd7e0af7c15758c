"""Cross-validation: the paper's Table 1 by citation sentence, and whole links by article."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from litsift.articles.errors import UsageError
from litsift.articles.records import Reference
from litsift.models.comments.identity import as_reference
from litsift.models.comments.labels import Example, is_labelled
from litsift.models.comments.paper_methods import PAPER_METHODS, fit_paper_method
from litsift.models.comments.training import Case, sentence_examples, train
from litsift.models.findings import CommentList, Target

FOLDS = 5


@dataclass
class Counts:
    right: int = 0
    found: int = 0
    wanted: int = 0

    def add(self, right: int, found: int, wanted: int) -> None:
        self.right += right
        self.found += found
        self.wanted += wanted

    def rates(self) -> dict[str, float]:
        return {
            "precision": round(self.right / (self.found or 1), 3),
            "recall": round(self.right / (self.wanted or 1), 3),
            "f": round(2 * self.right / (self.found + self.wanted or 1), 3),
            "n": self.wanted,
        }


def families(examples: Sequence[Example]) -> list[list[int]]:
    """Indexes of examples that belong together: copies, comments on one target, their replies."""
    parent = list(range(len(examples)))

    def root(number: int) -> int:
        while parent[number] != number:
            parent[number] = number = parent[parent[number]]
        return number

    first_with: dict[str, int] = {}
    for number, example in enumerate(examples):
        works = (*example.targets, *filter(example.is_target, example.article.references))
        itself = as_reference(example.article.metadata)
        for key in (example.source, *(key for work in (itself, *works) for key in _keys(work))):
            parent[root(number)] = root(first_with.setdefault(key, number))
    found = defaultdict(list)
    for number in range(len(examples)):
        found[root(number)].append(number)
    return list(found.values())


def _keys(work: Reference) -> Iterator[str]:
    if work.doi:
        yield work.doi.lower()
    if work.pmid:
        yield f"pmid {work.pmid}"
    if work.volume and work.first_page:
        yield f"{work.volume}:{work.first_page}".lower()
    if work.title and len(title := "".join(filter(str.isalnum, work.title.lower()))) > 30:
        yield title


def assign_folds(examples: Sequence[Example]) -> list[int]:
    """Each example's fold. Families are dealt in turn, so that every fold gets every kind."""

    def kind(family: list[int]) -> tuple[bool, str, str]:
        first = examples[family[0]]
        return bool(first.targets), first.group, first.source.rpartition("/")[2]

    folds = [0] * len(examples)
    for turn, family in enumerate(sorted(families(examples), key=kind)):
        for number in family:
            folds[number] = turn % FOLDS
    return folds


def splits(cases: Sequence[Case]) -> Iterator[tuple[list[Case], list[int]]]:
    """For each fold, the cases to train on and the indexes of those to test."""
    folds = assign_folds([case.example for case in cases])
    for fold in sorted(set(folds)):
        training = [case for case, own in zip(cases, folds, strict=True) if own != fold]
        yield training, [number for number, own in enumerate(folds) if own == fold]


def out_of_fold(cases: Sequence[Case], method: str) -> list[list[CommentList]]:
    """The lists for each case's file, by a model that was trained without the case's family."""
    found: dict[int, list[CommentList]] = {}
    for training, tested in splits(cases):
        model = train(training, method)
        found |= {number: model.classify(cases[number].features) for number in tested}
    return [found[number] for number in range(len(cases))]


def cross_validated(cases: Sequence[Case], method: str) -> dict[str, dict[str, float]] | None:
    """The figures that a model file records; None when a fold would have too little to train on."""
    try:
        return link_figures([case.example for case in cases], out_of_fold(cases, method))
    except UsageError:
        return None


def sentence_table(cases: Sequence[Case]) -> dict[str, dict[str, float]]:
    """Table 1. As in the paper, the sentences come only from articles known to be comments."""
    comments = [case for case in cases if any(case.is_target)]
    counts = {method: Counts() for method in PAPER_METHODS}
    for training, tested in splits(comments):
        known = sentence_examples(training)
        features, labels = sentence_examples([comments[number] for number in tested])
        for method, count in counts.items():
            chosen = fit_paper_method(method, *known).margins(features) > 0
            count.add(int((chosen & labels).sum()), int(chosen.sum()), int(labels.sum()))
    return {method: count.rates() for method, count in counts.items()}


def link_figures(
    examples: Sequence[Example], predictions: Sequence[Sequence[CommentList]]
) -> dict[str, dict[str, float]]:
    """Rates for all links, for the `sure` ones and for each group; and how many were invented."""
    counts = defaultdict(Counts, all=Counts(), sure=Counts())
    negatives = invented = 0
    for example, lists in zip(examples, predictions, strict=True):
        found = lists[example.number].targets
        sure = [target for target in found if target.confidence == "sure"]
        for name, targets in {example.group or "all": found, "all": found, "sure": sure}.items():
            counts[name].add(_right(targets, example), len(targets), len(example.targets))
        negatives += not example.targets
        invented += bool(found) and not example.targets
    figures = {name: count.rates() for name, count in counts.items()}
    return figures | {"no_target": {"linked": invented, "n": negatives}}


def _right(found: Sequence[Target], example: Example) -> int:
    matched = sum(
        any(is_labelled(t.reference, wanted) for t in found) for wanted in example.targets
    )
    return min(matched, sum(example.is_target(target.reference) for target in found))
