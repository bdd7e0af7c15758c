"""The current view with reviewers' decisions applied: what every export and the report show."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from litsift.store.decisions import Decision, Standing, decisions_in_force, unmatched_decisions
from litsift.store.rows import Row, Table
from litsift.store.view import current_view


@dataclass(frozen=True)
class Orphan:
    """A decision on a sentence or link that the current results do not hold."""

    decision: Decision
    reason: str


class DecidedView:
    """Streams a folder's tables, in which sentences and links have a `decision` and a `note`.

    What a reviewer accepted or added is there even when the present model does not find it.
    What was rejected is left out, or with `with_rejected` kept and marked. As the tables are
    read, `rejected` and `orphans` gather what the user should be told.
    """

    def __init__(
        self,
        folder: str,
        *,
        run: int | None = None,
        since: datetime | None = None,
        with_rejected: bool = False,
    ) -> None:
        self._folder, self._run, self._since = folder, run, since
        self._with_rejected = with_rejected
        self._standings = decisions_in_force(folder)
        if self._standings and (run is not None or since is not None):
            chosen = (row["source"] for row in self._stored("documents"))
            self._standings = {s: self._standings[s] for s in chosen if s in self._standings}
        # By id and topic, so that reading a table twice counts nothing twice.
        self.rejected: set[tuple[str, str | None]] = set()
        self.orphans: dict[tuple[str, str | None], Orphan] = {}

    def rows(self, table: Table) -> Iterator[Row]:
        if table == "documents":
            return self._documents()
        return self._findings(table, self._stored(table))

    def unmatched(self) -> list[Decision]:
        return unmatched_decisions(self._folder)

    def _stored(self, table: Table) -> Iterator[Row]:
        return current_view(self._folder, table, run=self._run, since=self._since)

    def _documents(self) -> Iterator[Row]:
        hits, links = Counter[str](), Counter[str]()
        for row in self._decided_only("sentences"):
            hits[row["source"]] += row["is_hit"]
        for row in self._decided_only("comments"):
            links[row["source"]] += sum(t["decision"] != "reject" for t in row["targets"])
        for row in self._stored("documents"):
            source = row["source"]
            recounted = source in self._standings
            yield row | {"hits": hits[source], "links": links[source]} if recounted else row

    def _decided_only(self, table: Table) -> Iterator[Row]:
        stored = self._stored(table) if self._standings else ()
        return self._findings(table, (row for row in stored if row["source"] in self._standings))

    def _findings(self, table: Table, stored: Iterable[Row]) -> Iterator[Row]:
        decide = self._decide_sentences if table == "sentences" else self._decide_links
        # A source may have decisions and no rows, so each gets an empty place in the order.
        places = ((source, None) for source in sorted(self._standings))
        merged = heapq.merge(((row["source"], row) for row in stored), places, key=itemgetter(0))
        for source, group in groupby(merged, itemgetter(0)):
            rows = (_undecided(row) for _, row in group if row)
            standing = self._standings.get(source)
            yield from decide(list(rows), standing) if standing else rows

    def _decide_sentences(self, rows: list[Row], standing: Standing) -> Iterator[Row]:
        for decision in (d for d in standing.decisions if d.table == "sentences"):
            scope = (decision.article, decision.topic)
            matches = decision.among([r for r in rows if (r["article"], r["topic"]) == scope])
            if not matches and decision.verdict == "accept" and decision.row:
                matches = [_restored(decision.row, standing) | {"topic": decision.topic}]
                matches[0]["warnings"] = matches[0]["warnings"] + self._orphaned(decision, standing)
                rows += matches
            elif not matches:
                self._orphaned(decision, standing)
            for row in matches:
                row.update(decision=decision.verdict, note=decision.note)
                if decision.verdict:
                    row["is_hit"] = decision.verdict == "accept"
        rows.sort(key=lambda row: (row["article"], row["position"] is None, row["position"] or 0))
        return (row for row in rows if self._is_shown(row))

    def _decide_links(self, rows: list[Row], standing: Standing) -> Iterator[Row]:
        articles = {row["article"]: row for row in rows}
        for decision in (d for d in standing.decisions if d.table == "comments"):
            targets = articles[decision.article]["targets"] if decision.article in articles else []
            matches = decision.among(targets)
            if not matches and decision.verdict == "accept" and decision.row:
                kept = _restored(decision.row, standing)
                matches = kept["targets"]
                matches[0]["reasons"] = matches[0]["reasons"] + self._orphaned(decision, standing)
                articles.setdefault(decision.article, kept | {"targets": []})["targets"] += matches
            elif not matches:
                self._orphaned(decision, standing)
            for target in matches:
                target.update(decision=decision.verdict, note=decision.note)
                if decision.verdict == "accept":
                    target["confidence"] = "sure"
        for _, row in sorted(articles.items()):
            yield row | {"targets": [target for target in row["targets"] if self._is_shown(target)]}

    def _is_shown(self, finding: Row) -> bool:
        if finding["decision"] != "reject" or self._with_rejected:
            return True
        self.rejected.add((finding["id"], finding.get("topic")))
        return False

    def _orphaned(self, decision: Decision, standing: Standing) -> list[str]:
        """Note a decision that matches no stored row; return the warning for its restored row."""
        reason = _why_missing(decision, standing.document)
        if reason:
            self.orphans[decision.id, decision.topic] = Orphan(decision, reason)
        return [f"Kept because a reviewer accepted it. {reason}"] if reason else []


def _why_missing(decision: Decision, document: Row) -> str | None:
    """None for what a reviewer added: that the model lacks it is no news."""
    if document["sha256"] != decision.sha256:
        return "The file has changed since the decision."
    row = decision.row or {}
    if row.get("targets", [row])[0].get("score") is None:
        return None
    if document["status"] != "ok":
        return f"The file's status is now {document['status']}."
    if decision.topic and decision.topic not in document["topics"]:
        return f"The topic '{decision.topic}' is no longer run on this file."
    return "The present model does not find it."


def _undecided(row: Row) -> Row:
    """With the fields that only exports fill in, so that every row has the same ones."""
    blank = {"decision": None, "note": None}
    if "targets" in row:
        not_looked_up = {"ref_source": None}
        targets = [target | not_looked_up | blank for target in row["targets"]]
        return row | not_looked_up | {"targets": targets}
    return row | blank


def _restored(snapshot: Row, standing: Standing) -> Row:
    present = {key: standing.document[key] for key in ("record_id", "duplicate_of")}
    return _undecided(snapshot) | present
