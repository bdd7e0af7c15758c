"""Reviewers' decisions, kept in an output folder's `decisions/`.

Each import adds one numbered file and none is ever changed, so imports are safe beside a running
job and beside each other, and the folder is a record of what was said when. The last word wins.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from typing import Literal

from litsift.articles.errors import UsageError
from litsift.store.output import OutputFolder, open_output
from litsift.store.rows import Row
from litsift.store.tabulate import link_id, sentence_id
from litsift.store.view import current_view

Verdict = Literal["accept", "reject"]

FORMAT = "litsift-decisions"
VERSION = 1
_FILE_NAME = re.compile(r"/decisions/(\d{6,})\.json$")


@dataclass(frozen=True, kw_only=True)
class Decision:
    """What a reviewer said of one sentence, for one topic, or of one link."""

    table: Literal["sentences", "comments"]
    id: str
    source: str
    article: int
    text: str  # the sentence, or the link's reference
    verdict: Verdict | None  # None for a note alone, and for a decision taken back
    note: str | None
    place: str  # the file and row that it was imported from
    edit: str = ""  # the report's name for the change, so that it is imported only once
    topic: str | None = None
    topics: tuple[str, ...] = ()  # all that the source had then, which tells a renamed one
    sha256: str | None = None  # of the file then
    row: Row | None = None  # as it was then; for a link, the comments row with that target alone
    problem: str | None = None  # why the import could not match it; then it applies to nothing

    def among(self, findings: Sequence[Row]) -> list[Row]:
        """Those of its article's sentences or links that it is about.

        The id decides. Failing that, a newer reader may have spaced the same text differently, or
        a newer model may name the same DOI by another text.
        """
        if by_id := [finding for finding in findings if finding["id"] == self.id]:
            return by_id
        key = text_key(self.text)
        return [
            finding
            for finding in findings
            if finding["text"] != self.text  # else it is a repeat, with a decision of its own
            and (text_key(finding["text"]) == key or self._has_doi(finding["doi"]))
        ]

    @property
    def names(self) -> set[str]:
        """A later import that shares one of these has mended this row, if it was unmatched."""
        return {name for name in (self.id, self.text) if name} or {self.source}

    @property
    def target_doi(self) -> str | None:
        return self.row["targets"][0]["doi"] if self.row and self.table == "comments" else None

    def _has_doi(self, doi: str | None) -> bool:
        return bool(doi and self.target_doi and doi.lower() == self.target_doi.lower())


@dataclass(frozen=True)
class SentenceLabel:
    source: str
    article: int
    text: str
    topic: str
    accepted: bool


@dataclass(frozen=True)
class LinkLabel:
    source: str
    article: int
    text: str
    doi: str | None
    accepted: bool


@dataclass(frozen=True)
class Standing:
    """The decisions in force on one source, and its row in the current view."""

    document: Row
    decisions: list[Decision]


def store_decisions(folder: str, decisions: Sequence[Decision]) -> str:
    """Add a file, and return its location."""
    content = {
        "format": FORMAT,
        "version": VERSION,
        "imported_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "decisions": [asdict(decision) for decision in decisions],
    }
    data = json.dumps(content, indent=1).encode()
    output = open_output(folder)
    number = max(_files(output), default=0)
    while True:
        number += 1
        location = output.path(f"decisions/{number:06d}.json")
        if output.storage.create(location, data):
            return location


def _files(output: OutputFolder) -> dict[int, str]:
    entries = output.storage.walk(output.path("decisions"))
    names = ((_FILE_NAME.search(entry.location), entry.location) for entry in entries)
    return {int(found[1]): location for found, location in names if found}


def _imports(folder: str) -> Iterator[list[Decision]]:
    output = open_output(folder)
    for _, location in sorted(_files(output).items()):
        try:
            content = json.loads(output.storage.read(location))
            if content["version"] > VERSION:
                raise UsageError(f"{location} was written by a newer litsift. Upgrade litsift.")
            stored = content["decisions"]
            yield [Decision(**fields | {"topics": tuple(fields["topics"])}) for fields in stored]
        except (ValueError, KeyError, TypeError) as error:
            raise UsageError(
                f"{location} is damaged ({error}). Restore it, or remove it and import its"
                " decisions again."
            ) from error


def decision_history(folder: str) -> Iterator[Decision]:
    """Every decision ever imported, oldest first."""
    return chain.from_iterable(_imports(folder))


def decisions_in_force(folder: str) -> dict[str, Standing]:
    """By source, the last word on each sentence and link, under its topic's present name."""
    history = [decision for decision in decision_history(folder) if not decision.problem]
    if not history:
        return {}
    sources = {decision.source for decision in history}
    checksums = {decision.sha256 for decision in history} - {None}
    documents = {
        row["source"]: row
        for row in current_view(folder, "documents")
        if row["source"] in sources or row["sha256"] in checksums
    }
    latest: dict[tuple[str, str | None], Decision] = {}
    for decision in [*_inherited(history, documents.values()), *history]:
        if decision.topic and decision.source in documents:
            now = documents[decision.source]["topics"]
            decision = replace(decision, topic=present_name(decision.topic, decision.topics, now))
        latest.pop((decision.id, decision.topic), None)  # which keeps them in order of time
        latest[decision.id, decision.topic] = decision
    standings = {source: Standing(document, []) for source, document in documents.items()}
    for decision in latest.values():
        if (decision.verdict or decision.note) and decision.source in standings:
            standings[decision.source].decisions.append(decision)
    return standings


