"""Puts a page's boxes in reading order, by cutting it into bands and the bands into columns."""

from litsift.articles.pdf.layout.boxes import Box

_Extent = tuple[float, float]
_DEEPEST = 12


def reading_order(boxes: list[Box], depth: int = 0) -> list[Box]:
    """Top to bottom, and column by column wherever a gutter runs through."""
    if len(boxes) < 2:
        return boxes
    parts = _regions(boxes)
    if len(parts) == 1:
        parts = _columns(boxes)
    if len(parts) == 1:
        parts = _bands(boxes)
    if len(parts) == 1 or depth > _DEEPEST:
        # Text that flows around a figure leaves no straight cut; the file's own order is the best.
        return sorted(boxes, key=lambda box: box.drawn)
    return [box for part in parts for box in reading_order(part, depth + 1)]


def _bands(boxes: list[Box]) -> list[list[Box]]:
    bands: list[list[Box]] = []
    bottom = 0.0
    for box in sorted(boxes, key=lambda box: box.y0):
        if not bands or box.y0 > bottom:
            bands.append([])
            bottom = box.y1
        bands[-1].append(box)
        bottom = max(bottom, box.y1)
    return bands


def _columns(boxes: list[Box]) -> list[list[Box]]:
    columns: list[list[Box]] = []
    right = 0.0
    for box in sorted(boxes, key=lambda box: box.x0):
        if not columns or box.x0 > right:
            columns.append([])
            right = box.x1
        columns[-1].append(box)
        right = max(right, box.x1)
    return columns


def _extents(spans: list[_Extent]) -> list[_Extent]:
    """The stretches of the page's width that hold text; gutters lie between them."""
    merged: list[_Extent] = []
    for left, right in sorted(spans):
        if not merged or left > merged[-1][1]:
            merged.append((left, right))
        elif right > merged[-1][1]:
            merged[-1] = (merged[-1][0], right)
    return merged


def _regions(boxes: list[Box]) -> list[list[Box]]:
    """Bands, rejoined where a gap in one column merely happens to face a gap in the next."""
    regions: list[list[Box]] = []
    filled: list[_Extent] = []
    for band in _bands(boxes):
        own = _extents([(box.x0, box.x1) for box in band])
        both = _extents(filled + own)
        if (
            regions
            and len(both) > 1
            and not (len(filled) > 1 and _starts_afresh(regions[-1], band))
        ):
            regions[-1] += band
            filled = both
        else:
            regions.append(band)
            filled = own
    return regions


def _starts_afresh(above: list[Box], band: list[Box]) -> bool:
    """Whether the columns above are finished, as before a new article or a reference list."""
    prose = [box for box in above[-60:] if len(box.lines) > 2]
    if not prose or band[0].y0 - max(box.y1 for box in above[-60:]) < 1.2 * prose[0].size:
        return False
    columns = _columns(prose)
    if len(columns) < 2:
        return False
    first = min(band, key=lambda box: box.x0)
    if first.size > 1.4 * prose[0].size and first.x0 < columns[1][0].x0 < first.x1:
        return True
    if not any(abs(box.size - columns[0][-1].size) < 0.5 for box in columns[-1]):
        return False
    drawn = [max(box.drawn for box in column) for column in columns]
    return drawn == sorted(drawn) and drawn[-1] < first.drawn and first.x0 < columns[1][0].x0
