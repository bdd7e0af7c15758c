"""Checks that the pages have text, so that a scan is never taken for an article without hits."""

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Page
from litsift.articles.pdf.layout import cues

_LEAST_IN_FILE = 100  # characters; a scan may still carry a stamp or a page number
_LEAST_ON_PAGE = 8
_MOST_LISTED = 12


def check_text_layer(pages: list[Page], options: ReadOptions) -> list[str]:
    """A warning that names the pages without text, if there are any.

    Raises:
        DocumentError: No page has text.
    """
    lengths = [_length(page) for page in pages]
    textless = [page for page, n in zip(pages, lengths, strict=True) if n < _LEAST_ON_PAGE]
    if sum(lengths) < _LEAST_IN_FILE and (textless or not pages):
        raise DocumentError(
            "no_text",
            "It has no text, and OCR found none in its images. Look for a better copy."
            if options.ocr
            else "It has no text layer, so it is probably a scan. Run again with --ocr to read it.",
        )
    # The page loader has already named the pages that it knows to be pictures or damaged.
    empty = [page.number for page in textless if not page.warnings]
    if not empty:
        return []
    listed = ", ".join(map(str, empty[:_MOST_LISTED])) + (", …" * (len(empty) > _MOST_LISTED))
    which = f"page {listed}" if len(empty) == 1 else f"{len(empty)} pages ({listed})"
    remedy = "OCR found none either." if options.ocr else "If scanned, --ocr would read it."
    return [f"There is no text on {which}. {remedy}"]


def _length(page: Page) -> int:
    """The characters that are not a stamp's, counted only as far as matters."""
    length = 0
    for line in page.lines:
        length += 0 if cues.STAMP.match(line.text) else len(line.text)
        if length >= _LEAST_IN_FILE:
            break
    return length
