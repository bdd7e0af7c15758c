"""Opens a PDF and gives its pages as lines of repaired text."""

import re
from typing import Any

import pymupdf
from pymupdf import mupdf

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.drawn_signs import LARGEST_SIGN, has_gap_before_number, with_drawn_signs
from litsift.articles.pdf.geometry import Box, Page
from litsift.articles.pdf.lines import Raw, build_lines
from litsift.articles.pdf.symbols import SymbolRepair
from litsift.articles.pdf.tight_lines import respace, tight_blocks
from litsift.articles.records import UNKNOWN_GLYPH

_TEXT_BLOCK = 0
_WHITE = 0xFFFFFF
_EXTRACTION = mupdf.FZ_STEXT_CLIP | mupdf.FZ_STEXT_COLLECT_VECTORS | mupdf.FZ_STEXT_LAZY_VECTORS
_FEW_CHARACTERS = 300  # no more than a download stamp or a running head
# MuPDF carries on after these, and only its log tells.
_BROKEN_CONTENT = re.compile("zlib error|read error|syntax errors?; page|content stream is not")
_DOWNLOAD_AGAIN = "Download it again."


def load_pages(data: bytes, options: ReadOptions) -> list[Page]:
    """Every page of the file, those without text included. Annotations are never read.

    Raises:
        DocumentError: The file is `encrypted`, `too_large` or `unreadable`, or it needs
            Tesseract, which is missing.
    """
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        with _open(data, options) as document:
            pages = _read_pages(document)
            if options.ocr:
                pages = [_recognised(document, page) for page in pages]
            return _with_warnings(pages, document, data)
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # the list would grow for as long as we run


def _open(data: bytes, options: ReadOptions) -> Any:
    try:
        document = pymupdf.open(stream=data, filetype="pdf")
        count = 0 if document.needs_pass else document.page_count
    except (RuntimeError, mupdf.FzErrorBase) as error:
        reason = f"It is too damaged to open as a PDF ({error}). {_DOWNLOAD_AGAIN}"
        raise DocumentError("unreadable", reason) from error
    if document.needs_pass:
        reason = "It needs a password to open. Save a copy without one, as `qpdf --decrypt` does."
        raise DocumentError("encrypted", reason)
    if count > options.max_pages:
        reason = f"It has {count} pages, and the limit is {options.max_pages}. Raise --max-pages."
        raise DocumentError("too_large", reason)
    if not count or not document.is_pdf:
        reason = f"It has no pages: it is damaged or cut short. {_DOWNLOAD_AGAIN}"
        raise DocumentError("unreadable", reason)
    return document


def _read_pages(document: Any) -> list[Page]:
    pdf = mupdf.pdf_specifics(document.this)
    repair = SymbolRepair(pdf)
    pages = [_read_page(pdf, repair, number) for number in range(1, document.page_count + 1)]
    for number in repair.review(page for page in pages if not page.ocr):
        pages[number - 1] = _read_page(pdf, repair, number)
    return pages


def _read_page(pdf: Any, repair: SymbolRepair, number: int) -> Page:
    try:
        source = mupdf.pdf_load_page(pdf, number - 1)
        repair.prepare(source.obj())
        page = _extract(source, number, 0)
        if turn := _turn_of_text(page):
            page = _extract(source, number, turn)
    except mupdf.FzErrorBase:
        warning = f"Page {number} is damaged and was not read. {_DOWNLOAD_AGAIN}"
        return Page(number, 1, 1, (), warnings=(warning,))
    if _BROKEN_CONTENT.search(pymupdf.TOOLS.mupdf_warnings()):
        warning = f"Page {number} is damaged, so part of it may be missing. {_DOWNLOAD_AGAIN}"
        return page._replace(warnings=(warning,))
    return page


