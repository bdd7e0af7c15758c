"""Measure every accuracy figure of comment-on lists, with the scorer that lies beside the corpus.

    python benchmarks/comment_accuracy.py CORPUS

Prints one JSON object. No article is scored by a model that was trained on it, except under
`as_published`, which asks only whether the publisher's own link comes through.
"""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean, median
from typing import Any

from synthetic_html import STYLES, render

from litsift.articles import Article, DocumentError, read_articles
from litsift.models.comments.evaluation import out_of_fold, sentence_table, splits
from litsift.models.comments.labels import from_label_file
from litsift.models.comments.model import DEFAULT_METHOD, CommentModel, load_comment_model
from litsift.models.comments.training import Case, prepare, train
from litsift.models.findings import CommentList
from litsift.models.sifter import SHIPPED_COMMENTS, shipped
from litsift.store.tabulate import comment_row

Json = dict[str, Any]
Files = Mapping[str, Sequence[Article]]


class Scorer:
    """Runs `score comments` on the labels of some of the files."""

    def __init__(self, corpus: Path) -> None:
        self.program = corpus.parent / "score"
        self.text = (corpus / "comments/gold.jsonl").read_text(encoding="utf-8")
        self.labels = {label["file"]: label for label in map(json.loads, self.text.splitlines())}

    def __call__(self, rows: Iterable[Mapping[str, Any]], names: Iterable[str]) -> Json:
        with tempfile.TemporaryDirectory() as folder:
            gold = Path(folder, "gold.jsonl")
            gold.write_text("".join(json.dumps(self.labels[name]) + "\n" for name in sorted(names)))
            command = [sys.executable, str(self.program), "comments", str(gold)]
            lines = "".join(json.dumps(row) + "\n" for row in rows)
            return dict(json.loads(subprocess.check_output(command, input=lines, text=True)))


def measure(corpus: Path) -> Json:
    score = Scorer(corpus)
    examples, _ = from_label_file(score.text, "gold.jsonl", _read(corpus / "comments/articles"))
    cases = [prepare(example, DEFAULT_METHOD) for example in examples]
    paper_cases = [prepare(example, "polynomial") for example in examples]
    rows = _predicted(cases, out_of_fold(cases, DEFAULT_METHOD))
    paper_rows = _predicted(paper_cases, out_of_fold(paper_cases, "polynomial"))
    aside = set_aside(score.labels)
    model = load_comment_model(shipped(SHIPPED_COMMENTS), SHIPPED_COMMENTS)
    return {
        "out_of_fold": score(rows, score.labels),
        "out_of_fold_tuned_part": score(rows, score.labels.keys() - aside),
        "out_of_fold_set_aside": score(rows, aside),
        "paper_method_out_of_fold": score(paper_rows, score.labels),
        "table_1": sentence_table(paper_cases),
        "without_elife": _left_out(cases, "elife", score),
        "without_plos": _left_out(cases, "plos", score),
        "synthetic_html": _synthetic(cases, score),
        "as_published": _as_published(_read(corpus / "comments/as-published"), model),
        "research": _research(_read(corpus / "research"), model),
    }


def set_aside(labels: Mapping[str, Json]) -> set[str]:
    """The fifth of the families whose text and errors went unread while rules were written."""
    family_of: dict[str, set[str]] = {}
    for name, label in labels.items():
        keys = [label["doi"], *(target["doi"] for target in label["targets"])]
        keys += [
            f"{t['volume']}:{t['page']}" for t in label["targets"] if t["volume"] and t["page"]
        ]
        own = {name, *(key.lower() for key in keys if key)}
        family = own.union(*(family_of.get(key, ()) for key in own))
        family_of |= dict.fromkeys(family, family)
    first = {name: min(family_of[name] & labels.keys()).encode() for name in labels}
    return {name for name in labels if int(hashlib.sha256(first[name]).hexdigest(), 16) % 5 == 0}


def _left_out(cases: Sequence[Case], publisher: str, score: Scorer) -> Json:
    """What a new journal will see: the publisher's articles, by a model that saw none of them."""
    names = {name for name, label in score.labels.items() if publisher in label["journal"].lower()}
    model = train([case for case in cases if _name(case) not in names], DEFAULT_METHOD)
    tested = [case for case in cases if _name(case) in names]
    return score(_predicted(tested, [model.classify(case.features) for case in tested]), names)


def _synthetic(cases: Sequence[Case], score: Scorer) -> Json:
    """The JATS letters, with and without targets, as web pages; each by the model of its fold."""
    rows: dict[str, list[Mapping[str, Any]]] = {style: [] for style in STYLES}
    names = set()
    for training, tested in splits(cases):
        model = train(training, DEFAULT_METHOD)
        for case in (cases[n] for n in tested if cases[n].example.group == "letters"):
            names.add(_name(case))
            for style in STYLES:
                with suppress(DocumentError):  # a page that is refused has missed its links
                    articles = read_articles(render(case.example.article, style))
                    rows[style] += _rows(_name(case), articles, _lists(model, articles))
    return {style: score(rows[style], names) for style in STYLES}


def _as_published(files: Files, model: CommentModel) -> Json:
    firsts = [_lists(model, articles)[0].targets for articles in files.values()]
    linked = [[t for t in targets if "publisher" in t.found_in] for targets in firsts]
    return {
        "files": len(files),
        "with_publishers_link": sum(map(bool, linked)),
        "with_it_sure": sum(any(t.confidence == "sure" for t in targets) for targets in linked),
        "with_disagreement": sum(any(t.disagreement for t in targets) for targets in linked),
    }


def _research(files: Files, model: CommentModel) -> Json:
    """Ordinary research articles: none should get a link, and each should cost little."""
    linked, costs = 0, []
    for articles in files.values():
        start = time.process_time()
        linked += any(found.targets for found in _lists(model, articles))
        costs.append(1000 * (time.process_time() - start))
    cpu_ms = {"median": round(median(costs), 2), "mean": round(mean(costs), 2)}
    return {"files": len(files), "linked": linked, "cpu_ms": cpu_ms}


def _read(folder: Path) -> Files:
    files = {}
    for path in sorted(folder.rglob("*.*")):
        with suppress(DocumentError):  # the scorer counts its links as missed
            files[path.as_posix()] = read_articles(path.read_bytes())
    return files


def _name(case: Case) -> str:
    return Path(case.example.source).name


def _lists(model: CommentModel, articles: Sequence[Article]) -> list[CommentList]:
    return model.classify(model.featurise(articles))


def _rows(
    source: str, articles: Sequence[Article], lists: Sequence[CommentList]
) -> list[Mapping[str, Any]]:
    return [comment_row(source, n, articles[n], found) for n, found in enumerate(lists)]


def _predicted(
    cases: Sequence[Case], predictions: Sequence[Sequence[CommentList]]
) -> list[Mapping[str, Any]]:
    pairs = zip(cases, predictions, strict=True)
    return [row for c, lists in pairs for row in _rows(_name(c), c.example.articles, lists)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="the folder that holds comments/ and research/")
    print(json.dumps(measure(parser.parse_args().corpus.resolve()), indent=1))
