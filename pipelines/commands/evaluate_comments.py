"""Cross-validate comment-on methods: Kim et al.'s Table 1 by sentence, then whole links.

    litsift evaluate comments articles --labels labels.jsonl --predictions predicted.jsonl

Every figure is out of fold. There are five folds, and an article's other formats, its replies
and other comments on its target stay in its fold.
"""

import argparse
import json
from collections.abc import Mapping

from litsift.pipelines.comment_examples import add_example_arguments, read_examples
from litsift.pipelines.terminal import printable, say
from litsift.store.storage import absolute, storage_for

Figures = Mapping[str, Mapping[str, float]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_example_arguments(parser)
    parser.add_argument(
        "--predictions",
        metavar="FILE",
        help="also write the out-of-fold lists there, as rows of the comments table",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")


def main(arguments: argparse.Namespace) -> int:
    from litsift.models.comments.evaluation import link_figures, out_of_fold, sentence_table
    from litsift.models.comments.paper_methods import PAPER_METHODS
    from litsift.models.comments.training import lacks_negatives, prepare
    from litsift.store.jsonl import json_lines
    from litsift.store.tabulate import comment_row

    examples = read_examples(arguments)
    cases = [prepare(example, arguments.method) for example in examples]
    if lacks_negatives(cases):
        say("Too few articles comment on nothing for these figures to show invented links.")
    predictions = out_of_fold(cases, arguments.method)
    sentences = sentence_table([prepare(e, "polynomial") for e in examples if e.targets])
    links = link_figures(examples, predictions)
    if arguments.predictions:
        rows = {
            (example.source, number): comment_row(example.source, number, article, found)
            for example, lists in zip(examples, predictions, strict=True)
            for number, (article, found) in enumerate(zip(example.articles, lists, strict=True))
            if found.genre in ("comment", "reply")
        }
        location = absolute(arguments.predictions)
        storage_for(location).write(location, json_lines(rows.values()))
    if arguments.json:
        print(json.dumps({"method": arguments.method, "sentences": sentences, "links": links}))
        return 0
    invented = links.pop("no_target")
    _print_table(
        "Citation sentences of comments", {PAPER_METHODS[m]: f for m, f in sentences.items()}
    )
    _print_table(f"Links, by the {arguments.method} method", links)
    print(f"Articles with no target that got a link: {invented['linked']} of {invented['n']}")
    return 0


def _print_table(heading: str, figures: Figures) -> None:
    print(f"{heading:<40}{'Precision':>10}{'Recall':>8}{'F':>7}{'Labelled':>10}")
    for name, rates in figures.items():
        print(
            f"  {printable(name):<38}{rates['precision']:>10.3f}{rates['recall']:>8.3f}"
            f"{rates['f']:>7.3f}{rates['n']:>10}"
        )
    print()
