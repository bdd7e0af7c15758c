"""Write the current results: each file once, its newest result, with reviewers' decisions.

litsift export out --table sentences             JSON Lines on standard output
litsift export out --to review.xlsx              sentences, values, links and documents
litsift export out --table values --to values.csv
litsift export out --format pubmed-xml --run -1  the links that the latest run added
"""

import argparse
import posixpath
import sys

from litsift.articles.errors import UsageError
from litsift.pipelines.selection import add_selection, tell_about_decisions
from litsift.pipelines.terminal import say

_TABLES = ("documents", "sentences", "values", "comments")
_SUFFIXES = {
    "jsonl": ".jsonl",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "parquet": ".parquet",
    "pubmed-xml": ".xml",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of 'litsift run'")
    parser.add_argument(
        "--table",
        choices=_TABLES,
        help="'values' has a row for each measurement in a hit"
        " (default: sentences; for xlsx, all of them; for pubmed-xml, comments)",
    )
    parser.add_argument(
        "--format", choices=_SUFFIXES, help="(default: by the ending of FILE, or else jsonl)"
    )
    parser.add_argument("--to", metavar="FILE", help="write here instead of to standard output")
    add_selection(parser)
    parser.add_argument(
        "--with-rejected", action="store_true", help="keep what reviewers rejected, marked as such"
    )
    parser.add_argument(
        "--pubmed-index", metavar="FILE", help="give links their PMIDs; see 'litsift index-pubmed'"
    )
    parser.add_argument(
        "--unchecked",
        action="store_true",
        help="in pubmed-xml, also write the 'check' links that nobody has accepted, with a Note",
    )
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace FILE even if it has decisions not yet imported",
    )


def main(arguments: argparse.Namespace) -> int:
    from litsift.reports.export import Export, replacing
    from litsift.store.decided_view import DecidedView

    export = Export(
        _format(arguments), arguments.table, arguments.pubmed_index, arguments.unchecked
    )
    view = DecidedView(
        arguments.folder,
        run=arguments.run,
        since=arguments.since,
        with_rejected=arguments.with_rejected,
    )
    if arguments.to in (None, "-"):
        if export.format in ("xlsx", "parquet") and sys.stdout.isatty():
            raise UsageError(f"{export.format} cannot be shown on a terminal. Give --to FILE.")
        export.write(view, sys.stdout.buffer, say)
    else:
        if export.format in ("csv", "xlsx") and not arguments.force:
            _protect_decisions(arguments.folder, arguments.to)
        with replacing(arguments.to) as stream:
            export.write(view, stream, say)
        say(f"Wrote {arguments.to}.")
    tell_about_decisions(view)
    return 0


def _format(arguments: argparse.Namespace) -> str:
    suffix = posixpath.splitext(arguments.to or "")[1].lower()
    by_suffix = {ending: name for name, ending in _SUFFIXES.items()}
    if not arguments.format and suffix in (".xls", ".ods", ".tsv"):
        raise UsageError(f"Cannot write {suffix} files. End the name with .xlsx or .csv.")
    return str(arguments.format or by_suffix.get(suffix, "jsonl"))


def _protect_decisions(folder: str, location: str) -> None:
    """Exporting again under the same name must not wipe out a day's reviewing."""
    from litsift.store.decision_matching import holds_new_decisions

    if holds_new_decisions(folder, location):
        raise UsageError(
            f"{location} holds decisions that are not imported yet. Run 'litsift import-decisions'"
            " on it first, choose another name, or discard them with --force."
        )
