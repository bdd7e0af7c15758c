"""The HTML report: a folder that opens from disk, with no server and no network."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from itertools import groupby, takewhile
from operator import itemgetter

from jinja2 import Environment, StrictUndefined

from litsift.reports.plain_text import without_controls
from litsift.reports.report_folder import GENERATOR, PartWriter, ReportFolder
from litsift.reports.report_items import OUTCOMES, hit_item, link_item, paper_item, unmatched_item
from litsift.reports.report_overview import Overview
from litsift.reports.report_pages import Illustrator
from litsift.store.decided_view import DecidedView
from litsift.store.decision_entries import REPORT_FORMAT, REPORT_VERSION
from litsift.store.decisions import decision_history
from litsift.store.rows import Row, Table
from litsift.store.storage import absolute

_ASSETS = ("report.css", "lists.js", "edits.js", "cards.js", "details.js", "app.js")
_SEARCHED_FIELDS = ("source", "title", "first_author", "journal", "doi", "record_id")


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    """What goes into a report.

    Attributes:
        run, since: As for `current_view`.
        match: Only the papers with this text in their path, title, author, journal, DOI or id.
        max_crops: How many hits and links get a picture of their page, at some 50 kB each.
    """

    run: int | None = None
    since: datetime | None = None
    match: str = ""
    max_crops: int = 2000


def write_report(
    folder: str, destination: str, options: ReportOptions, tell: Callable[[str], None]
) -> str:
    """Write the report on the output folder `folder`, and return the location of its page."""
    view = DecidedView(folder, run=options.run, since=options.since, with_rejected=True)
    target = ReportFolder(destination)
    tell("Making the report. Drawing pages takes some seconds for every hundred hits in PDFs.")
    with closing(Illustrator(target, options.max_crops)) as illustrator:
        lists = _Lists(view, target, illustrator, options.match)
        # Links are few, so they come before the hits can use up the crops.
        parts = {"papers": lists.papers(), "links": lists.links(), "hits": lists.hits()}
    parts["unmatched"] = lists.unmatched()
    for name in _ASSETS:
        target.write(f"assets/{name}", _asset(name).encode())
    target.write("index.html", _page(folder, options, parts, lists.overview).encode())
    target.remove_leftovers()
    for source, reason in illustrator.failures.items():
        tell(f"No page crops for {source}: {reason}")
    if illustrator.passed_over:
        tell(
            f"{illustrator.passed_over:,} hits and links have no page crop. Raise --max-crops, or"
            " narrow the report with --match, --run or --since."
        )
    if count := sum(part["count"] for part in parts["unmatched"]):
        tell(f"Decisions that match no row of the results: {count:,}. See the tab 'Unmatched'.")
    return f"{target.location}/index.html"


class _Lists:
    """Writes each of the report's lists and gives its parts. The papers have to come first."""

    def __init__(
        self, view: DecidedView, target: ReportFolder, illustrator: Illustrator, match: str
    ) -> None:
        self._view, self._target, self._illustrator = view, target, illustrator
        self._match = match.casefold()
        self._chosen: dict[str, str | None] = {}  # by source, the checksum of a PDF
        self._warnings: dict[str, list[str]] = {}  # about a whole file, for its findings to show
        self.overview = Overview()

    def papers(self) -> list[Row]:
        writer = PartWriter(self._target, "papers")
        for row in self._view.rows("documents"):
            if any(self._match in (row[field] or "").casefold() for field in _SEARCHED_FIELDS):
                self._chosen[row["source"]] = row["sha256"] if row["format"] == "pdf" else None
                self.overview.add_paper(row)
                item: Row = paper_item(row) | {"href": self._illustrator.link(row["source"])}
                if item["warnings"]:
                    self._warnings[row["source"]] = item["warnings"]
                writer.add(item)
        return writer.finish()

    def hits(self) -> list[Row]:
        writer = PartWriter(self._target, "hits")
        for source, rows in self._by_source("sentences"):
            items = []
            for row in rows:
                if row["is_hit"] or row["decision"]:
                    self.overview.add_hit(row)
                    items.append(hit_item(row))
            self._complete(source, items)
            for item in items:
                writer.add(item)
        return writer.finish()

    def links(self) -> list[Row]:
        writers = {name: PartWriter(self._target, name) for name in ("check", "none", "sure")}
        for source, rows in self._by_source("comments"):
            items = [link_item(row, target) for row in rows for target in row["targets"] or [None]]
            self._complete(source, items)
            for item in items:
                self.overview.add_link(item)
                writers[item["tags"]["confidence"]].add(item)
        return [part for writer in writers.values() for part in writer.finish()]

    def unmatched(self) -> list[Row]:
        writer = PartWriter(self._target, "unmatched")
        for decision in self._view.unmatched():
            writer.add(unmatched_item(decision, f"Not applied: {decision.problem}."))
        for orphan in self._view.orphans.values():
            is_kept = orphan.decision.verdict == "accept"
            effect = "It is kept in every export." if is_kept else "It applies if the row returns."
            writer.add(unmatched_item(orphan.decision, f"{orphan.reason} {effect}"))
        return writer.finish()

    def _complete(self, source: str, items: list[Row]) -> None:
        self._illustrator.illustrate(source, self._chosen[source], items)
        for item in items if source in self._warnings else ():
            item["paper_warnings"] = self._warnings[source]

    def _by_source(self, table: Table) -> Iterator[tuple[str, Iterator[Row]]]:
        rows = (row for row in self._view.rows(table) if row["source"] in self._chosen)
        return groupby(rows, itemgetter("source"))


def _shared_folder(sources: list[str]) -> str:
    """What the report leaves off the front of every file's name."""
    steps = zip(*(source.split("/")[:-1] for source in sources), strict=False)
    return "".join(f"{step[0]}/" for step in takewhile(lambda step: len(set(step)) == 1, steps))


def _asset(name: str) -> str:
    return files("litsift.reports").joinpath("data", name).read_text(encoding="utf-8")


def _page(
    folder: str, options: ReportOptions, parts: dict[str, list[Row]], overview: Overview
) -> str:
    location = absolute(folder)
    ends = [part[end] for part in parts["papers"] for end in ("first", "last")]
    made = datetime.now().astimezone()
    contents = {
        "key": hashlib.sha256(os.fsencode(location)).hexdigest()[:16],
        "made": made.isoformat(),
        "root": _shared_folder(ends),
        "lists": parts,
        "outcomes": OUTCOMES,
        "imported": [decision.edit for decision in decision_history(folder) if decision.edit],
        "saves": {"format": REPORT_FORMAT, "version": REPORT_VERSION},
    }
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["thousands"] = "{:,}".format
    page = environment.from_string(_asset("index.html")).render(
        generator=GENERATOR,
        name=posixpath.basename(location),
        made=made,
        options=options,
        overview=overview,
        contents=contents,
        scripts=[name for name in _ASSETS if name.endswith(".js")],
    )
    return without_controls(page)
