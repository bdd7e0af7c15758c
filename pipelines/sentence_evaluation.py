"""Scores sentence models on labelled files, and lays the results out as the paper's tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from litsift.articles.errors import UsageError
from litsift.articles.records import Article, Sentence
from litsift.models.model_file import pack
from litsift.models.sentences.evaluation import Counts, Estimate, Label, compare, figures
from litsift.models.sentences.model import SentenceModel, load_sentence_model
from litsift.models.sentences.recipe import Recipe
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.training import TooFewExamplesError, train
from litsift.pipelines.collection import ReadFile
from litsift.pipelines.terminal import say

PAPER = "Log-entropy + SVM"
OURS = "litsift's default"
_TABLE_3 = ("Logistic regression", "Random forest", PAPER)
_TABLE_4 = ("Keyword match alone", "Fine-tuned transformer", "TF-IDF + SVM", PAPER, OURS)


class LabelledFile(NamedTuple):
    name: str
    file: ReadFile
    labels: Sequence[Label]


Results = Mapping[str, Mapping[str, Counts]]  # by method, then by document


def labelled_files(
    files: Sequence[ReadFile], labels: Mapping[str, Sequence[Label]]
) -> list[LabelledFile]:
    """Pair labels with the input whose path ends in their name, or else in its last part."""
    paired = []
    for name, listed in sorted(labels.items()):
        found = [file for file in files if f"/{file.source}".endswith(f"/{name}")]
        found = found or [f for f in files if f.source.endswith("/" + name.rpartition("/")[2])]
        if len(found) > 1:
            raise UsageError(
                f"The labels of {name} fit both {found[0].source} and {found[1].source}."
                " Put the folder before the name in the labels."
            )
        if not found:
            say(f"Not scored: {name} has labels but is not among the inputs.")
            continue
        if not found[0].articles:
            say(f"{name} is {found[0].status}, so its sentences count as missed: {found[0].reason}")
        paired.append(LabelledFile(name, found[0], listed))
    if not paired:
        raise UsageError("None of the labelled files is among the inputs. Check the file names.")
    if unlabelled := len(files) - len(paired):
        say(f"Not scored: {unlabelled} inputs have no labels.")
    return paired


def score_model(
    model: SentenceModel,
    documents: Sequence[LabelledFile],
    *,
    is_complete: bool,
    threshold: float | None,
) -> dict[str, Counts]:
    """The counts of each document. A hit that the model calls cited is not an answer."""

    def own_hits(articles: Sequence[Article]) -> list[Sentence]:
        verdicts = model.classify(model.featurise(articles), threshold=threshold)
        return [
            article.sentences[hit.sentence]
            for article, hits in zip(articles, verdicts, strict=True)
            for hit in hits
            if hit.origin == "own"
        ]

    return {
        name: compare(own_hits(file.articles), labels, is_complete=is_complete)
        for name, file, labels in documents
    }


def compared_models(
    articles: Sequence[Article], topic: Topic, transformer: Recipe | None, workers: int
) -> Iterator[tuple[str, SentenceModel]]:
    """Train our default and each method of the paper's Tables 3 and 4."""
    paper = Recipe(method="paper")
    recipes = {
        OURS: Recipe(),
        PAPER: paper,
        "Logistic regression": replace(paper, classifier="logistic"),
        "Random forest": replace(paper, classifier="forest"),
        "Keyword match alone": replace(paper, classifier="keywords"),
        "TF-IDF + SVM": replace(paper, weighting="tfidf"),
    } | ({"Fine-tuned transformer": transformer} if transformer else {})
    alpha = None  # the paper's SVM settles it for those that follow
    for name, recipe in recipes.items():
        say(f"Training: {name}")
        try:
            model = train(articles, topic, replace(recipe, alpha=alpha), workers=workers).model
        except TooFewExamplesError as error:
            if name == OURS:
                raise
            say(f"Left out: {error}")
            continue
        if name == PAPER:
            alpha = model.header["alpha"]
            say(f"Cross-validation chose α = {alpha}.")
        yield name, load_sentence_model(pack(model), name)


def results_json(results: Results) -> Iterator[dict[str, Any]]:
    """One object for each method."""
    for method, documents in results.items():
        totals = figures(list(documents.values()))._asdict()
        yield {
            "method": method,
            **{name: estimate and estimate._asdict() for name, estimate in totals.items()},
            "documents": {name: counts._asdict() for name, counts in documents.items()},
        }


def results_text(results: Results) -> Iterator[str]:
    """The paper's Tables 2 to 4 if its methods were compared, and each other model's counts."""
    if PAPER in results:
        yield from _by_document("Table 2. The paper's method on each document", results[PAPER])
        yield from _by_method("Table 3. The paper's method by classifier", results, _TABLE_3)
        yield from _by_method("Table 4. Ways to extract sentences", results, _TABLE_4)
    others = [name for name in results if name == OURS or name not in _TABLE_3 + _TABLE_4]
    for name in others:
        yield from _by_document(f"{name} on each document", results[name])
    yield from _by_method("All documents", results, others)
    yield "In brackets: 95% intervals."


def _by_document(title: str, documents: Mapping[str, Counts]) -> Iterator[str]:
    rows = [["Document", "True pos.", "False pos.", "False neg.", "Precision", "Recall"]]
    for name, counts in documents.items():
        shares = (f"{x.value:.2f}" if x else "-" for x in figures([counts])[:2])
        rows.append([name, *map(str, counts), *shares])
    return _table(title, rows)


def _by_method(title: str, results: Results, names: Sequence[str]) -> Iterator[str]:
    rows = [["Method", "Precision", "Recall", "F"]]
    for name in names:
        if name in results:
            rows.append([name, *map(_with_interval, figures(list(results[name].values())))])
        else:
            rows.append([name, "not run", "", ""])
    return _table(title, rows)


def _with_interval(estimate: Estimate | None) -> str:
    return "{:.2f} ({:.2f}-{:.2f})".format(*estimate) if estimate else "-"


def _table(title: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield title
    for name, *cells in rows:
        numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join(["", name.ljust(widths[0]), *numbers]).rstrip()
    yield ""
