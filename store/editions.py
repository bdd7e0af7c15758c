"""Groups the files that are editions of one article, going by their names alone."""

import re
from collections.abc import Iterable, Iterator

from litsift.store.items import Item

# XML has the publisher's own structure. Plain text cannot be read, but PMC ships it alongside.
_PREFERENCE = {"xml": 0, "nxml": 0, "pdf": 1, "txt": 2}
_PMC_NAME = re.compile(r"(PMC\d+)(?:\.(\d+))?")
_IN_ARCHIVE = re.compile(r"([^/]*)\.(?:zip|tar|tgz|tar\.\w+)/(.*)", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def version_key(source: str) -> str | None:
    """What the versions of a PMC article share; None for any other file.

    Loose files are `PMC123.2/PMC123.2.xml`. In bulk archives the name stays the same, and the
    later archive has the newer copy.
    """
    if "/PMC" not in source:
        return None
    stem, preference = _split(source)
    folder, _, name = stem.rpartition("/")
    pmc = _PMC_NAME.fullmatch(name)
    if not pmc or preference is None:
        return None
    if pmc[2]:
        return f"pmc:{folder.removesuffix('/' + name)}/{pmc[1]}"
    member = _in_archive(stem)
    return f"pmc:{member[2]}" if member else None


def editions(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Each article's files, best first, in the order in which the articles were found."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        group = groups.setdefault(_key(item.source), [])
        if item.record:
            group[:] = [other for other in group if other.source != item.source or other.record]
        if all(other.source != item.source for other in group):
            group.append(item)
    for key, group in groups.items():
        if len(group) == 1:
            yield group
        elif key.startswith("pmc:") or len({_split(i.source)[1] for i in group}) == len(group):
            yield ranked(group)
        else:
            # Such as a.pdf beside a.PDF: nothing says which to prefer, so all are read.
            yield from ([item] for item in group)


def ranked(group: list[Item]) -> list[Item]:
    return sorted(group, key=_merit, reverse=True)


def skip_reason(winner: Item) -> str:
    return f"The same article was read from {winner.source}, which is newer or a better format."


def _key(source: str) -> str:
    stem, preference = _split(source)
    return source if preference is None else version_key(source) or stem + ".*"


def _split(source: str) -> tuple[str, int | None]:
    stem, _, ending = (source[:-3] if source[-3:].lower() == ".gz" else source).rpartition(".")
    return stem, _PREFERENCE.get(ending.lower())


def _in_archive(source: str) -> re.Match[str] | None:
    starts = (slash.end() for slash in re.finditer("/", source))
    return next(filter(None, (_IN_ARCHIVE.match(source, start) for start in starts)), None)


def _merit(item: Item) -> tuple[int, str, int, int, str]:
    stem, preference = _split(item.source)
    pmc = _PMC_NAME.fullmatch(stem.rpartition("/")[2])
    member = _in_archive(item.source)
    date = _DATE.search(member[1]) if member else None
    version = int(pmc[2] or 0) if pmc else 0
    return version, date[0] if date else "", -(preference or 0), item.modified, item.source
