"""Recognises the text of a scanned page with the Tesseract program."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from statistics import median
from typing import Any

import pymupdf
from lxml import etree

from litsift.articles.errors import DocumentError
from litsift.articles.pdf.characters import tidy
from litsift.articles.pdf.geometry import Line, Page, Span

_DOTS_PER_INCH = 300
_MOST_PIXELS = 40e6  # a poster is rendered more coarsely, so that it fits in memory
_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_WIDEST_SPACE = 1.5  # ems; Tesseract runs the cells of a table row together
_SIZE_NOISE = 0.15


def recognise(page: Any) -> Page:
    """A PyMuPDF page as Tesseract reads it.

    Raises:
        DocumentError: Tesseract is missing or fails.
    """
    width, height = page.rect.width, page.rect.height
    scale = min(_DOTS_PER_INCH / 72, (_MOST_PIXELS / max(1, width * height)) ** 0.5)
    matrix = pymupdf.Matrix(scale, scale)
    picture = page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, annots=False)
    hocr = _run_tesseract(picture.tobytes("pgm"), round(scale * 72))
    lines = tuple(_lines(hocr, scale))
    return Page(page.number + 1, width, height, lines, ocr=bool(lines))


def _run_tesseract(picture: bytes, dots_per_inch: int) -> bytes:
    program = shutil.which("tesseract")
    if program is None:
        raise DocumentError(
            "no_text",
            "It is a scan, and --ocr needs the tesseract program, which is not on the PATH."
            " Install it (apt install tesseract-ocr, or brew install tesseract) and run again.",
        )
    command = [program, "stdin", "stdout", "--dpi", str(dots_per_inch), "hocr"]
    # Every core already has a reader, and Tesseract's threads would only fight over them.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    result = subprocess.run(command, input=picture, capture_output=True, env=environment)
    if result.returncode or not result.stdout:
        cause = " ".join(result.stderr.decode(errors="replace").split())[-300:]
        raise DocumentError(
            "no_text",
            f"It is a scan, and Tesseract failed on it ({cause})."
            " Check that `tesseract --list-langs` lists eng.",
        )
    return result.stdout


def _lines(hocr: bytes, scale: float) -> Iterator[Line]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    root = etree.fromstring(hocr, parser)
    rows = [
        (block, row, _properties(row, scale))
        for block, paragraph in enumerate(root.iterfind(".//*[@class='ocr_par']"))
        for row in paragraph
        if row.get("class") in _LINE_CLASSES and "baseline" in row.get("title", "")
    ]
    # Measured sizes wobble from line to line, which would look like changes of style.
    usual = median([found["x_size"][0] for _, _, found in rows] or [0])
    for block, row, found in rows:
        size = (
            usual if abs(found["x_size"][0] - usual) < _SIZE_NOISE * usual else found["x_size"][0]
        )
        baseline = found["bbox"][3] + found["baseline"][1]
        for spans in _runs_of_words(row, scale, round(size, 1)):
            yield _line(spans, baseline, block)


def _properties(element: etree._Element, scale: float) -> dict[str, list[float]]:
    """hOCR's `title="bbox 1 2 3 4; x_size 40"`, in points."""
    entries = (entry.split() for entry in element.get("title", "").split(";"))
    return {name: [float(value) / scale for value in values] for name, *values in entries}


def _runs_of_words(row: etree._Element, scale: float, size: float) -> list[list[Span]]:
    runs: list[list[Span]] = []
    for word in row:
        if text := tidy(str(word.xpath("string()")).strip()):
            x0, _, x1, _ = _properties(word, scale)["bbox"]
            if not runs or x0 - runs[-1][-1].x1 > _WIDEST_SPACE * size:
                runs.append([])
            runs[-1].append(Span(text, x0, x1, size, "OCR", False, False, False))
    return runs


def _line(words: list[Span], baseline: float, block: int) -> Line:
    spans = (*(word._replace(text=word.text + " ") for word in words[:-1]), words[-1])
    text, size = "".join(span.text for span in spans), spans[0].size
    box = spans[0].x0, baseline - 0.8 * size, spans[-1].x1, baseline + 0.2 * size
    return Line(text, *box, baseline, size, "OCR", False, spans, block, True)
