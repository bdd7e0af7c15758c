"""Show the latest run of an output folder, during or after it, and what the folder holds."""

import argparse
import sys
from collections import Counter

from litsift.pipelines.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="what 'litsift run' had as --output")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def main(arguments: argparse.Namespace) -> int:
    from litsift.pipelines import summary
    from litsift.pipelines.following import present_state
    from litsift.pipelines.progress import progress_line
    from litsift.store.jsonl import json_line
    from litsift.store.ledger import current_documents
    from litsift.store.output import open_output

    folder = open_output(arguments.folder)
    holder, record = present_state(folder)
    statuses: Counter[str] = Counter()
    hits = links = 0
    for _, rows in current_documents(folder):
        statuses.update(row["status"] for row in rows)
        hits += sum(row["hits"] for row in rows)
        links += sum(row["links"] for row in rows)

    if arguments.json:
        view = {"documents": statuses.total(), "statuses": statuses, "hits": hits, "links": links}
        status = {"held_by": holder, "latest_run": record and record.to_json(), "current": view}
        sys.stdout.buffer.write(json_line(status))
        return 0
    lines = [f"In use by {holder}."] if holder else []
    if record:
        lines.append(summary.of_run(record))
        if record.state == "running":
            lines.append(progress_line(record.reached, record.due, summary.elapsed(record)))
    lines += [
        "The folder holds:",
        summary.table(
            ("documents", statuses.total(), summary.breakdown(statuses)),
            ("hits", hits, ""),
            ("links", links, ""),
        ),
    ]
    print(printable("\n".join(lines)))
    return 0
