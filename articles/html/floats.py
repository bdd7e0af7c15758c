"""Tables with their captions and footnotes, and the captions of figures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from litsift.articles.draft import Block
from litsift.articles.html.links import Targets
from litsift.articles.html.markup import Element
from litsift.articles.html.outline import Placed
from litsift.articles.html.passages import Passage, joined
from litsift.articles.html.phrases import phrase
from litsift.articles.html.regions import FLOATS, cell_of
from litsift.articles.table_grid import Cell, span, table_blocks

_LONGEST_LABEL = 25  # "Extended Data Table 12."
_FOOTNOTE_MARKS = tuple("*†‡§¶")


@dataclass
class Float:
    """A figure or a table, which begins at index `at` of the passages."""

    at: int
    headings: tuple[str, ...]
    holder: Element | None
    caption: list[Passage] = field(default_factory=list)
    table: Element | None = None
    cells: list[Passage] = field(default_factory=list)
    footnotes: list[Passage] = field(default_factory=list)

    @property
    def passages(self) -> list[Passage]:
        return self.caption + self.cells + self.footnotes

    @property
    def size(self) -> int:
        return sum(len(passage.text) for passage in self.passages)

    @property
    def key(self) -> str:
        """The same for a float and for its copy in a gallery or an enlarged view."""
        if self.is_labelled:
            caption = "".join(passage.text for passage in self.caption)
            if len(caption) > _LONGEST_LABEL:
                return "".join(filter(str.isalnum, caption[:100]))[:40]
        return " ".join(passage.text for passage in self.cells or self.passages)

    @property
    def is_labelled(self) -> bool:
        return bool(self.caption and phrase("label").match(self.caption[0].text))

    @property
    def lacks_its_table(self) -> bool:
        """The page shows the table as a picture, or only links to it."""
        return self.is_labelled and not self.cells and self.caption[0].text[:3].lower() == "tab"


def find_floats(placed: list[Placed]) -> list[Float]:
    floats: list[Float] = []
    current = None
    for at, (passage, headings, use) in enumerate(placed):
        if use not in ("body", "abstract") or _is_control(passage):
            continue
        part = _part(passage, current)
        if not part:
            current = None
            continue
        holder = next((r.element for r in passage.regions if r.role == "float"), None)
        if current is None or _begins_another(passage, part, holder, current):
            current = Float(at, headings, holder)
            floats.append(current)
        if part == "cell":
            current.table = _table_of(passage)
            current.cells.append(passage)
        elif part == "note" or (current.cells and current.caption):
            current.footnotes.append(passage)
        else:
            current.caption.append(passage)
    return floats


def _table_of(passage: Passage) -> Element | None:
    return next((r.element for r in passage.regions if r.role == "table"), None)


def _is_control(passage: Passage) -> bool:
    """ "View larger image", "Download" and their like."""
    if len(passage.text) > 80 or passage.region("table") is not None:
        return False
    if phrase("site line").match(passage.text):
        return True
    return passage.linked >= len(passage.text) - 3 > 0 and not phrase("label").match(passage.text)


def _part(passage: Passage, current: Float | None) -> str:
    roles = passage.roles
    if "table note" in roles and (current and current.cells):
        return "note"
    if "table" in roles and "caption" not in roles:
        return "note" if any(e.tag == "tfoot" for e in passage.path[-5:]) else "cell"
    if not roles.isdisjoint(FLOATS) or phrase("caption line").match(passage.text):
        return "caption"
    if current and current.holder is None:
        if current.cells:
            return "note" if passage.text.startswith(_FOOTNOTE_MARKS) else ""
        if current.is_labelled and sum(len(p.text) for p in current.caption) < _LONGEST_LABEL:
            return "" if passage.level and len(current.caption) > 1 else "caption"
    return ""


def _begins_another(passage: Passage, part: str, holder: Element | None, current: Float) -> bool:
    if holder is not None and current.holder is not None and holder is not current.holder:
        return True
    if part == "cell":
        is_figure = current.is_labelled and current.caption[0].text[:3].lower() == "fig"
        return is_figure or current.table not in (None, _table_of(passage))
    if part == "note":
        return False
    return current.is_labelled and bool(phrase("caption line").match(passage.text))


def float_blocks(item: Float, number: int, targets: Targets) -> Iterator[Block]:
    """The caption, then the rows of table `number` if the float is a table."""
    caption = joined(_once(item.caption)) if item.caption else None
    notes = joined(item.footnotes) if item.footnotes else None
    if caption:
        yield Block(caption.text, "caption", item.headings, links=targets.links(caption))
    if item.table is not None:
        yield from table_blocks(
            _rows(item.table, item.cells, targets),
            table=number,
            caption=caption.text if caption else "",
            footnote=notes.text if notes else "",
            headings=item.headings,
        )
    if notes:
        yield Block(notes.text, "caption", item.headings, links=targets.links(notes))


def _once(passages: list[Passage]) -> list[Passage]:
    """Pages repeat a caption for the enlarged view."""
    return list({passage.text: passage for passage in passages}.values())


def _rows(table: Element, passages: list[Passage], targets: Targets) -> list[list[Cell]]:
    contents = {
        cell: joined(list(inside))
        for cell, inside in groupby(passages, lambda passage: cell_of(passage, table))
    }
    rows: dict[Element | None, list[Cell]] = {}
    for element in table.iter("td", "th"):
        row = element.getparent()
        holder = next(element.iterancestors("thead", "tfoot", "table"))
        if holder is not table and (holder.tag != "thead" or holder.getparent() is not table):
            continue
        content = contents.get(element)
        rows.setdefault(row, []).append(
            Cell(
                content.text if content else "",
                span(element.get("rowspan")),
                span(element.get("colspan")),
                element.tag == "th" or holder.tag == "thead",
                targets.links(content) if content and content.linked else (),
            )
        )
    return list(rows.values())
