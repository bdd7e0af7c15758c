"""Matching a reviewer's entries with the sentences, links and papers that they are about."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, lru_cache, partial
from itertools import takewhile
from typing import Literal

from litsift.articles.errors import UsageError
from litsift.articles.records import Article
from litsift.store.decision_entries import Entry, UnclearEntryError, read_entries
from litsift.store.decisions import (
    Decision,
    Verdict,
    decision_history,
    decisions_in_force,
    present_name,
    text_key,
    unmatched_decisions,
)
from litsift.store.missed_findings import AS_TYPED, link_row, newest_model, read_again, sentence_row
from litsift.store.rows import Row
from litsift.store.storage import absolute, storage_for
from litsift.store.view import current_view

_ALIKE = 0.8
_LARGEST_REVIEWED_SHEET = 20 * 2**20  # bytes; to read a whole dump's sheet would take minutes
_COMPARED_CHARACTERS = 2000


@dataclass(frozen=True)
class Change:
    """A decision to store, and what the user should hear about it."""

    decision: Decision
    earlier: Decision | None = None
    remark: str | None = None


@dataclass(frozen=True)
class _Finding:
    """A sentences row, or a comments row cut down to one target."""

    row: Row
    sha256: str | None = None  # set for a row that only an earlier decision still holds

    @property
    def table(self) -> Literal["sentences", "comments"]:
        return "comments" if "targets" in self.row else "sentences"

    @property
    def own(self) -> Row:
        own: Row = self.row["targets"][0] if "targets" in self.row else self.row
        return own

    @property
    def is_found(self) -> bool:
        """By a model, as opposed to named by a reviewer."""
        return self.own["score"] is not None and bool(self.own.get("is_hit", True))


class _NoMatchError(Exception):
    """Its message tells the user why, and what to do."""


def match_entries(folder: str, entries: Sequence[Entry]) -> list[Change]:
    """What importing `entries` changes. One that matches nothing gives a decision with a problem.

    Raises:
        UsageError: Two entries contradict each other.
    """
    imported = {d.edit for d in decision_history(folder) if d.edit and not d.problem}
    entries = [entry for entry in entries if entry.edit not in imported]
    if not entries:
        return []
    matcher = _Matcher(folder, entries)
    waiting = {name for decision in unmatched_decisions(folder) for name in decision.names}
    changes: dict[tuple[str, str | None], Change] = {}
    for entry in entries:
        try:
            change = matcher.change(entry)
        except _NoMatchError as error:
            changes[entry.place, None] = Change(_unmatched(entry, str(error)))
            continue
        key = change.decision.id, change.decision.topic
        changes[key] = _merged(changes[key], change) if key in changes else change
    return [change for change in changes.values() if _is_news(change, waiting)]


def holds_new_decisions(folder: str, location: str) -> bool:
    """Whether there is a sheet at `location` that says something never yet imported."""
    entry = storage_for(location).stat(absolute(location))
    if not entry or entry.problem or entry.size > _LARGEST_REVIEWED_SHEET:
        return False
    try:
        changes = match_entries(folder, read_entries(location))
    except UsageError as error:
        return isinstance(error, UnclearEntryError)
    said = {(d.id, d.verdict, d.note) for d in decision_history(folder)}
    return any((c.decision.id, c.decision.verdict, c.decision.note) not in said for c in changes)


def _is_news(change: Change, waiting: set[str]) -> bool:
    new, old = change.decision, change.earlier
    if new.edit or new.names & waiting:
        return True
    return (new.verdict, new.note) != ((old.verdict, old.note) if old else (None, None))


def _merged(first: Change, second: Change) -> Change:
    """Two reviewers may agree on a row; if they do not, no order of files should settle it."""
    one, other = first.decision, second.decision
    if one.verdict and other.verdict and one.verdict != other.verdict:
        raise UnclearEntryError(
            f"{one.place} says {one.verdict} and {other.place} says {other.verdict} of the same"
            f" row ({one.id}). Settle it and import again. Nothing was imported."
        )
    note = "; ".join(dict.fromkeys(filter(None, (one.note, other.note)))) or None
    return replace(first, decision=replace(one, verdict=one.verdict or other.verdict, note=note))


def _verdict(entry: Entry) -> Verdict | None:
    return None if entry.choice == "undecided" else entry.choice


def _unmatched(entry: Entry, problem: str) -> Decision:
    return Decision(
        table="comments" if entry.is_link else "sentences",
        id=entry.id,
        source=entry.source or entry.record_id or entry.doi or entry.title,
        article=entry.article or 0,
        text=entry.text or entry.target_doi,
        verdict="accept" if entry.is_new and not entry.choice else _verdict(entry),
        note=entry.note or None,
        place=entry.place,
        edit=entry.edit,
        topic=entry.topic or None,
        problem=problem,
    )


class _Matcher:
    """Holds just the documents and findings that the entries may be about."""

    def __init__(self, folder: str, entries: Sequence[Entry]) -> None:
        self._standings = decisions_in_force(folder)
        self._topics = {entry.topic for entry in entries if entry.topic}
        self._read = lru_cache(maxsize=4)(self._articles)
        self._model = cache(partial(newest_model, folder))
        self._rejected = {entry.id for entry in entries if entry.choice == "reject"}
        ids = {entry.id for entry in entries}
        names = {name for entry in entries for name in _paper_names(vars(entry))}
        self._papers: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._documents: dict[str, Row] = {}
        for document in current_view(folder, "documents"):
            for name in names.intersection(_paper_names(document)):
                self._papers[name].append(document)
                self._documents[document["source"]] = document
        self._findings: dict[str, dict[str | None, _Finding]] = defaultdict(dict)
        for finding in self._every_finding(folder):
            if finding.own["id"] in ids or finding.row["source"] in self._documents:
                self._findings[finding.own["id"]].setdefault(finding.row.get("topic"), finding)
        sources = {f.row["source"] for found in self._findings.values() for f in found.values()}
        if unnamed := sources - self._documents.keys():
            documents = current_view(folder, "documents")
            self._documents |= {row["source"]: row for row in documents if row["source"] in unnamed}

    def _every_finding(self, folder: str) -> Iterator[_Finding]:
        yield from map(_Finding, current_view(folder, "sentences"))
        for row in current_view(folder, "comments"):
            yield from (_Finding(row | {"targets": [target]}) for target in row["targets"])
        for standing in self._standings.values():
            for decision in standing.decisions:
                if decision.row:
                    topic = {"topic": decision.topic} if decision.topic else {}
                    yield _Finding(decision.row | topic, decision.sha256)

    def _articles(self, source: str) -> list[Article]:
        return read_again(self._documents[source])

    def change(self, entry: Entry) -> Change:
        finding, remark = self._by_id(entry), None
        if finding is None:
            finding, remark = self._by_text(entry)
            if self._corrects(entry, finding):
                finding, remark = self._by_text(replace(entry, is_correction=True))
        row, document = finding.row, self._documents[finding.row["source"]]
        earlier = self._earlier(finding)
        verdict = earlier.verdict if earlier and not entry.choice else _verdict(entry)
        # A new row needs no "accept"; but a row that only lost its id must not get one.
        if entry.is_new and not (entry.choice or earlier or finding.is_found):
            verdict = "accept"
        keeps_note = earlier and entry.note is None and verdict and verdict == earlier.verdict
        decision = Decision(
            table=finding.table,
            id=finding.own["id"],
            source=row["source"],
            article=row["article"],
            text=finding.own["text"],
            verdict=verdict,
            note=earlier.note if earlier and keeps_note else entry.note or None,
            place=entry.place,
            edit=entry.edit,
            topic=row.get("topic"),
            topics=tuple(document["topics"]),
            sha256=finding.sha256 or document["sha256"],
            row=row,
        )
        if earlier:  # under the same name, so that it takes the earlier one's place
            decision = replace(decision, id=earlier.id, text=earlier.text)
        return Change(decision, earlier, remark)

    def _corrects(self, entry: Entry, finding: _Finding) -> bool:
        """Whether it is a rejected sentence typed again, less a stray digit or sign."""
        earlier = self._earlier(finding)
        is_rejected = finding.own["id"] in self._rejected or (
            earlier and earlier.verdict == "reject"
        )
        is_most_of_it = len(entry.text) >= _ALIKE * len(finding.own["text"])
        return bool(entry.is_new and entry.choice != "reject" and is_rejected and is_most_of_it)

    def _earlier(self, finding: _Finding) -> Decision | None:
        row = finding.row
        standing = self._standings.get(row["source"])
        scope = (finding.table, row["article"], row.get("topic"))
        for decision in reversed(standing.decisions if standing else ()):
            in_scope = (decision.table, decision.article, decision.topic) == scope
            if in_scope and decision.among([finding.own]):
                return decision
        return None

    def _by_id(self, entry: Entry) -> _Finding | None:
        by_topic = self._findings.get(entry.id)
        if not by_topic:
            return None
        finding = next(iter(by_topic.values()))
        if entry.text and not _reads_like(entry.text, finding.own["text"]):
            raise _NoMatchError(
                "its text is not that of its id. To add or correct a sentence, use a new row with"
                " an empty id; if the columns were sorted apart, export again"
            )
        if finding.table == "comments" or (len(by_topic) == 1 and not entry.topic):
            return finding
        if entry.topic in by_topic:
            return by_topic[entry.topic]
        topic = self._topic(entry, self._documents[finding.row["source"]])
        return by_topic.get(topic) or replace(finding, row=finding.row | {"topic": topic})

    def _by_text(self, entry: Entry) -> tuple[_Finding, str | None]:
        """For an added row, a hit that a rerun has dropped, and a file that has moved."""
        if not (entry.text or entry.target_doi):
            raise _NoMatchError("no row has its id, and it has no text to look for")
        document = self._paper(entry)
        articles = self._read(document["source"])
        if entry.is_link:
            finding = _Finding(link_row(entry, document, articles))
        else:
            topic = self._topic(entry, document)
            finding = _Finding(sentence_row(entry, topic, self._model(topic), document, articles))
        if known := self._findings.get(finding.own["id"], {}).get(finding.row.get("topic")):
            return known, None
        if AS_TYPED not in finding.own["reasons" if entry.is_link else "warnings"]:
            return finding, "no longer in the results, but found in the file" if entry.id else None
        if entry.id or entry.choice not in ("accept", None):
            raise _NoMatchError(
                "neither the results nor the file hold it. To add it as it is, empty its id"
            )
        return finding, "not found in the file, so it is kept as you typed it"

    def _paper(self, entry: Entry) -> Row:
        for name in _paper_names(vars(entry)):
            ranked = [(_rank(entry, document), document) for document in self._papers.get(name, ())]
            top = max((rank for rank, _ in ranked), default=None)
            best = [document for rank, document in ranked if rank == top]
            if len(best) == 1:
                return best[0]
            if best:
                raise _NoMatchError(f"{len(best)} papers have that {name[0]}. Give the full source")
        raise _NoMatchError(
            "it names no paper of this folder. Give the paper's source, record_id, doi or title"
        )

    def _topic(self, entry: Entry, document: Row) -> str:
        topics: list[str] = document["topics"]
        spellings = {text_key(topic): topic for topic in topics}
        if not entry.topic and len(topics) == 1:
            return topics[0]
        topic = spellings.get(text_key(entry.topic)) or present_name(
            entry.topic, self._topics, topics
        )
        if topic not in topics:
            raise _NoMatchError(f"its topic must be one of: {', '.join(topics)}")
        return topic


def _paper_names(fields: Row) -> list[tuple[str, str]]:
    """The ways to name a paper, surest first. `fields` is an entry's or a documents row."""
    names = {
        "file name": _steps(fields["source"])[-1],
        "record_id": fields["record_id"],
        "doi": re.sub(r"^.*?(?=10\.)", "", fields["doi"] or "", count=1),
        "title": text_key(fields["title"] or ""),
    }
    return [(kind, name.casefold()) for kind, name in names.items() if name]


