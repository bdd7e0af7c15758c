"""Settings that the readers obey."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. Past a limit it is refused as `too_large`, naming the option.

    Attributes:
        ocr: Read scanned pages through Tesseract, at several seconds a page.
        max_pages: Most pages in a PDF (`--max-pages`).
        max_depth: Deepest nesting of elements in XML or HTML (`--max-depth`).
    """

    ocr: bool = False
    max_pages: int = 2000
    max_depth: int = 250
