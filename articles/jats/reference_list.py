"""Reads references: tagged fields are believed, and untagged entries are parsed as printed."""

import re
from collections.abc import Iterable
from dataclasses import replace

from litsift.articles.identifiers import doi_in, pmid_in
from litsift.articles.jats.inline import Targets, single_spaced, text_of
from litsift.articles.jats.parsing import Element
from litsift.articles.records import Reference
from litsift.articles.references import parse_reference

_CITATIONS = ("mixed-citation", "element-citation", "citation", "nlm-citation")
_NAMES = frozenset({"name", "string-name", "collab"})
_IDENTIFIERS = frozenset({"pub-id", "object-id", "ext-link", "uri"})
_TYPEFACES = frozenset({"italic", "bold", "sc", "sup", "sub", "underline"})
# What goes in front of a field where the markup leaves punctuation to the style sheet.
_JOINTS = {"volume": ";", "fpage": ":", "elocation-id": ":", "lpage": "-", "month": " ", "day": " "}
_YEAR = re.compile(r"(\d{4})([a-z]?)\b")
_WORD = re.compile(r"[^\W\d]{3}")


def read_references(refs: Iterable[Element]) -> tuple[list[Reference], Targets]:
    """The entries, and which of them each id stands for."""
    references: list[Reference] = []
    targets: dict[str, tuple[int, ...]] = {}
    for ref in refs:
        label = next(ref.iterchildren("label"), None)
        number = text_of(label).strip("[]().: ")
        # A longer label repeats the authors and the year.
        reference = _reference(ref, number if 0 < len(number) <= 6 else None)
        if _WORD.search(reference.text):
            for element in (ref, *ref):
                if name := element.get("id"):
                    targets[name] = (len(references),)
            references.append(reference)
    return references, targets


def href(element: Element) -> str:
    """The `xlink:href`, whatever became of its namespace."""
    return next((str(value) for name, value in element.items() if str(name).endswith("href")), "")


def _reference(ref: Element, label: str | None) -> Reference:
    forms = [read_citation(citation, label) for citation in ref.iter(*_CITATIONS)]
    if not forms:
        return parse_reference(
            " ".join(text_of(part) for part in ref if part.tag != "label"), label
        )
    if len(forms) == 1:
        return forms[0]
    citations = list(ref.iter(*_CITATIONS))
    if citations[0].tag == citations[1].tag and ref.find("citation-alternatives") is None:
        # Several works under one number.
        return replace(forms[0], text=" ".join(form.text for form in forms))
    # One work, as printed and as tagged.
    printed, tagged = forms[:2] if citations[0].tag == "mixed-citation" else forms[1::-1]
    fields = {name: value for name, value in vars(tagged).items() if value and name != "text"}
    return replace(printed, **fields)


def read_citation(citation: Element, label: str | None = None) -> Reference:
    """A citation element of any kind, or a `related-article` or `product`."""
    entry = _Entry()
    text = single_spaced(entry.written(citation))
    fields = entry.fields
    year = _YEAR.search(fields.get("year", ""))
    doi = doi_in(fields.get("doi")) or doi_in(text)
    pmid = fields.get("pmid") or pmid_in(text)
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
        doi=doi,
        pmid=pmid,
    )
    if year and tagged.authors and source:
        return tagged
    known = {name: value for name, value in vars(tagged).items() if value}
    return replace(parse_reference(text, label), **known)


class _Entry:
    """Writes a citation out as text, and notes its fields on the way."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.authors: list[str] = []
        self.editors: list[str] = []

    def written(self, parent: Element, names: list[str] | None = None) -> str:
        """The content, with punctuation supplied wherever two fields would touch."""
        text = parent.text or ""
        touches = False
        previous = ""
        for child in parent:
            tag = child.tag
            piece = self._piece(child, tag, self.authors if names is None else names)
            if piece and touches and tag not in _TYPEFACES:
                text = _joined(text.rstrip(), previous, tag, piece)
            else:
                text += piece
            tail = child.tail
            if tail:
                text += tail
            if piece or tail:
                touches = tag not in _TYPEFACES and (not tail or tail.isspace())
                previous = tag
        return text

    def _piece(self, element: Element, tag: str, names: list[str]) -> str:
        if tag in _NAMES:
            surname, written = _name(element)
            if surname:
                names.append(surname)
            return written
        if tag == "person-group":
            is_author = element.get("person-group-type", "author") in ("author", "allauthors")
            return self.written(element, self.authors if is_author else self.editors).strip()
        if tag in _IDENTIFIERS:
            return self._identifier(element)
        if tag == "etal":
            return element.text or "et al."
        if tag in ("comment", "named-content", "date") and len(element):
            return self.written(element)
        text = text_of(element) if len(element) else element.text or ""
        if tag not in self.fields and not text.isspace():
            self.fields[tag] = single_spaced(text)
        return text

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


def _name(element: Element) -> tuple[str, str]:
    """The surname, and the whole name as it is to be written."""
    if element.tag == "collab" or not len(element):
        written = text_of(element)
        if element.tag == "collab":
            return written, written
        return parse_reference(written).first_author or written, written
    surname, pieces = "", [element.text or ""]
    for part in element:
        text = text_of(part) if len(part) else part.text or ""
        if part.tag == "surname":
            surname = text.strip()
        pieces += (text, part.tail or " ")
    return surname, "".join(pieces).strip()


def _joined(text: str, previous: str, tag: str, piece: str) -> str:
    if tag == "issue":
        return f"{text}({piece})"
    if previous in _NAMES and (tag in _NAMES or tag == "etal"):
        return f"{text}, {piece}"
    if not text[-1:].isalnum() and not text.endswith(")"):
        return f"{text} {piece}"
    joint = _JOINTS.get(tag, ". ")
    return text + (" " if tag == "volume" and previous == "source" else joint) + piece
