"""Keep a reviewer's decisions, from an edited sheet or from the file that the report saves.

In a sheet from 'litsift export', write accept or reject in the 'decision' column, or undecided
to take a decision back. To add a missed sentence, fill in 'text' and 'source' on a new row and
leave its 'id' empty.

Decisions outlast reruns and new models, win in every export and the report, and are labels for
'train --decisions' and 'evaluate --decisions'. A row that matches nothing is listed and kept.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from litsift.pipelines.terminal import say

if TYPE_CHECKING:
    from litsift.store.decision_matching import Change


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of 'litsift run'")
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="an xlsx or CSV sheet, or the report's JSON file"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and stop")


def main(arguments: argparse.Namespace) -> int:
    from litsift.store.decision_entries import read_entries
    from litsift.store.decision_matching import match_entries
    from litsift.store.decisions import store_decisions

    entries = [entry for file in arguments.files for entry in read_entries(file)]
    changes = match_entries(arguments.folder, entries)
    for line in _remarks(changes):
        say(line)
    say(f"{len(entries):,} rows with a decision or a note: {_tally(changes, len(entries))}.")
    if arguments.dry_run:
        say("Nothing was stored, as this is a dry run.")
    elif changes:
        location = store_decisions(arguments.folder, [change.decision for change in changes])
        say(f"Stored in {location}. Exports and new reports now follow them.")
    return 0


def _remarks(changes: Sequence["Change"]) -> Iterator[str]:
    for change in changes:
        new, old = change.decision, change.earlier
        row = f'{new.place}, "{shorten(new.text, 60, placeholder="…") or new.id}"'
        if new.problem and (new.verdict or new.note):
            yield f"{row}: not matched: {new.problem}."
        elif old and old.verdict and old.verdict != new.verdict:
            yield f"{row}: changed from {old.verdict} to {new.verdict or 'undecided'}."
        elif change.remark:
            yield f"{row}: {change.remark}."


def _tally(changes: Sequence["Change"], entries: int) -> str:
    counts = Counter(map(_outcome, changes))
    counts["already known"] = entries - len(changes)
    parts = (f"{count:,} {outcome}" for outcome, count in counts.items() if count)
    return ", ".join(parts) or "nothing to import"


def _outcome(change: "Change") -> str:
    decision = change.decision
    if not (decision.verdict or decision.note):
        return "taken back"
    if decision.problem:
        return "not matched"
    return f"{decision.verdict}ed" if decision.verdict else "noted"
