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
from litsift.articles.html.regions import cell_of
from litsift.articles.html.roles import FLOATS
from litsift.articles.table_grid import Cell, span, table_blocks

_LONGEST_LABEL = 25  # "Extended Data Table 12."
_IN_FLOAT = FLOATS | {"table"}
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
        return " ".join(passage.text for passage in self.cells) or self.caption_key

    @property
    def caption_key(self) -> str:
        return "".join(filter(str.isalnum, "".join(p.text[:100] for p in self.caption[:3])))[:40]

    @property
    def is_preview(self) -> bool:
        """A thumbnail's label, or a table whose cells are cut short, numbers included."""
        if not self.cells:
            return self.is_labelled and self.size < 12
        return 5 * sum(
            passage.text.endswith("…") and len(passage.text) > 1 for passage in self.cells
        ) > len(self.cells)

    @property
    def is_labelled(self) -> bool:
        return bool(self.caption and phrase("label").match(self.caption[0].text))

    @property
    def lacks_its_table(self) -> bool:
        """The page shows the table as a picture, or only links to it."""
        return not self.cells and self.is_called("tab")

    def is_called(self, abbreviation: str) -> bool:
        opening = self.caption[0].text[:3].lower() if self.caption else ""
        return opening == abbreviation and self.is_labelled


def find_floats(placed: list[Placed]) -> list[Float]:
    floats: list[Float] = []
    current: Float | None = None
    for at, (passage, headings, use) in enumerate(placed):
        if use == "note" and current and not passage.roles.isdisjoint(_IN_FLOAT):
            current.footnotes.append(passage)
        if use not in ("body", "abstract"):
            continue
        part = _part(passage, current)
        if (part or current) and _is_control(passage):
            continue
        if not part:
            current = None
            continue
        holder = passage.outermost("float")
        if current is None or _begins_another(passage, part, holder, current):
            # The parts of a table, or its preview and its full form, share one caption.
            is_next_part = current and current.cells and part == "cell" and holder is current.holder
            caption = current.caption if current and is_next_part else []
            current = Float(at, headings, holder, caption)
            floats.append(current)
        if part == "cell":
            current.table = passage.outermost("table")
            current.cells.append(passage)
        elif part == "note" or (current.cells and current.caption):
            current.footnotes.append(passage)
        else:
            current.caption.append(passage)
    return floats


def own_floats(floats: list[Float], text: range) -> list[Float]:
    """Those within the text, and labelled ones anywhere. Of repeated ones, the fullest."""
    fullest: dict[str, Float] = {}
    for item in floats:
        if (item.is_labelled or item.at in text) and not item.is_preview:
            key = item.key
            if key not in fullest or item.size > fullest[key].size:
                fullest[key] = item
    with_table = {item.caption_key for item in fullest.values() if item.cells}
    kept = (item for item in fullest.values() if item.cells or item.key not in with_table)
    return sorted(kept, key=lambda item: item.at)


def _is_control(passage: Passage) -> bool:
    """ "View larger image", "Download" and their like."""
    text = passage.text
    if len(text) > 150 or "table" in passage.roles:
        return False
    if not passage.is_prose and phrase("control").match(text):
        return True
    return passage.linked >= 0.8 * len(text) and not phrase("label").match(text)


def _part(passage: Passage, current: Float | None) -> str:
    roles = passage.roles
    if "table note" in roles and (current and current.cells):
        return "note"
    if "table" in roles and "caption" not in roles:
        return "note" if "tfoot" in [e.tag for e in passage.path[-5:]] else "cell"
    if not roles.isdisjoint(FLOATS) or _opens_caption(passage):
        return "caption"
    if current and current.holder is None:
        if current.cells:
            return "note" if passage.text.startswith(_FOOTNOTE_MARKS) else ""
        if current.is_labelled and sum(len(p.text) for p in current.caption) < _LONGEST_LABEL:
            return "" if passage.level and len(current.caption) > 1 else "caption"
    return ""


def _opens_caption(passage: Passage) -> bool:
    """ "Table 2. Doses" does, and so does "Table 2 Doses" in bold; "Table 2 shows" does not."""
    label = phrase("label").match(passage.text)
    if not label:
        return False
    is_bold = passage.level or any(s.kind == "bold" and not s.start for s in passage.spans)
    goes_on_in_capital = passage.text[label.end() :].lstrip()[:1].isupper()
    return bool(phrase("caption line").match(passage.text) or (is_bold and goes_on_in_capital))


def _begins_another(passage: Passage, part: str, holder: Element | None, current: Float) -> bool:
    if holder is not None and current.holder is not None and holder is not current.holder:
        return True
    if part == "cell":
        return current.is_called("fig") or current.table not in (None, passage.outermost("table"))
    if part == "note":
        return False
    return current.is_labelled and _opens_caption(passage)


def float_blocks(item: Float, number: int, targets: Targets) -> Iterator[Block]:
    """The caption, then the rows of table `number` if the float is a table."""
    caption = joined(_once(item.caption)) if item.caption else None
    notes = joined(item.footnotes) if item.footnotes else None
    if caption:
        yield targets.block(caption, "caption", item.headings)
    if item.table is not None:
        yield from table_blocks(
            _rows(item.table, item.cells, targets),
            table=number,
            caption=caption.text if caption else "",
            footnote=notes.text if notes else "",
            headings=item.headings,
        )
    if notes:
        yield targets.block(notes, "caption", item.headings)


def _once(passages: list[Passage]) -> list[Passage]:
    """Pages repeat a caption for the enlarged view."""
    return list({passage.text: passage for passage in passages}.values())


def _rows(table: Element, passages: list[Passage], targets: Targets) -> list[list[Cell]]:
    contents = {
        cell: joined(list(inside))
        for cell, inside in groupby(passages, lambda passage: cell_of(passage, table))
    }
    rows: dict[Element | None, list[Cell]] = {}
    for row, elements in groupby(table.iter("td", "th"), Element.getparent):
        cells = list(elements)
        holder = next(cells[0].iterancestors("thead", "tfoot", "table"))
        if holder is not table and (holder.tag != "thead" or holder.getparent() is not table):
            continue
        for element in cells:
            text, links = targets.marked(contents[element]) if element in contents else ("", ())
            rows.setdefault(row, []).append(
                Cell(
                    text,
                    span(element.get(b"rowspan")),
                    span(element.get(b"colspan")),
                    element.tag == "th" or holder.tag == "thead",
                    links,
                )
            )
    return list(rows.values())
