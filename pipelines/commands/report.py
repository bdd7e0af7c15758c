"""Make an HTML report for checking the results. It opens from disk and needs no network.

It accounts for every paper, and shows each hit and comment-on link in its context, with a crop of
its PDF page. Accept or reject them there, save, and keep that with 'litsift import-decisions'.
"""

import argparse

from litsift.pipelines.arguments import count
from litsift.pipelines.selection import add_selection
from litsift.pipelines.terminal import printable, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of 'litsift run'")
    parser.add_argument("--to", metavar="FOLDER", help="where to write it (default: DIR/report)")
    add_selection(parser)
    parser.add_argument(
        "--match",
        default="",
        metavar="TEXT",
        help="only papers with TEXT in their path, title, author, journal, DOI or record id",
    )
    parser.add_argument(
        "--max-crops",
        type=count,
        default=2000,
        metavar="N",
        help="draw the pages of at most N hits and links (default: %(default)s)",
    )


def main(arguments: argparse.Namespace) -> int:
    from litsift.reports.report import ReportOptions, write_report

    options = ReportOptions(
        run=arguments.run,
        since=arguments.since,
        match=arguments.match,
        max_crops=arguments.max_crops,
    )
    destination = arguments.to or f"{arguments.folder.rstrip('/')}/report"
    page = write_report(arguments.folder, destination, options, say)
    say("The report is ready. Open this file in a browser:")
    print(printable(page))
    return 0