def _steps(source: str) -> list[str]:
    return re.split(r"[/\\]", unicodedata.normalize("NFC", source))


def _rank(entry: Entry, document: Row) -> tuple[int, bool, bool]:
    """The longest shared end of the path wins; then a file that was read; then an original."""
    steps = zip(_steps(entry.source)[::-1], _steps(document["source"])[::-1], strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], steps)))
    return shared, document["status"] == "ok", not document["duplicate_of"]


def _reads_like(typed: str, stored: str) -> bool:
    """Much the same words, and the very same numbers.

    Saving as Windows-1252 turns − into ? or -, ⁴ into ? or 4, and σ into ? or s.
    """
    typed, stored = typed[:_COMPARED_CHARACTERS], stored[:_COMPARED_CHARACTERS]
    replaced = stored.encode("cp1252", "replace").decode("cp1252")
    lowered = re.sub("[⁰⁴-⁹₀-₉]", lambda raised: str(unicodedata.digit(raised[0])), stored)
    if _numbers(typed) not in map(_numbers, (stored, replaced, lowered)):
        return False
    one, other = (re.sub("[^a-z0-9]", "", text.lower()) for text in (typed, stored))
    return one == other or SequenceMatcher(None, one, other, autojunk=False).ratio() >= _ALIKE


def _numbers(text: str) -> list[str]:
    """With a mark for a minus sign, which may have been saved as a hyphen or a question mark."""
    signed = re.sub(r"(?<![^\s(|=])[−–?](?=[0-9])", "-", text)
    return re.findall(r"(?:(?<![^\s(|=])-)?[0-9]+", signed)
