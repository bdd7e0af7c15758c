"""Learn a sentence model from articles and a keyword list. No labels are needed.

  litsift train papers/ --keywords pain.txt --output pain.model
  litsift run papers/ --model pain.model --output results

The keyword file is text, CSV or xlsx, with one keyword or phrase on each line. It may also have
the lines `name: pain`, `units: mm, points` and `exclude: a phrase, another`.
What was learnt, and which files were dropped, goes to standard error.
"""

import argparse
from typing import get_args

from litsift.articles.errors import UsageError
from litsift.models.sentences.recipe import BIOBERT, Classifier, MethodName, Recipe, Weighting
from litsift.pipelines.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a file, folder, glob or archive of articles")
    add("--keywords", required=True, metavar="FILE", help="the topic's keywords and settings")
    add("--output", required=True, metavar="MODEL", help="the model file to write")
    add(
        "--holdout",
        action="append",
        default=[],
        metavar="INPUT",
        help="articles kept for testing: they and their copies are not trained on (repeatable)",
    )
    add("--decisions", metavar="DIR", help="an output folder whose decisions override the keywords")
    add("--workers", type=positive_integer, metavar="N", help="processes (default: by the cores)")
    add = parser.add_argument_group("other methods").add_argument
    add("--method", choices=get_args(MethodName), default="default", help="paper: Basu et al.'s")
    add("--classifier", choices=get_args(Classifier), default="svm", help="default: svm")
    add(
        "--weighting", choices=get_args(Weighting), default="log-entropy", help="default: the first"
    )
    add("--alpha", type=float, help="a keyword match must beat this (default: cross-validated)")
    add(
        "--transformer",
        metavar="NAME",
        help=f"the name or folder that --classifier transformer starts from (default: {BIOBERT})",
    )
    add("--max-examples", type=positive_integer, metavar="N", help="train on a random subsample")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main(arguments: argparse.Namespace) -> int:
    from litsift.pipelines.collection import read_collection
    from litsift.pipelines.training import train_topic
    from litsift.store.decisions import sentence_labels
    from litsift.store.keyword_files import read_topic
    from litsift.store.storage import absolute, storage_for

    recipe, topic = _recipe(arguments), read_topic(arguments.keywords)
    output = absolute(arguments.output)
    if storage_for(output).is_folder(output) or output == absolute(arguments.keywords):
        raise UsageError(f"--output {arguments.output} is in use. Name a file, such as my.model.")
    labels = sentence_labels(arguments.decisions) if arguments.decisions else []
    holdout = read_collection(arguments.holdout, arguments.workers) if arguments.holdout else []
    files = read_collection(arguments.inputs, arguments.workers)
    model = train_topic(
        files, topic, holdout=holdout, recipe=recipe, labels=labels, workers=arguments.workers
    )
    storage_for(output).write(output, model)
    say(f"\nWrote {arguments.output}. Give it to `litsift run` as --model.")
    return 0


def _recipe(arguments: argparse.Namespace) -> Recipe:
    if arguments.alpha is not None and not 0 <= arguments.alpha < 1:
        raise UsageError(f"--alpha is {arguments.alpha}. Give a share from 0 to below 1.")
    if arguments.transformer and arguments.classifier != "transformer":
        raise UsageError("--transformer has no effect alone. Add --classifier transformer.")
    return Recipe(
        method=arguments.method,
        classifier=arguments.classifier,
        weighting=arguments.weighting,
        alpha=arguments.alpha,
        transformer=arguments.transformer or BIOBERT,
        max_examples=arguments.max_examples,
    )
