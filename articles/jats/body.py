"""Walks an article's abstracts, body and back matter, and collects blocks and notes."""

import re

from litsift.articles.draft import Block
from litsift.articles.jats.inline import FLOATS, RunningText, Targets, text_of
from litsift.articles.jats.parsing import Element
from litsift.articles.jats.scanned import scanned_text
from litsift.articles.jats.tables import grids
from litsift.articles.records import UNKNOWN_GLYPH, Kind, Reference
from litsift.articles.table_grid import table_blocks

Headings = tuple[str, ...]

_APART_FROM_PARAGRAPH = FLOATS | {"list", "def-list", "preformat"}
_PARAGRAPHS = frozenset({"p", "attrib", "verse-group", "preformat", "def-item", "disp-formula"})
_SECTIONS = frozenset({"sec", "app", "ack", "notes", "boxed-text", "abstract", "trans-abstract"})
_FIGURES = frozenset({"fig", "supplementary-material", "media", "graphic", "chem-struct-wrap"})
_SKIPPED = frozenset(
    {"title", "label", "ref-list", "glossary", "bio", "sec-meta", "kwd-group", "permissions"}
    | {"sig-block", "object-id", "code", "alt-text", "long-desc"}
)
_DEFAULT_TITLES = {"ack": "Acknowledgements", "app": "Appendix", "abstract": "Abstract"}
_ABOUT_ANOTHER_ARTICLE = re.compile(
    r"(?:related|linked|companion|original) (?:research )?(?:articles?|papers?|content)"
    r"|see (?:related|also|linked)|(?:a )?comment(?:ary)? on\b",
    re.IGNORECASE,
)


class BodyReader:
    """Call `read` on each part in turn; the results gather in the attributes."""

    def __init__(self, targets: Targets) -> None:
        self.blocks: list[Block] = []
        self.notes: list[str] = []
        self.scanned_references: list[Reference] = []
        self.ocr = False
        self.picture_tables = 0  # tables that the file holds only as an image
        self._targets = targets
        self._table_count = 0

    def read(self, element: Element, kind: Kind = "body", headings: Headings = ()) -> None:
        tag = element.tag
        if tag == "preformat" and "ocr" in element.get("preformat-type", ""):
            self._read_scanned(element, kind, headings)
        elif tag in _PARAGRAPHS:
            self._read_paragraph(element, kind, headings)
        elif tag in ("table-wrap", "array"):
            self._read_table(element, headings)
        elif tag in _FIGURES or tag == "caption":
            self._read_caption(element, headings)
        elif tag == "fn" or (tag == "boxed-text" and _is_about_another_article(element)):
            self.notes += filter(None, map(text_of, element.iter("p")))
        elif tag in _SKIPPED:
            return
        elif (element.text or "").strip():  # text outside any paragraph
            self._read_paragraph(element, kind, headings)
        else:
            if tag in _SECTIONS and (title := _title(element)):
                headings = (*headings, title)
            for child in element:
                self.read(child, kind, headings)

    def _read_paragraph(self, element: Element, kind: Kind, headings: Headings) -> None:
        running = RunningText(self._targets, _APART_FROM_PARAGRAPH)
        running.add_content(element)
        self._add(running, kind, headings)

    def _add(self, running: RunningText, kind: Kind, headings: Headings) -> str:
        text, links = running.finish()
        if text and text != UNKNOWN_GLYPH:  # a picture on its own
            self.blocks.append(Block(text, kind, headings, links=links))
        for element in running.floats:
            self.read(element, kind, headings)
        return text

    def _read_caption(self, element: Element, headings: Headings) -> str:
        """Label, title and legend as one block. The title need not end in a full stop."""
        label = text_of(element.find("label"))
        caption = element if element.tag == "caption" else element.find("caption")
        texts: list[str] = []
        for part in () if caption is None else caption:
            running = RunningText(self._targets)
            if label and not texts:
                running.add_text(label + (" " if label[-1] in ".:|" else ". "))
            running.add_content(part)
            texts.append(self._add(running, "caption", headings))
        for paragraph in element.iterchildren("p") if element is not caption else ():
            self._read_paragraph(paragraph, "caption", headings)
        return " ".join(filter(None, texts)) or label

    def _read_table(self, wrap: Element, headings: Headings) -> None:
        caption = self._read_caption(wrap, headings)
        foot = wrap.find("table-wrap-foot")
        footnote = RunningText(self._targets, apart=frozenset())
        if foot is not None:
            footnote.add_content(foot)
        text, links = footnote.finish()
        tables = list(grids(wrap, self._targets))
        for rows in tables:
            self.blocks += table_blocks(
                rows, table=self._table_count, caption=caption, footnote=text, headings=headings
            )
        if text:
            self.blocks.append(Block(text, "caption", headings, links=links))
        for child in wrap.iterchildren("list", "def-list", "preformat"):
            self.read(child, "caption", headings)
        self.picture_tables += not tables and wrap.find(".//graphic") is not None
        self._table_count += 1

    def _read_scanned(self, element: Element, kind: Kind, headings: Headings) -> None:
        paragraphs, references = scanned_text("".join(map(str, element.itertext())))
        self.blocks += [Block(text, kind, headings) for text in paragraphs]
        self.scanned_references += references
        self.ocr = True


def _title(section: Element) -> str:
    title = next(section.iterchildren("title"), None)
    if title is None and section.tag == "boxed-text":
        title = section.find("caption/title")
    return text_of(title) or _DEFAULT_TITLES.get(section.tag, "")


def _is_about_another_article(box: Element) -> bool:
    opening = next(box.iter("title", "p"), None)
    return bool(_ABOUT_ANOTHER_ARTICLE.match(text_of(opening)))
