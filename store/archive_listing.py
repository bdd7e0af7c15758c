"""Lists the articles in an archive, and in the archives inside it."""

import io
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from litsift.store.archives import DAMAGE, Archive, ChecksumError, Member
from litsift.store.items import Item, Route
from litsift.store.limits import Limits, too_large
from litsift.store.names import is_archive, is_clutter


class Contents(NamedTuple):
    """Damage shows as one more item, whose source is the archive itself."""

    items: list[Item]
    ignored: int


def list_archive(stream: IO[bytes], archive: Item, limits: Limits) -> Contents:
    found: dict[str, Item] = {}  # of members with one name, the last counts, as when unpacking
    ignored = 0
    try:
        for member in Archive(stream, limits.max_expanded_bytes).members():
            if is_clutter(member.name):
                ignored += 1
                continue
            contents = _member_contents(member, archive, limits)
            found.update((item.source, item) for item in contents.items)
            ignored += contents.ignored
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            raise  # the disk or the network failed, not the archive
        if isinstance(error, ChecksumError):
            found.clear()
        reason = (
            f"The archive is damaged: {error}. {len(found)} of its files could be recovered."
            " Download it again for the rest."
        )
        found[archive.source] = archive._replace(status="unreadable", reason=reason)
    return Contents(list(found.values()), ignored)


def checksum_stamp(crc: int) -> str:
    """Members are stamped by content, since tools that pack dumps often reset every time."""
    return f"crc32-{crc:08x}"


def _member_contents(member: Member, archive: Item, limits: Limits) -> Contents:
    route: Route = (*archive.route, (member.start, member.size))
    name = "/".join(part for part in member.name.split("/") if part not in ("", "."))
    item = Item(
        f"{archive.source}/{name}",
        member.size,
        archive=archive.archive or archive.source,
        route=route,
        modified=member.modified,
    )
    if refusal := _refusal(item, limits):
        return Contents([item._replace(stamp="unread", status="too_large", reason=refusal)], 0)
    if not is_archive(name):
        crc = _crc(member.content()) if member.crc is None else member.crc
        return Contents([item._replace(stamp=checksum_stamp(crc))], 0)
    try:
        data = b"".join(member.content())
    except (RuntimeError, *DAMAGE):
        if member.crc is None:
            raise
        # One bad member of a zip spares the others. Reading it in the run gives the reason.
        return Contents([item._replace(stamp=checksum_stamp(member.crc))], 0)
    inner = item._replace(stamp=checksum_stamp(zlib.crc32(data)))
    return list_archive(io.BytesIO(data), inner, limits)


def _refusal(item: Item, limits: Limits) -> str:
    if item.size > limits.max_expanded_bytes:
        return too_large("Unpacked, the file", "--max-expanded-bytes", limits.max_expanded_bytes)
    if is_archive(item.source) and len(item.route) >= limits.max_archive_depth:
        return (
            f"Archives are nested more than {limits.max_archive_depth} deep here."
            " Raise --max-archive-depth to read this one."
        )
    return ""


def _crc(chunks: Iterator[bytes]) -> int:
    crc = 0
    for chunk in chunks:
        crc = zlib.crc32(chunk, crc)
    return crc
