"""Reads the cells of a table, in the XHTML model or the older OASIS (CALS) one."""

from collections.abc import Iterator

from litsift.articles.jats.inline import RunningText, Targets, single_spaced
from litsift.articles.jats.parsing import Element
from litsift.articles.mathml import local_name
from litsift.articles.table_grid import Cell, span


def grids(wrap: Element, targets: Targets) -> Iterator[list[list[Cell]]]:
    """The rows of each table in a `table-wrap` or an `array`."""
    for child in wrap:
        name = local_name(child)
        if name == "alternatives":
            yield from list(grids(child, targets))[:1]
        elif name in ("table", "tgroup", "tbody"):
            yield list(_rows(child, targets, {}, in_header=False))


def _rows(
    element: Element, targets: Targets, columns: dict[str, int], in_header: bool
) -> Iterator[list[Cell]]:
    # The footer may be written before the body.
    for child in sorted(element, key=lambda child: child.tag == "tfoot"):
        name = local_name(child)
        if name in ("tr", "row"):
            yield [_cell(cell, targets, columns, in_header) for cell in child]
        elif name == "colspec":
            columns[child.get("colname", "")] = len(columns)
        else:
            yield from _rows(child, targets, columns, name == "thead")


def _cell(element: Element, targets: Targets, columns: dict[str, int], in_header: bool) -> Cell:
    if len(element):
        running = RunningText(targets, apart=frozenset())
        running.add_content(element)
        text, links = running.finish()
    else:
        text, links = single_spaced(element.text or ""), ()
    is_header = in_header or element.tag == "th"
    if element.tag in ("td", "th"):
        rows, width = element.get("rowspan", "1"), element.get("colspan", "1")
        if rows == width == "1":
            return Cell(text, 1, 1, is_header, links)
        return Cell(text, span(rows), span(width), is_header, links)
    more_rows = element.get("morerows", "0")
    first, last = (columns.get(element.get(name, "?"), 0) for name in ("namest", "nameend"))
    height = 1 if more_rows == "0" else span(more_rows) + 1
    return Cell(text, height, max(1, last - first + 1), is_header, links)
