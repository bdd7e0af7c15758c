"""Streams the citations and deletions out of PubMed's baseline and update files."""

import gzip
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from typing import BinaryIO, NamedTuple

from lxml import etree

from litsift.articles.errors import LitsiftError
from litsift.store.ref_source import month_name, ref_source

# Until 2016 a file held bare `MedlineCitation` elements; since then each is in a `PubmedArticle`.
_ROOTS = ("PubmedArticleSet", "MedlineCitationSet")
_ENTRIES = ("PubmedArticle", "MedlineCitation", "PubmedBookArticle", "DeleteCitation")


class Citation(NamedTuple):
    """What is kept of a PubMed record. Of a deleted one, only the PMID."""

    pmid: int
    deleted: bool = False
    doi: str = ""  # lower case, as is `first_page`
    journal: str = ""  # its names, joined by tabs
    year: int = 0
    volume: str = ""
    issue: str = ""
    first_page: str = ""
    first_author: str = ""
    ref_source: str = ""


def read_citations(stream: BinaryIO, name: str) -> Iterator[Citation]:
    """The entries of a plain or gzipped file, in order and in constant memory."""
    is_gzip = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    content: BinaryIO | BufferedIOBase = gzip.GzipFile(fileobj=stream) if is_gzip else stream
    parser = etree.iterparse(content, tag=_ENTRIES, resolve_entities=False, no_network=True)
    try:
        for _, element in parser:
            parent = element.getparent()
            if parent is not None and parent.tag in _ROOTS:
                yield from _entries(element)
                element.clear()
                while element.getprevious() is not None:
                    del parent[0]
    except (etree.XMLSyntaxError, EOFError, zlib.error, gzip.BadGzipFile, ValueError) as error:
        raise LitsiftError(
            f"{name} is damaged or is not XML ({error}), and nothing of it was indexed."
            " Download it again."
        ) from error
    if parser.root.tag not in _ROOTS:
        raise LitsiftError(
            f"{name} is not PubMed XML: it starts with <{parser.root.tag}>, not <{_ROOTS[0]}>."
            " Give PubMed's baseline and update files."
        )


def _entries(element: etree._Element) -> Iterator[Citation]:
    if element.tag == "DeleteCitation":
        for pmid in element.iterfind("PMID"):
            yield Citation(int(pmid.text or ""), deleted=True)
    for medline in element.iter("MedlineCitation"):
        yield _citation(
            medline, _text(element, "PubmedData/ArticleIdList/ArticleId[@IdType='doi']")
        )
        break


def _citation(medline: etree._Element, listed_doi: str) -> Citation:
    doi = _text(medline, "Article/ELocationID[@EIdType='doi'][@ValidYN='Y']") or listed_doi
    if not doi and medline.find("Article/ELocationID[@ValidYN='N']") is None:
        doi = _text(medline, "Article/ELocationID[@EIdType='doi']")
    paths = (
        "MedlineJournalInfo/MedlineTA",
        "Article/Journal/ISOAbbreviation",
        "Article/Journal/Title",
    )
    names = list(dict.fromkeys(filter(None, (_text(medline, path) for path in paths))))
    issued = medline.find("Article/Journal/JournalIssue")
    volume, issue, date = _text(issued, "Volume"), _text(issued, "Issue"), _date(issued)
    pages = (
        _text(medline, "Article/Pagination/MedlinePgn")
        or _text(medline, "Article/Pagination/StartPage")
        or _text(medline, "Article/ELocationID[@EIdType='pii']")
    )
    year = re.search(r"\d{4}", date)
    return Citation(
        pmid=int(_text(medline, "PMID")),
        doi=doi.lower(),
        journal="\t".join(names),
        year=int(year[0]) if year else 0,
        volume=volume,
        issue=issue,
        first_page=re.split(r"[-,; ]", pages)[0].lower(),
        first_author=_text(medline, "Article/AuthorList/Author[1]/LastName"),
        ref_source=ref_source(names[0] if names else "", date, volume, issue, pages, doi),
    )


def _date(issued: etree._Element | None) -> str:
    month = month_name(_text(issued, "PubDate/Month")) or _text(issued, "PubDate/Season")
    parts = (_text(issued, "PubDate/Year"), month, _text(issued, "PubDate/Day").lstrip("0"))
    return " ".join(filter(None, parts)) or _text(issued, "PubDate/MedlineDate")


def _text(element: etree._Element | None, path: str) -> str:
    return "" if element is None else (element.findtext(path) or "").strip()
