"""Score litsift's methods, and those of the two papers, on labelled articles."""

import argparse

from litsift.pipelines.commands import evaluate_comments, evaluate_sentences

_TASKS = {"sentences": evaluate_sentences, "comments": evaluate_comments}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    for name, task in _TASKS.items():
        description = task.__doc__ or ""
        task.add_arguments(
            tasks.add_parser(
                name,
                help=description.partition("\n")[0].replace("%", "%%"),
                description=description,
                formatter_class=argparse.RawDescriptionHelpFormatter,
            )
        )


def main(arguments: argparse.Namespace) -> int:
    return int(_TASKS[arguments.task].main(arguments))
