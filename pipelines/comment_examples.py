"""The labelled articles that `train-comments` and `evaluate comments` work on."""

import argparse
from typing import TYPE_CHECKING

from litsift.articles.errors import UsageError
from litsift.articles.records import Reference
from litsift.pipelines.terminal import say
from litsift.store.storage import read_named

if TYPE_CHECKING:
    from litsift.models.comments.labels import Example, Files

# Named here, not imported, so that `--help` does not wait for NumPy.
METHODS = ("combined", "position", "authors", "cues", "integrated", "rbf", "polynomial")


def add_example_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a file, folder, glob or archive; local or gs://"
    )
    parser.add_argument(
        "--labels",
        metavar="FILE",
        help='JSON Lines such as {"file": "a.xml", "targets": [{"doi": "10.1234/5678"}]}'
        " (default: the articles' own related-article links, which the model then does not see)",
    )
    parser.add_argument(
        "--decisions",
        metavar="DIR",
        help="output folder whose accepted and rejected links add to the labels and overrule them",
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        default=METHODS[0],
        help="litsift's own (the default), or one of Kim et al.'s six",
    )
    parser.add_argument(
        "--workers", type=int, metavar="N", help="processes that read (default: one for each core)"
    )


def read_examples(arguments: argparse.Namespace) -> list["Example"]:
    from litsift.models.comments.labels import from_label_file, from_publishers, with_decisions
    from litsift.pipelines.collection import read_collection
    from litsift.store.saved_files import decode_text

    name = arguments.labels
    text = decode_text(read_named(name, "label file"), name) if name else ""
    files = {}
    for file in read_collection(arguments.inputs, arguments.workers):
        if file.articles:
            files[file.source] = file.articles
        else:
            say(f"Left out {file.source} ({file.status}): {file.reason}")
    if name:
        examples, absent = from_label_file(text, name, files)
        if absent:
            say(f"Left out {len(absent)} labels whose files were not read, such as {absent[0]}.")
    else:
        examples = from_publishers(files)
    if arguments.decisions:
        examples = with_decisions(examples, files, _decisions(arguments.decisions, files))
    if not examples:
        remedy = f"{name} names none" if name else "none has a related-article link. Give --labels"
        raise UsageError(f"Of the {len(files)} files that were read, {remedy}.")
    linked = sum(bool(example.targets) for example in examples)
    say(f"{len(examples)} labelled articles, of which {linked} have a target.")
    return examples


def _decisions(folder: str, files: "Files") -> list[tuple[str, int, Reference, bool]]:
    """A decision keeps little of its link, so each is joined with the entry that it was made on."""
    from litsift.store.decisions import link_labels, text_key

    labels, found = link_labels(folder), []
    for label in labels:
        for article in files.get(label.source, ())[label.article : label.article + 1]:
            entries = (r for r in article.references if text_key(r.text) == text_key(label.text))
            link = next(entries, Reference(text=label.text, doi=label.doi))
            found.append((label.source, label.article, link, label.accepted))
    say(f"Using {len(found)} of the {len(labels)} decisions on links: those on articles in INPUT.")
    return found
