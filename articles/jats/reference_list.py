"""Reads references: tagged fields are believed, and untagged entries are parsed as printed."""

import re
from collections.abc import Iterable
from dataclasses import replace

from litsift.articles.identifiers import doi_in
from litsift.articles.jats.inline import Targets, single_spaced, text_of
from litsift.articles.jats.parsing import Element
from litsift.articles.records import Reference
from litsift.articles.reference_authors import read_authors
from litsift.articles.references import parse_reference, split_label
from litsift.articles.typography import raised

_CITATIONS = ("mixed-citation", "element-citation", "citation", "nlm-citation")
_NAMES = frozenset({"name", "string-name", "collab"})
_FIELDS = frozenset(
    {"year", "article-title", "chapter-title", "data-title", "source", "volume", "issue"}
    | {"fpage", "lpage", "elocation-id"}
)
_IDENTIFIERS = frozenset({"pub-id", "object-id", "ext-link", "uri"})
_TYPEFACES = frozenset({"italic", "bold", "sc", "sup", "sub", "underline"})
# What goes in front of a field where the markup leaves punctuation to the style sheet.
_JOINTS = {"volume": ";", "fpage": ":", "elocation-id": ":", "lpage": "-", "month": " ", "day": " "}
_YEAR = re.compile(r"(\d{4})([a-z]?)\b")
_BARE_DOI = re.compile(r"10\.\d+/[!-$&-~]+\w")
_WORD = re.compile(r"[^\W\d]{3}")


def read_references(refs: Iterable[Element]) -> tuple[list[Reference], Targets]:
    """The entries, and which of them each id stands for."""
    references: list[Reference] = []
    targets: dict[str, tuple[int, ...]] = {}
    for ref in refs:
        parts = list(ref)
        reference = _reference(parts)
        if _WORD.search(reference.text):
            for element in (ref, *parts):
                if name := element.get("id"):
                    targets[name] = (len(references),)
            references.append(reference)
    return references, targets


def href(element: Element) -> str:
    """The `xlink:href`, whatever became of its namespace."""
    return next((str(value) for name, value in element.items() if str(name).endswith("href")), "")


def _reference(parts: list[Element]) -> Reference:
    label = None
    citations: list[Element] = []
    others = []
    for part in parts:
        tag = part.tag
        if tag == "label":
            number = text_of(part).strip("[]().: ")
            label = number if 0 < len(number) <= 6 else None  # a longer one is author and year
        elif tag in _CITATIONS:
            citations.append(part)
        elif tag == "citation-alternatives":
            citations += {form.tag: form for form in reversed(part)}.values()
        else:
            others.append(part)
    if not citations:
        return parse_reference(" ".join(map(text_of, others)), label)
    forms = [read_citation(citation, label) for citation in citations]
    if len(forms) == 1:
        return forms[0]
    if citations[0].tag == citations[1].tag:
        # Several works under one number.
        return replace(forms[0], text=" ".join(form.text for form in forms))
    # One work, as printed and as tagged.
    printed, tagged = forms[:2] if citations[0].tag == "mixed-citation" else forms[1::-1]
    fields = {name: value for name, value in vars(tagged).items() if value and name != "text"}
    return replace(printed, **fields)


def read_citation(citation: Element, label: str | None = None) -> Reference:
    """A citation element of any kind, or a `related-article` or `product`."""
    entry = _Entry()
    text, label = split_label(single_spaced(entry.written(citation, entry.authors)), label)
    fields = entry.fields
    year = _YEAR.search(fields.get("year", ""))
    doi = fields.get("doi", "").strip()
    title = fields.get("article-title") or fields.get("chapter-title") or fields.get("data-title")
    source = fields.get("source")
    in_journal = bool(title or "volume" in fields)
    tagged = Reference(
        text=text,
        label=label,
        authors=tuple(entry.authors or entry.editors),
        year=int(year[1]) if year else None,
        year_suffix=year[2] if year else "",
        title=title if in_journal else source,
        journal=source if in_journal else None,
        volume=fields.get("volume"),
        issue=fields.get("issue"),
        first_page=fields.get("fpage") or fields.get("elocation-id"),
        last_page=fields.get("lpage"),
        doi=doi if _BARE_DOI.fullmatch(doi) else doi_in(doi),
        pmid=fields.get("pmid"),
    )
    lacks_page = tagged.volume and not tagged.first_page
    lacks_identifier = (not doi and "10." in text) or (not tagged.pmid and "PMID" in text)
    if year and tagged.authors and source and not lacks_page and not lacks_identifier:
        return tagged
    known = {name: value for name, value in vars(tagged).items() if value}
    return replace(parse_reference(text, label), **known)


