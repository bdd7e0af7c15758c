"""What `export` and `report` share: choosing rows, and saying what decisions did to them."""

import argparse
from datetime import datetime
from typing import TYPE_CHECKING

from litsift.pipelines.terminal import say

if TYPE_CHECKING:
    from litsift.store.decided_view import DecidedView


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--run", type=int, metavar="N", help="only what run N added; -1 is the latest run"
    )
    parser.add_argument(
        "--since",
        type=_moment,
        metavar="DATE",
        help="only what was processed since then: 2031-05-04 or 2031-05-04T18:00, in local time",
    )


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a date like 2031-05-04 or 2031-05-04T18:00"
        ) from None


def tell_about_decisions(view: "DecidedView") -> None:
    """For the tables that were read from `view`."""
    if view.rejected:
        say(f"Rejected by reviewers and left out: {len(view.rejected):,} (see --with-rejected).")
    if view.orphans:
        kept = sum(orphan.decision.verdict == "accept" for orphan in view.orphans.values())
        say(
            f"Decisions on rows that the results no longer hold: {len(view.orphans):,}, of which"
            f" {kept:,} accepted and so kept. The report lists them."
        )
    if unmatched := view.unmatched():
        say(f"Imported rows that matched nothing: {len(unmatched):,}. The report lists them.")
