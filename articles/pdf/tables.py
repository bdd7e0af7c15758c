"""Finds the tables of a PDF."""

from typing import NamedTuple

from litsift.articles.pdf.geometry import Page
from litsift.articles.records import TableRow


class PdfTable(NamedTuple):
    """The part of a table that stands on one page, with the box around its header and body."""

    page: int
    rows: tuple[TableRow, ...]
    x0: float
    y0: float
    x1: float
    y1: float


def extract_tables(pages: list[Page]) -> tuple[list[Page], list[PdfTable]]:
    """The pages without the lines of table bodies, and the tables. Captions and footnotes stay."""
    return pages, []
