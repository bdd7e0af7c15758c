"""Score sentence models on labelled articles, with 95% intervals.

With --train and --keywords, it trains litsift's default and every method of Basu et al. (2021),
holding the scored articles out, and prints that paper's Tables 2 to 4:

  litsift evaluate sentences test/ --labels labels.csv --train papers/ --keywords pain.txt

Otherwise it scores each --model, or the shipped one. The labels are CSV or xlsx with the columns
file, text and label (own, cited, no or borderline). A hit that is not listed counts as false.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from litsift.articles.errors import UsageError
from litsift.models.sentences.recipe import BIOBERT, Recipe
from litsift.pipelines.commands.train import positive_integer
from litsift.pipelines.terminal import printable, say

if TYPE_CHECKING:
    from litsift.models.sentences.evaluation import Label
    from litsift.models.sentences.model import SentenceModel
    from litsift.pipelines.collection import ReadFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="the labelled articles")
    gold = parser.add_mutually_exclusive_group(required=True).add_argument
    gold("--labels", metavar="FILE", help="every wanted sentence of these articles")
    gold("--decisions", metavar="DIR", help="an output folder: only decided sentences count")
    add("--model", action="append", default=[], metavar="FILE", help="score this (repeatable)")
    add("--train", action="append", default=[], metavar="INPUT", help="train on this (repeatable)")
    add("--keywords", metavar="FILE", help="the topic to train for")
    add(
        "--transformer",
        nargs="?",
        const=BIOBERT,
        metavar="NAME",
        help=f"also fine-tune the model of this name or folder (without NAME: {BIOBERT})",
    )
    add("--max-examples", type=positive_integer, metavar="N", help="the transformer's subsample")
    add("--threshold", type=float, help="the lowest score of a hit, from 0 to 1 (default: 0.5)")
    add("--format", choices=("text", "jsonl"), default="text", help="default: text")
    add("--workers", type=positive_integer, metavar="N", help="processes (default: by the cores)")


def main(arguments: argparse.Namespace) -> int:
    from litsift.pipelines import sentence_evaluation as evaluation
    from litsift.pipelines.collection import read_collection
    from litsift.store.label_files import read_labels

    _check(arguments)
    labels = read_labels(arguments.labels) if arguments.labels else None
    files = read_collection(arguments.inputs, arguments.workers)
    documents = evaluation.labelled_files(files, labels) if labels else None
    results = {}
    for name, model in _models(arguments, files):
        # A decision belongs to one topic, so each model has its own.
        scored = documents or evaluation.labelled_files(
            files, _decided(arguments.decisions, model.topic)
        )
        results[name] = evaluation.score_model(
            model, scored, is_complete=bool(labels), threshold=arguments.threshold
        )
    if not labels:
        say("Recall is of the accepted sentences only, so it overlooks what nobody added.")
    if arguments.format == "jsonl":
        print(*map(json.dumps, evaluation.results_json(results)), sep="\n")
    else:
        print(*map(printable, evaluation.results_text(results)), sep="\n")
    return 0


def _check(arguments: argparse.Namespace) -> None:
    if bool(arguments.train) != bool(arguments.keywords):
        raise UsageError("--train and --keywords go together. Give both, or neither.")
    if arguments.transformer and not arguments.train:
        raise UsageError("--transformer needs something to learn from. Add --train and --keywords.")
    if arguments.max_examples and not arguments.transformer:
        raise UsageError("--max-examples has no effect alone. Add --transformer.")
    if arguments.threshold is not None and not 0 <= arguments.threshold <= 1:
        raise UsageError(f"--threshold is {arguments.threshold}. Give a score from 0 to 1.")


def _decided(folder: str, topic: str) -> dict[str, list["Label"]]:
    from litsift.models.sentences.evaluation import Label
    from litsift.pipelines.training import labels_of_topic
    from litsift.store.decisions import sentence_labels

    labels = defaultdict(list)
    for label in labels_of_topic(sentence_labels(folder), topic):
        labels[label.source].append(Label(label.text, "wanted" if label.accepted else "unwanted"))
    if not labels:
        raise UsageError(f"{folder} has no decisions about {topic}. Run import-decisions first.")
    return labels


def _models(
    arguments: argparse.Namespace, scored: Sequence["ReadFile"]
) -> Iterator[tuple[str, "SentenceModel"]]:
    from litsift.models.model_file import unpack
    from litsift.models.sentences.model import load_sentence_model
    from litsift.models.sifter import SHIPPED_SENTENCES, shipped
    from litsift.pipelines.collection import read_collection
    from litsift.pipelines.sentence_evaluation import compared_models
    from litsift.pipelines.training import file_digest, search_workers, training_articles
    from litsift.store.keyword_files import read_topic
    from litsift.store.storage import read_named

    given = {location: read_named(location, "model") for location in arguments.model}
    if not given and not arguments.train:
        given = {"The shipped model": shipped(SHIPPED_SENTENCES)}
    for name, data in given.items():
        trained_on = unpack(data, name, "sentences").header.get("training_files", ())
        if seen := sum(file_digest(file) in trained_on for file in scored):
            say(f"{name} was trained on {seen} of these files, so its figures are not accuracy.")
        yield name, load_sentence_model(data, name)
    if arguments.train:
        topic = read_topic(arguments.keywords)
        chosen = training_articles(read_collection(arguments.train, arguments.workers), scored)
        transformer = arguments.transformer and Recipe(
            method="paper",
            classifier="transformer",
            transformer=arguments.transformer,
            max_examples=arguments.max_examples,
        )
        articles = [item.article for item in chosen]
        yield from compared_models(articles, topic, transformer, search_workers(arguments.workers))
