"""PDF bytes to drafts. `read_pages` lists the stages; docs/methods/pdf.md explains them."""

from dataclasses import replace

from litsift.articles.draft import Draft
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Page
from litsift.articles.pdf.layout.boxes import find_boxes
from litsift.articles.pdf.layout.coverage import check_left_out, check_text_layer
from litsift.articles.pdf.layout.entries import split_entries
from litsift.articles.pdf.layout.furniture import Stripped, strip_furniture
from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.metadata import read_metadata
from litsift.articles.pdf.layout.notes import build_notes
from litsift.articles.pdf.layout.order import reading_order
from litsift.articles.pdf.layout.prose import build_blocks
from litsift.articles.pdf.layout.reference_lists import gather_reference_lists
from litsift.articles.pdf.layout.roles import assign_roles
from litsift.articles.pdf.layout.stories import Story, share_tables, split_stories
from litsift.articles.pdf.pages import load_pages
from litsift.articles.pdf.tables import extract_tables
from litsift.articles.references import parse_reference

_NO_PROSE = "The file has some text, but no prose or table was found in it. Check the original."
_NO_BEGINNING = "The file holds only the end of this article: it starts on an earlier page."


def read(data: bytes, options: ReadOptions) -> list[Draft]:
    """Read the articles in a PDF: usually one, but a page of letters gives several.

    Raises:
        DocumentError: The file cannot be opened, or is a scan without text.
    """
    return read_pages(load_pages(data, options), options)


def read_pages(loaded: list[Page], options: ReadOptions) -> list[Draft]:
    """The articles on these pages."""
    furniture = strip_furniture(loaded)
    warnings = [warning for page in loaded for warning in page.warnings]
    warnings += check_text_layer(furniture.pages, options)
    pages, tables = extract_tables(furniture.pages)
    boxes = [box for page in find_boxes(pages) for box in reading_order(page)]
    joiner = LineJoiner(box.text for box in boxes)
    heads = "\n".join(line.text for _, line in furniture.heads)
    stories = split_stories(gather_reference_lists(boxes), heads)
    share_tables(stories, tables)
    drafts = [_draft(story, furniture, joiner, warnings, len(stories) > 1) for story in stories]
    if not any(draft.blocks for draft in drafts):
        drafts[0] = replace(drafts[0], warnings=(*drafts[0].warnings, _NO_PROSE))
    return drafts


def _draft(
    story: Story, furniture: Stripped, joiner: LineJoiner, warnings: list[str], shares_file: bool
) -> Draft:
    passages = assign_roles(story)
    warnings = [*warnings, *check_left_out(passages), *[_NO_BEGINNING] * story.is_leftover]
    entries = [entry for listed in story.lists for entry in split_entries(listed.boxes)]
    return Draft(
        format="pdf",
        metadata=read_metadata(passages, furniture, joiner, shares_file=shares_file),
        blocks=tuple(build_blocks(passages, story.tables, joiner)),
        references=tuple(parse_reference(joiner.join(e.text), e.label) for e in entries if e.text),
        notes=tuple(build_notes(passages, joiner)),
        ocr=any(page.ocr for page in furniture.pages),
        warnings=tuple(dict.fromkeys(warnings)),
    )
