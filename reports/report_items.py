"""Rows as the report's scripts show them. An item's `tags` are what its filters select on."""

import posixpath

from litsift.reports.plain_text import without_controls
from litsift.reports.sheets import cell_spans
from litsift.store.decisions import Decision
from litsift.store.rows import Row

# Every paper has exactly one outcome. A status that is not listed here stands for itself.
OUTCOMES = {
    "hits": "With hits",
    "links": "Comment-on links, no hits",
    "none": "Read, no hits",
    "duplicate": "Duplicate",
    "skipped": "Skipped",
    "no_text": "Scanned, no text",
    "no_full_text": "No full text",
    "no_file": "Record without a file",
    "unreadable": "Unreadable",
    "encrypted": "Needs a password",
    "unsupported": "Unsupported format",
    "too_large": "Too large",
    "timeout": "Took too long",
}
_VALUE_FIELDS = ("value", "sd", "low", "high", "unit")


def outcome(document: Row) -> str:
    if document["status"] != "ok":
        return str(document["status"])
    if document["duplicate_of"]:
        return "duplicate"
    return "hits" if document["hits"] else "links" if document["links"] else "none"


def paper_label(row: Row) -> str:
    """Such as "Vale 2031"; the file's name when the author is not known."""
    if not row["first_author"]:
        return without_controls(posixpath.basename(row["source"]))
    return without_controls(f"{row['first_author']} {row['year'] or ''}".strip())


def paper_item(document: Row) -> Row:
    return {
        **_paper(document),
        **_texts(document, "journal", "reason", "warnings"),
        **{field: document[field] for field in ("hits", "links", "ocr", "topics", "run")},
        "tags": {"outcome": outcome(document), "warned": _yes_or_no(document["warnings"])},
    }


def hit_item(row: Row) -> Row:
    table, cells = row["table"], cell_spans(row)
    return {
        **_paper(row),
        **_finding(row),
        **_texts(row, "section", "keyword", "warnings"),
        **({} if cells else _texts(row, "before", "after")),
        "topic": row["topic"],
        "article": row["article"],
        "marks": _marks(row, 0, len(row["text"])),
        "values": [_value(value, row["text"]) for value in row["values"]],
        "table": {
            **_texts(table, "number", "caption", "group", "footnote", "headers"),
            "cells": [_marks(row, start, end) for start, end in cells],
        }
        if cells
        else None,
        "tags": {
            **_finding_tags(row, row),
            **{field: row[field] for field in ("kind", "origin", "topic")},
            "warned": _yes_or_no(row["warnings"]),
        },
    }


def link_item(row: Row, target: Row | None) -> Row:
    """`target` is None for a comment whose target could not be named."""
    item = {**_paper(row), "article": row["article"], "genre": row["genre"], "is_link": True}
    if target is None:
        tags = {**_finding_tags(row, {"decision": None}), "confidence": "none"}
        return item | {"tags": tags}
    return {
        **item,
        **_finding(target),
        **_texts(target, "sentence", "reasons", "found_in", "disagreement"),
        "target_doi": target["doi"],
        "tags": {**_finding_tags(row, target), "confidence": target["confidence"]},
    }


def unmatched_item(decision: Decision, reason: str) -> Row:
    return {
        **_texts(vars(decision), "text", "verdict", "note", "place"),
        "source": decision.source,
        "reason": reason,
        "tags": {"verdict": decision.verdict or "note"},
    }


def _value(value: Row, text: str) -> Row:
    stated = {name: value[name] for name in _VALUE_FIELDS if value[name] is not None}
    return stated | {"printed": without_controls(text[value["start"] : value["end"]])}


def _paper(row: Row) -> Row:
    about = _texts(row, "title", "doi", "record_id", "duplicate_of")
    return about | {"source": row["source"], "label": paper_label(row)}


def _finding(row: Row) -> Row:
    return _texts(row, "id", "text", "page", "score", "decision", "note")


def _finding_tags(row: Row, finding: Row) -> dict[str, str]:
    return {"decision": finding["decision"] or "undecided", "copy": _yes_or_no(row["duplicate_of"])}


def _yes_or_no(value: object) -> str:
    return "yes" if value else "no"


def _texts(row: Row, *fields: str) -> Row:
    return {field: _inert(row[field]) for field in fields}


def _inert(value: object) -> object:
    if isinstance(value, list):
        return [_inert(each) for each in value]
    return without_controls(value) if isinstance(value, str) else value


def _marks(row: Row, start: int, end: int) -> list[str]:
    """`text[start:end]` in pieces, of which every second one is a value."""
    cuts = [start]
    for value in sorted(row["values"], key=lambda value: value["start"]):
        left, right = max(value["start"], cuts[-1]), min(value["end"], end)
        if left < right:
            cuts += [left, right]
    text = without_controls(row["text"])
    return [text[left:right] for left, right in zip(cuts, [*cuts[1:], end], strict=True)]
