"""PDF bytes to drafts. `read` lists the stages; docs/methods/pdf.md explains them."""

from litsift.articles.draft import Draft
from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Page
from litsift.articles.pdf.layout.abstract import mark_abstract
from litsift.articles.pdf.layout.boxes import find_boxes
from litsift.articles.pdf.layout.entries import split_entries
from litsift.articles.pdf.layout.furniture import strip_furniture
from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.metadata import read_metadata
from litsift.articles.pdf.layout.order import reading_order
from litsift.articles.pdf.layout.prose import build_blocks
from litsift.articles.pdf.layout.reference_lists import gather_reference_lists
from litsift.articles.pdf.layout.roles import assign_roles, body_style
from litsift.articles.pdf.layout.stories import split_stories
from litsift.articles.pdf.pages import load_pages
from litsift.articles.pdf.tables import extract_tables
from litsift.articles.references import parse_reference


def read(data: bytes, options: ReadOptions) -> list[Draft]:
    """Read the articles in a PDF: usually one, but a page of letters gives several."""
    return read_pages(load_pages(data, options), options)


def read_pages(loaded: list[Page], options: ReadOptions) -> list[Draft]:
    stripped = strip_furniture(loaded)
    pages, tables = extract_tables(stripped.pages)
    boxes = [box for page in find_boxes(pages) for box in reading_order(page)]
    if sum(len(box.text) for box in boxes) < 100:
        raise DocumentError("no_text", "It is a scan with no text layer. Run again with --ocr.")
    joiner = LineJoiner(box.text for box in boxes)
    heads = [line.text for _, line in stripped.heads]
    drafts = []
    for story in split_stories(gather_reference_lists(boxes), "\n".join(heads)):
        body = body_style(story)
        passages = assign_roles(story, body, tables)
        mark_abstract(passages, body)
        entries = [entry for found in story.lists for entry in split_entries(found.boxes)]
        drafts.append(
            Draft(
                format="pdf",
                metadata=read_metadata(passages, heads, joiner),
                blocks=tuple(build_blocks(passages, [] if drafts else tables, joiner)),
                references=tuple(parse_reference(joiner.join(e.text), e.label) for e in entries),
                notes=tuple(joiner.join(p.box.text) for p in passages if p.role in ("note", "front")),
                ocr=any(page.ocr for page in loaded),
                warnings=tuple(dict.fromkeys(w for page in loaded for w in page.warnings)),
            )
        )
    return drafts