def _extract(source: Any, number: int, turn: int) -> Page:
    bounds = mupdf.pdf_bound_page(source, mupdf.FZ_CROP_BOX)
    x0, y0, x1, y1 = Box(bounds.x0, bounds.y0, bounds.x1, bounds.y1).turned(turn)
    matrix = mupdf.fz_concat(mupdf.fz_rotate(90 * turn), mupdf.fz_translate(-x0, -y0))
    text = mupdf.FzStextPage(mupdf.FzRect(0, 0, x1 - x0, y1 - y0))
    device = mupdf.fz_new_stext_device(text, mupdf.FzStextOptions(_EXTRACTION))
    mupdf.pdf_run_page_contents(source, device, matrix, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    blocks = _blocks(text)

    written = [block for block in blocks if block["type"] == _TEXT_BLOCK]
    marks, rules = _drawings(blocks)
    lines = build_lines(written)
    if (tight := tight_blocks(lines)) and respace(text, written, tight):
        lines = build_lines(written)
    if not turn and has_gap_before_number(lines):
        marks += _small_pictures(source)
    lines = with_drawn_signs(lines, marks)
    ocr = _is_invisible(written)
    return Page(number, x1 - x0, y1 - y0, tuple(lines), ocr, rules=tuple(rules))


def _blocks(text: Any) -> list[Raw]:
    """Stops PyMuPDF from correcting and clipping each character's box, which is slow."""
    box = text.m_internal.mediabox
    box.x0 = box.y0 = pymupdf.FZ_MIN_INF_RECT
    box.x1 = box.y1 = pymupdf.FZ_MAX_INF_RECT
    setting = pymupdf.TOOLS.unset_quad_corrections()
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        blocks: list[Raw] = pymupdf.TextPage(text).extractDICT()["blocks"]
    finally:
        pymupdf.TOOLS.unset_quad_corrections(setting)
    return blocks


def _drawings(blocks: list[Raw]) -> tuple[list[Box], list[Box]]:
    """The drawings that are as small as a character, and the larger rectangles."""
    marks, rules = [], []
    for block in blocks:
        if block["type"] != _TEXT_BLOCK:
            x0, y0, x1, y1 = box = block["bbox"]
            if x1 - x0 < LARGEST_SIGN and y1 - y0 < LARGEST_SIGN:
                if block["color"] != _WHITE:
                    marks.append(Box(*box))
            elif block["isrect"] and (block["color"] != _WHITE or min(x1 - x0, y1 - y0) < 3):
                rules.append(Box(*box))
    return marks, rules


def _small_pictures(source: Any) -> list[Box]:
    """Bitmaps as small as a character. This runs the page again, so it needs a reason."""
    text = mupdf.FzStextPage(source.super(), mupdf.FzStextOptions(mupdf.FZ_STEXT_PRESERVE_IMAGES))
    blocks = (block.m_internal for block in text)
    boxes = (block.bbox for block in blocks if block.type == mupdf.FZ_STEXT_BLOCK_IMAGE)
    return [Box(b.x0, b.y0, b.x1, b.y1) for b in boxes if b.x1 - b.x0 < LARGEST_SIGN]


def _is_invisible(blocks: list[Raw]) -> bool:
    """A publisher lays recognised text over a scan without ink."""
    spans = [line["spans"][0] for block in blocks for line in block["lines"] if line["spans"]]
    return sum(1 for span in spans if not span["alpha"]) > len(spans) / 2


def _turn_of_text(page: Page) -> int:
    """How a page is to be turned when all but its running head is printed sideways."""
    lengths = [0, 0, 0, 0]
    for line in page.lines:
        lengths[line.turn] += len(line.text)
    turn = lengths.index(max(lengths))
    is_sideways = lengths[0] < _FEW_CHARACTERS < lengths[turn] and lengths[turn] > 2 * lengths[0]
    return turn if is_sideways else 0


def _recognised(document: Any, page: Page) -> Page:
    if not (_is_garbled(page) or _is_scan(document, page)):
        return page
    from litsift.articles.pdf.ocr import recognise

    found = recognise(document[page.number - 1])
    return found if found.lines else page


def _is_garbled(page: Page) -> bool:
    text = "".join([line.text for line in page.lines])
    return text.count(UNKNOWN_GLYPH) > max(20, 0.2 * len(text))


def _is_scan(document: Any, page: Page) -> bool:
    """Next to no text, on a page that is mostly a picture or whose letters are drawn as curves."""
    if page.ocr or page.warnings or sum(len(line.text) for line in page.lines) > _FEW_CHARACTERS:
        return False
    if page.number > document.page_count:  # a late repair can lose pages
        return False
    drawn = document[page.number - 1].get_bboxlog()
    pictured = sum(pymupdf.Rect(box).get_area() for kind, box in drawn if "fill-im" in kind)
    curves = sum(kind == "fill-path" for kind, _ in drawn)
    return bool(pictured > 0.7 * page.width * page.height or (curves > 50 and not page.lines))


def _with_warnings(pages: list[Page], document: Any, data: bytes) -> list[Page]:
    """Says which pages gave no text although they hold some, so that none is lost in silence."""
    cut_short = b"%%EOF" not in data.rstrip(b"\0\t\n\r ")[-2048:]
    damaged = cut_short or document.is_repaired
    if damaged and not any(page.lines for page in pages):
        reason = f"It is damaged or cut short, and no text is left. {_DOWNLOAD_AGAIN}"
        if cut_short or not any(_is_scan(document, page) for page in pages):
            raise DocumentError("unreadable", reason)
    warned = [
        page._replace(warnings=page.warnings + _lost(document, page, damaged)) for page in pages
    ]
    if damaged:
        state = "is cut short" if cut_short else "is damaged and had to be repaired"
        warning = f"The file {state}, so pages or parts of them may be missing. {_DOWNLOAD_AGAIN}"
        warned[0] = warned[0]._replace(warnings=(warning, *warned[0].warnings))
    return warned


def _lost(document: Any, page: Page, damaged: bool) -> tuple[str, ...]:
    if _is_garbled(page):
        return (f"The fonts of page {page.number} do not say what their letters are. Try --ocr.",)
    if _is_scan(document, page):
        return (f"Page {page.number} is a picture. If it holds text, --ocr will read it.",)
    if damaged and not page.lines and not page.warnings:
        return (f"Page {page.number} gave no text.",)
    return ()
