"""Opens a PDF and gives its pages as lines of repaired text."""

from typing import Any

import pymupdf

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Line, Page, Span
from litsift.articles.typography import raised


def load_pages(data: bytes, options: ReadOptions) -> list[Page]:
    """Every page of the file, those without text included."""
    pymupdf.TOOLS.mupdf_display_errors(False)
    with pymupdf.open(stream=data, filetype="pdf") as document:
        if document.needs_pass:
            raise DocumentError("encrypted", "It needs a password. Save a copy without one.")
        return [_page(page) for page in document]


def _page(page: Any) -> Page:
    blocks = page.get_text("dict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]
    lines = [_line(line, block["number"]) for block in blocks for line in block["lines"]]
    kept = tuple(line for line in lines if line.text.strip())
    return Page(page.number + 1, page.rect.width, page.rect.height, kept)


def _line(line: Any, block: int) -> Line:
    spans = tuple(
        Span(
            raised(span["text"]) if span["flags"] & 1 else span["text"],
            span["bbox"][0],
            span["bbox"][2],
            span["size"],
            span["font"],
            bool(span["flags"] & 16),
            bool(span["flags"] & 2),
            bool(span["flags"] & 1),
        )
        for span in line["spans"]
    )
    main = max(line["spans"], key=lambda span: len(span["text"]))
    x0, y0, x1, y1 = line["bbox"]
    text = "".join(span.text for span in spans)
    style = main["size"], main["font"], bool(main["flags"] & 16)
    return Line(
        text, x0, y0, x1, y1, main["origin"][1], *style, spans, block, line["dir"][0] > 0.99
    )
