"""The figures of the report's first page, gathered while the rows stream past."""

import heapq
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode

from litsift.reports.plain_text import without_controls
from litsift.reports.report_items import OUTCOMES, outcome, paper_label
from litsift.store.rows import Row

_HIT_BINS = (0, 1, 2, 3, 6, 11, 21, 51)  # the least count of each
_SCORE_BINS = 20
_RICHEST = 10
_CONFIDENCES = {"check": "To check", "sure": "Sure", "none": "No target named"}


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    href: str | None = None
    style: str = ""
    hint: str = ""


class Overview:
    """Copies of an article count as duplicates, and in no other figure."""

    def __init__(self) -> None:
        self.outcomes = Counter[str]()
        self.hits = Counter[str]()
        self.links = Counter[str]()
        self._hit_bins = Counter[int]()
        self._score_bins = Counter[int]()
        self._richest: list[tuple[int, str, str, str]] = []

    def add_paper(self, document: Row) -> None:
        self.outcomes[outcome(document)] += 1
        if document["status"] == "ok" and not document["duplicate_of"]:
            self._hit_bins[bisect_right(_HIT_BINS, document["hits"]) - 1] += 1
            if document["hits"]:
                about = (document["source"], paper_label(document), document["title"] or "")
                push = heapq.heappush if len(self._richest) < _RICHEST else heapq.heappushpop
                push(self._richest, (document["hits"], *about))

    def add_hit(self, row: Row) -> None:
        if row["duplicate_of"] or row["decision"] == "reject":
            return
        self.hits.update(
            all=1,
            values=len(row["values"]),
            tables=row["kind"] == "table",
            cited=row["origin"] == "cited",
            warned=bool(row["warnings"]),
        )
        if row["score"] is not None:
            self._score_bins[min(int(row["score"] * _SCORE_BINS), _SCORE_BINS - 1)] += 1

    def add_link(self, item: Row) -> None:
        if not item["duplicate_of"] and item["tags"]["decision"] != "reject":
            self.links[item["tags"]["confidence"]] += 1

    def outcome_bars(self) -> list[Bar]:
        names = [name for name in {**OUTCOMES, **self.outcomes} if self.outcomes[name]]
        return [
            Bar(OUTCOMES.get(name, name), self.outcomes[name], _view("papers", outcome=name), name)
            for name in names
        ]

    def hits_per_paper_bars(self) -> list[Bar]:
        ends = (*_HIT_BINS[1:], None)
        return [
            Bar(_span(least, end), self._hit_bins[index])
            for index, (least, end) in enumerate(zip(_HIT_BINS, ends, strict=True))
        ]

    def score_bars(self) -> list[Bar]:
        first = min([_SCORE_BINS // 2, *self._score_bins])
        return [
            Bar(f"{index / _SCORE_BINS:.2f}".removeprefix("0"), self._score_bins[index])
            for index in range(first, _SCORE_BINS)
        ]

    def richest_bars(self) -> list[Bar]:
        return [
            Bar(label, hits, _view("hits", paper=source), "hits", without_controls(title))
            for hits, source, label, title in sorted(self._richest, reverse=True)
        ]

    def link_bars(self) -> list[Bar]:
        return [
            Bar(label, self.links[name], _view("links", confidence=name), name)
            for name, label in _CONFIDENCES.items()
            if self.links[name]
        ]


def _span(least: int, end: int | None) -> str:
    if end is None:
        return f"{least}+"
    return str(least) if end == least + 1 else f"{least}–{end - 1}"


def _view(name: str, **filters: str) -> str:
    return f"#{name}?{urlencode(filters, errors='replace')}"
