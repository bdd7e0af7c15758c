"""An entry of a reference list as a `Reference`, with the fields that its markup names."""

import re
from typing import Any
from urllib.parse import unquote

from litsift.articles.html.entries import LABEL, Entry
from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Passage, common_path
from litsift.articles.html.phrases import phrase
from litsift.articles.html.roles import FIELDS
from litsift.articles.records import Reference
from litsift.articles.references import printed_fields, split_notice
from litsift.articles.typography import unraised

_DOI_LINK = re.compile(
    r"(?:doi\.org/|/doi/(?:\w+/)?|(?:doi|access_num|key|id)=)(10\.\d{4,9}/[^\s&?#]+)"
)
_PMID_LINK = re.compile(
    r"(?:/pubmed/|pubmed\.ncbi\.nlm\.nih\.gov/|list_uids=|pmid[=/]|/MED/)(\d{1,9})\b"
    r"|access_num=(\d{1,9})&link_type=MED"
)
# These carry the DOI of the citing article, or of a whole journal or issue.
_UNSAFE_LINK = re.compile(r"#|[Ll]inkout|\(ISSN\)|\.issue-|\.v\d+:\d|[Oo]pen[Uu]rl")
_VIEW = re.compile(r"/(?:abstract|full|e?pdf)$")
_LEFT_BY_LINKS = re.compile(r"[\[(]?\0(?:[\0\s\[\]|·,;»]|\(\0\))*")
_LOOSE_SPACE = re.compile(r" (?:(?=[,;)]|\.(?!\w))|(?<=\( ))")
_NAME_AND_YEAR = re.compile(r"\D{2,60}\d{4}[a-z]?\W?")
_INITIALS = re.compile(r"\b(?:[A-Z]\.?-?){1,4}(?:\s|$)")
_YEAR = re.compile(r"([12]\d{3})([a-z]?)\b")
_LOCATOR = re.compile(r"[A-Za-z]{0,3}\d+")


def references_of(
    entries: list[Entry], addresses: list[list[str]], own_doi: str | None
) -> list[Reference]:
    """A reference for each entry, from its printed text, its markup and its links.

    Args:
        addresses: The `outward_links` of each entry.
        own_doi: The citing article's, which links through the publisher's site carry too.
    """
    texts = [_printed_text(entry) for entry in entries]
    labels = [LABEL.match(text) for text in texts]
    numbered = 2 * sum(map(bool, labels)) > len(labels)
    references = []
    for position, (entry, text, match) in enumerate(zip(entries, texts, labels, strict=True)):
        label: str | None
        if numbered and match:
            label, text = unraised(match[1]), text[match.end() :]
            text = text.removeprefix(f"{label}. ")
        else:
            label = _implied_label(entry, position)
        fields = printed_fields(text, label) | _named_fields(entry)
        fields["doi"] = fields["doi"] or _linked_doi(addresses[position], own_doi, entry)
        fields["pmid"] = fields["pmid"] or _linked_pmid(addresses[position])
        references.append(Reference(**fields))
    return references


def _own_element(entry: Entry) -> Element | None:
    """The element that holds this entry alone. Lines parted by <br> have none."""
    path = common_path(entry)
    for element in reversed(path[-3:]):
        if element.tag == "li":
            return element
    shared = len(entry[0].path) == len(path) and next(path[-1].iter("br"), None) is not None
    return None if shared or path[-1].tag in ("body", "pre") else path[-1]


def _implied_label(entry: Entry, position: int) -> str | None:
    """The number that a browser sets before an item of an <ol>."""
    for element in reversed(entry[0].path[-6:]):
        if element.tag == "ol":
            start = element.get("start", "")
            return str(position + (int(start) if start.isdecimal() and len(start) < 5 else 1))
    return None


def _printed_text(entry: Entry) -> str:
    text = ""
    if len(entry) > 1 and _NAME_AND_YEAR.fullmatch(entry[0].text) and entry[0].linked:
        entry = entry[1:]  # a label, which the entry repeats
    for passage in entry:
        part = _without_link_outs(passage)
        if not text or not part or part[0] in ",.;:)":
            text += part
        elif text[-1].isalnum() and not passage.after_break and not LABEL.fullmatch(text):
            text += ". " + part  # authors, title and journal, each on a line of its own
        else:
            text += " " + part
    return _LOOSE_SPACE.sub("", text).rstrip(" |")


def _without_link_outs(passage: Passage) -> str:
    """The text without "Google Scholar", "PubMed" and their like."""
    text, link_out = passage.text, phrase("link out")
    if len(text) < 30 and link_out.fullmatch(text):
        return ""
    for kind, start, end, _ in passage.spans:
        if kind == "link" and end - start < 40 and link_out.fullmatch(text, start, end):
            text = text[:start] + "\0" * (end - start) + text[end:]
    return " ".join(_LEFT_BY_LINKS.sub(" ", text).split()) if "\0" in text else text


def _named_fields(entry: Entry) -> dict[str, Any]:
    named: dict[str, list[str]] = {}
    for passage in entry:
        for kind, start, end, _ in passage.spans:
            if kind in FIELDS:
                named.setdefault(kind, []).append(passage.text[start:end].strip(" ,;:"))
    if not named:
        return {}

    def first(kind: str) -> str:
        return named.get(kind, [""])[0]

    authors = named.get("surname") or [
        _INITIALS.sub("", a).strip() for a in named.get("author", ())
    ]
    year = _YEAR.search(first("year"))
    volume, page = _LOCATOR.search(first("volume")), _LOCATOR.search(first("page"))
    fields = {
        "authors": tuple(authors),
        "year": year and int(year[1]),
        "year_suffix": year and year[2],
        "title": first("title").rstrip("."),
        "journal": first("journal").rstrip("."),
        "volume": volume and volume[0],
        "first_page": page and page[0],
    }
    return {name: value for name, value in fields.items() if value}


def outward_links(entry: Entry) -> list[str]:
    element = _own_element(entry)
    if element is None:
        anchors = [span.element for passage in entry for span in passage.spans]
    else:
        anchors = list(element.iter("a"))
    return [href for anchor in anchors if (href := anchor.get(b"href"))]


def _linked_pmid(addresses: list[str]) -> str | None:
    for href in addresses:
        may_have_one = "pubmed" in href or "MED" in href or "pmid" in href or "list_uids" in href
        if may_have_one and "scholar" not in href and (match := _PMID_LINK.search(href)):
            return match[1] or match[2]
    return None


def _linked_doi(addresses: list[str], own_doi: str | None, entry: Entry) -> str | None:
    for href in addresses:
        if "10." in href and "scholar" not in href and not _UNSAFE_LINK.search(href):
            match = _DOI_LINK.search(unquote(href) if "%" in href else href)
            if match and match[1].lower() != (own_doi or "").lower():
                printed = " ".join(passage.text for passage in entry)
                if match[1] not in printed or match[1] not in split_notice(printed)[1]:
                    return _VIEW.sub("", match[1])
    return None
