"""Puts a page's boxes in reading order, by cutting it into bands and the bands into columns."""

from operator import itemgetter

from litsift.articles.pdf.layout.boxes import Box, same_size

_Extent = tuple[float, float]
_DEEPEST = 12


def reading_order(boxes: list[Box]) -> list[Box]:
    """Top to bottom, and column by column wherever a gutter runs through; insets come last."""
    hosts = [box for box in boxes if len(box.lines) > 3][:40]
    insets = {id(box): box for host in hosts for box in boxes if _is_inset(box, host)}
    return _cut([box for box in boxes if id(box) not in insets], 0) + _cut([*insets.values()], 0)


def _is_inset(box: Box, host: Box) -> bool:
    """A pull quote or a caption that the prose flows around may block the gutter."""
    return (
        box.x0 < host.x1 - 3
        and host.x0 + 3 < box.x1
        and box.y0 < host.y1 - 3
        and host.y0 + 3 < box.y1
        and len(box.text) < len(host.text)
        and (box.font != host.font or not same_size(host.size, box.size))
    )


def _cut(boxes: list[Box], depth: int) -> list[Box]:
    if len(boxes) < 2:
        return boxes
    parts = _regions(boxes)
    if len(parts) == 1:
        parts = _columns(boxes)
        if not _side_by_side(parts):
            parts = _bands(boxes)
    if len(parts) == 1 or depth > _DEEPEST:
        # Text that flows around a figure leaves no straight cut; the file's own order is the best.
        return sorted(boxes, key=lambda box: box.drawn)
    return [box for part in parts for box in _cut(part, depth + 1)]


def _side_by_side(columns: list[list[Box]]) -> bool:
    """A short heading at the left, lower down than a centred byline, is not a column before it."""
    heights = [(min(b.y0 for b in column), max(b.y1 for b in column)) for column in columns]
    return len(_extents(heights)) < len(columns)


def _bands(boxes: list[Box]) -> list[list[Box]]:
    return _between_gaps([(box.y0, box.y1) for box in boxes], boxes)


def _columns(boxes: list[Box]) -> list[list[Box]]:
    return _between_gaps([(box.x0, box.x1) for box in boxes], boxes)


def _between_gaps(extents: list[_Extent], boxes: list[Box]) -> list[list[Box]]:
    """The boxes in groups, parted wherever their extents along one axis leave a gap."""
    groups: list[list[Box]] = []
    reach = 0.0
    for (start, end), box in sorted(zip(extents, boxes, strict=True), key=itemgetter(0)):
        if not groups or start > reach:
            groups.append([])
            reach = end
        groups[-1].append(box)
        reach = max(reach, end)
    return groups


def _extents(spans: list[_Extent]) -> list[_Extent]:
    """The stretches of the page's width that hold text; gutters lie between them."""
    merged: list[_Extent] = []
    for left, right in sorted(spans):
        if not merged or left > merged[-1][1]:
            merged.append((left, right))
        elif right > merged[-1][1]:
            merged[-1] = (merged[-1][0], right)
    return merged


def _width(boxes: list[Box]) -> list[_Extent]:
    return _extents([(box.x0, box.x1) for box in boxes])


def _regions(boxes: list[Box]) -> list[list[Box]]:
    """Bands, rejoined where a gap in one column merely happens to face a gap in the next."""
    regions: list[list[Box]] = []
    filled: list[_Extent] = []
    previous: list[Box] = []
    for band in _bands(boxes):
        both = _extents(filled + _width(band))
        if (
            regions
            and len(both) > 1
            and not (len(filled) > 1 and _starts_afresh(regions[-1], band))
        ):
            regions[-1] += band
            filled = both
        else:
            if regions and len(regions[-1]) > len(previous) and _heads_band(previous, band):
                del regions[-1][-len(previous) :]
                band = previous + band
            regions.append(list(band))
            filled = _width(band)
        previous = band
    return _with_column_tops(regions)


def _with_column_tops(regions: list[list[Box]]) -> list[list[Box]]:
    """Beside a figure one column starts higher than the other, and is not a region of its own."""
    merged: list[list[Box]] = []
    for region in regions:
        filled = _width(region) if merged else []
        while len(filled) > 1 and merged and len(above := _width(merged[-1])) == 1:
            if len(_extents(filled + above)) != len(filled):
                break
            region = merged.pop() + region
        merged.append(region)
    return merged


def _heads_band(row: list[Box], band: list[Box]) -> bool:
    """Headings belong with the text under them, not with short lines above."""
    is_close = band[0].y0 - row[-1].y1 < 2.5 * row[-1].size
    if not is_close or any(len(box.lines) > 1 for box in row):
        return False
    return all(box.bold for box in row) or len(_width(row + band)) > 1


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
