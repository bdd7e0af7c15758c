"""Comment-on links as PubMed XML, valid against NLM's DTD.

Every article at either end of a link gets one `PubmedArticle`. It holds the article's
`CommentsCorrectionsList`, and of the rest only what identifies it or the DTD demands.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from lxml import etree

from litsift.store.ref_source import month_name, row_pages, row_ref_source
from litsift.store.rows import Row

_PROLOGUE = b"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st January 2025//EN" \
"https://dtd.nlm.nih.gov/ncbi/pubmed/out/pubmed_250101.dtd">
"""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_KEPT = ("targets", "sentence", "reasons")


@dataclass(eq=False)
class _Record:
    fields: Row = field(default_factory=dict)
    links: dict[tuple[str, "_Record"], str] = field(default_factory=dict)  # to each one's note


def write_pubmed_xml(rows: Iterable[Row], stream: BinaryIO, *, unchecked: bool = False) -> int:
    """Write the links of `comments` rows, and return how many were held back.

    A wrong link shows on two public records. So a `check` link is held back until someone has
    accepted it, unless `unchecked` asks for it, with a `Note` that says so.
    """
    records: dict[str, _Record] = {}
    held_back = 0
    for row in rows:
        for target in row["targets"]:
            is_settled = target["confidence"] == "sure" or target.get("decision") == "accept"
            if is_settled or unchecked:
                note = "" if is_settled else " ".join(("Not checked.", *target["reasons"]))
                _link(_record(records, row), _record(records, target), note)
            else:
                held_back += 1
    stream.write(_PROLOGUE + b"<PubmedArticleSet>\n")
    for record in dict.fromkeys(records.values()):
        if record.links:
            stream.write(etree.tostring(_article(record), encoding="utf-8", pretty_print=True))
    stream.write(b"</PubmedArticleSet>\n")
    return held_back


def _link(comment: _Record, target: _Record, note: str) -> None:
    # A reply that is filed under its letter's DOI has no record of its own to link from.
    if comment is not target and comment.links.get(("CommentOn", target)) != "":
        comment.links["CommentOn", target] = target.links["CommentIn", comment] = note


def _record(records: dict[str, _Record], row: Row) -> _Record:
    """The one record for this article, however many rows name it."""
    keys = list(_keys(row))
    known = (records[key] for key in keys if key in records)
    record = next((r for r in known if not _differ(r.fields, row)), None) or _Record()
    given = {name: value for name, value in row.items() if value and name not in _NOT_KEPT}
    # An article knows its own details better than those who cite it.
    record.fields = record.fields | given if "source" in row else given | record.fields
    for key in (*keys, f"record {id(record)}"):
        records.setdefault(key, record)
    return record


def _keys(row: Row) -> Iterator[str]:
    for name in ("pmid", "doi"):
        if row.get(name):
            yield f"{name} {row[name].lower()}"
    place = [row.get(name) for name in ("first_author", "year", "volume", "first_page")]
    if all(place):
        yield f"place {place}".lower()
    if "source" in row:
        yield f"file {row['source']} {row.get('article')}"


def _differ(one: Row, other: Row) -> bool:
    for name in ("pmid", "doi"):
        if one.get(name) and other.get(name):
            return bool(one[name].lower() != other[name].lower())
    return False


def _article(record: _Record) -> etree._Element:
    fields = record.fields
    root = etree.Element("PubmedArticle")
    citation = _add(root, "MedlineCitation", Status="In-Process")
    _add(citation, "PMID", fields.get("pmid"), Version="1")  # required, so empty when unknown
    _describe(_add(citation, "Article", PubModel="Print"), record)
    abbreviation = fields.get("journal_abbreviation") or fields.get("journal")
    _add(_add(citation, "MedlineJournalInfo"), "MedlineTA", abbreviation)
    links = _add(citation, "CommentsCorrectionsList")
    for (relation, other), note in record.links.items():
        link = _add(links, "CommentsCorrections", RefType=relation)
        _add(link, "RefSource", row_ref_source(other.fields) or other.fields.get("source"))
        if pmid := other.fields.get("pmid"):
            _add(link, "PMID", pmid, Version="1")
        if note:
            _add(link, "Note", note)
    if source := fields.get("source"):
        _add(citation, "GeneralNote", f"Read from {source}")
    return root


def _describe(article: etree._Element, record: _Record) -> None:
    fields = record.fields
    journal = _add(article, "Journal")
    issue = _add(journal, "JournalIssue", CitedMedium="Internet")
    for tag in ("Volume", "Issue"):
        if value := fields.get(tag.lower()):
            _add(issue, tag, value)
    date = _add(issue, "PubDate")
    _add(date, "Year" if "year" in fields else "MedlineDate", fields.get("year"))
    if "year" in fields and (month := month_name(str(fields.get("month")))):
        _add(date, "Month", month)
    if "journal" in fields:
        _add(journal, "Title", fields["journal"])
    _add(article, "ArticleTitle", fields.get("title"))
    if "first_page" in fields or "doi" not in fields:
        _add(_add(article, "Pagination"), "MedlinePgn", row_pages(fields))
    if "doi" in fields:
        _add(article, "ELocationID", fields["doi"], EIdType="doi")
    _add(article, "Language", "und")  # MEDLINE's code for undetermined
    is_comment = any(relation == "CommentOn" for relation, _ in record.links)
    kind, code = ("Comment", "D016420") if is_comment else ("Journal Article", "D016428")
    _add(_add(article, "PublicationTypeList"), "PublicationType", kind, UI=code)


def _add(
    parent: etree._Element, tag: str, text: object = None, **attributes: str
) -> etree._Element:
    element = etree.SubElement(parent, tag, attributes)
    element.text = _NOT_XML.sub("\ufffd", str(text)) if text else None
    return element
