"""Says when text could not be read, so that it is never taken for text without hits."""

from collections import Counter

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.geometry import Page
from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.passages import Passage

_LEAST_IN_FILE = 100  # characters; a scan may still carry a stamp or a page number
_LEAST_ON_PAGE = 8
_MOST_LEFT_OUT = 1200  # characters of words on one page; few figures hold as many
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
    remedy = "OCR found none either." if options.ocr else "If scanned, --ocr would read it."
    return [f"There is no text on {_named(empty)}. {remedy}"]


def check_left_out(passages: list[Passage]) -> list[str]:
    """A warning that names the pages where many words made no paragraph."""
    left_out: Counter[int] = Counter()
    for passage in passages:
        if passage.role == "stray" and cues.plainness(passage.box.text) > 0.85:
            left_out[passage.box.page] += len(passage.box.text)
    pages = sorted(page for page, length in left_out.items() if length > _MOST_LEFT_OUT)
    if not pages:
        return []
    return [
        f"Text on {_named(pages)} was left out, as it forms neither prose nor a table."
        " Check the original."
    ]


def _named(pages: list[int]) -> str:
    listed = ", ".join(map(str, pages[:_MOST_LISTED])) + (", …" * (len(pages) > _MOST_LISTED))
    return f"page {listed}" if len(pages) == 1 else f"{len(pages)} pages ({listed})"


def _length(page: Page) -> int:
    """The characters that are not a stamp's, counted only as far as matters."""
    length = 0
    for line in page.lines:
        length += 0 if cues.STAMP.match(line.text) else len(line.text)
        if length >= _LEAST_IN_FILE:
            break
    return length