class _Entry:
    """Writes a citation out as text, and notes its fields on the way."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.authors: list[str] = []
        self.editors: list[str] = []

    def written(self, parent: Element, names: list[str]) -> str:
        """The content, with punctuation supplied wherever two fields would touch."""
        text = parent.text or ""
        touching = ""  # the tag of the field that ends `text`, if one does
        for child in parent:
            tag = child.tag
            if tag in _FIELDS:
                piece = text_of(child) if len(child) else child.text or ""
                if tag == "source" and text.endswith("."):
                    text += " "
                if tag not in self.fields and (value := single_spaced(piece)):
                    self.fields[tag] = value
            elif tag in _NAMES:
                piece = _name(child, names)
            else:
                piece = self._other(child, tag, names)
            if piece:
                is_field = tag not in _TYPEFACES
                text = (
                    _joined(text, touching, tag, piece) if touching and is_field else text + piece
                )
                touching = tag if is_field else ""
            if tail := child.tail:
                text += tail
                touching = touching if tail.isspace() else ""
        return text

    def _other(self, element: Element, tag: str, names: list[str]) -> str:
        if tag == "person-group":
            is_author = element.get("person-group-type", "author") in ("author", "allauthors")
            return self.written(element, self.authors if is_author else self.editors).strip()
        if tag in _IDENTIFIERS:
            return self._identifier(element)
        if tag == "etal":
            return element.text or "et al."
        if tag in ("comment", "named-content", "date"):
            return self.written(element, names)
        if tag == "sup":
            return raised(text_of(element))
        return text_of(element) if len(element) else element.text or ""

    def _identifier(self, element: Element) -> str:
        text = element.text or ""
        if len(element):
            text = text_of(element)
        kind = element.get("pub-id-type") or element.get("ext-link-type")
        if kind in ("pmid", "pubmed", "medline"):
            if (number := (text or href(element)).strip()).isdecimal():
                self.fields["pmid"] = number
        elif kind == "doi":
            self.fields.setdefault("doi", text if "10." in text else href(element))
        elif "doi.org/" in (address := href(element)):
            self.fields.setdefault("doi", address)
        # Other identifiers are the archive's additions, not part of the entry as printed.
        return text if kind == "doi" or element.tag in ("ext-link", "uri") else ""


def _name(element: Element, surnames: list[str]) -> str:
    """The name as it is to be written. Its surname is added to the list."""
    if not len(element) or element.tag == "collab":
        written = text_of(element)
        if written:
            is_group = element.tag == "collab"
            surnames += (written,) if is_group else read_authors(written)[0][:1]
        return written
    written = element.text or ""
    for part in element:
        text = text_of(part) if len(part) else part.text or ""
        if text and part.tag == "surname":
            surnames.append(single_spaced(text))
        written += text + (part.tail or " ")
    return written.strip()


def _joined(text: str, previous: str, tag: str, piece: str) -> str:
    text = text.rstrip()
    if previous in _NAMES and (tag in _NAMES or tag == "etal"):
        return f"{text}, {piece}"
    if tag == "issue":
        return f"{text}({piece})"
    is_punctuated = not text[-1:].isalnum() and not text.endswith(")")
    if is_punctuated or (tag == "volume" and previous == "source"):
        return f"{text} {piece}"
    return text + _JOINTS.get(tag, ". ") + piece
