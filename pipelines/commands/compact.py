"""Remove from an output folder the rows that newer ones supersede, and what killed runs left.

The current view stays the same, and so do decisions, models and run summaries. It is safe to
stop this at any time, and to export meanwhile.
"""

import argparse

from litsift.pipelines.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="what 'litsift run' had as --output")


def main(arguments: argparse.Namespace) -> int:
    from litsift.store import lock
    from litsift.store.compact import compact
    from litsift.store.output import open_output

    folder = open_output(arguments.folder)
    with lock.hold(folder, "compact"):
        removed = compact(folder)
    say(f"Removed {removed:,} superseded rows from {arguments.folder}.")
    return 0