def _inherited(history: Sequence[Decision], documents: Iterable[Row]) -> Iterator[Decision]:
    """A file that was moved, or exported again elsewhere, takes its decisions along.

    Those on a duplicate stay with it, since reviewers reject hits just for being repeats.
    """
    copies = defaultdict(list)
    for document in documents:
        if document["status"] == "ok" and document["sha256"]:
            copies[document["sha256"]].append(document["source"])
    for decision in history:
        if decision.row and not decision.row["duplicate_of"]:
            others = (source for source in copies[decision.sha256] if source != decision.source)
            yield from (_moved(decision, decision.row, source) for source in others)


def _moved(decision: Decision, row: Row, source: str) -> Decision:
    """Ids name the source, so they are made anew."""
    rest = (decision.article, decision.text)
    if decision.table == "comments":
        new_id = link_id(source, *rest)
        row = row | {"targets": [row["targets"][0] | {"id": new_id}]}
    else:
        repeats = range((row["position"] or 0) + 1)
        repeat = next(
            (n for n in repeats if sentence_id(decision.source, *rest, n) == decision.id), 0
        )
        new_id = sentence_id(source, *rest, repeat)
        row = row | {"id": new_id}
    return replace(decision, id=new_id, source=source, row=row | {"source": source})


def present_name(topic: str, then: Collection[str], now: Collection[str]) -> str:
    """A topic counts as renamed when it alone has gone and exactly one other has come."""
    gone, new = set(then) - set(now), set(now) - set(then)
    return new.pop() if gone == {topic} and len(new) == 1 else topic


def unmatched_decisions(folder: str) -> list[Decision]:
    """The imported rows that matched nothing, less those that were mended or taken back since."""
    waiting: list[Decision] = []
    for decisions in _imports(folder):
        names = {name for decision in decisions for name in decision.names}
        waiting = [earlier for earlier in waiting if names.isdisjoint(earlier.names)]
        waiting += [d for d in decisions if d.problem and (d.verdict or d.note)]
    return waiting


def text_key(text: str) -> str:
    """What stays of a sentence when only its spacing, hyphenation or case is read differently."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    plain = re.sub("[‐‑‒–—−]", "-", re.sub(r"(?<=\d)\s+(?=\d)", "|", plain))
    return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "", re.sub(r"[\s'\"‘’“”\xad]", "", plain))


def sentence_labels(folder: str) -> list[SentenceLabel]:
    """The accepted, added and rejected sentences, for training and evaluation."""
    return [
        SentenceLabel(d.source, d.article, d.text, d.topic or "", d.verdict == "accept")
        for d in _verdicts(folder, "sentences")
    ]


def link_labels(folder: str) -> list[LinkLabel]:
    """The accepted, added and rejected links, for training and evaluation."""
    return [
        LinkLabel(d.source, d.article, d.text, d.target_doi, d.verdict == "accept")
        for d in _verdicts(folder, "comments")
    ]


def _verdicts(folder: str, table: str) -> Iterator[Decision]:
    for standing in decisions_in_force(folder).values():
        yield from (d for d in standing.decisions if d.table == table and d.verdict)
