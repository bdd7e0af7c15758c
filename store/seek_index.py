"""Gzip cannot seek. An index of its decoder's state lets each worker start in the middle."""

import io
from typing import IO, Any, cast

from litsift.store.archives import GZIP_MARK

# Below this, reading from the start costs less than loading an index.
SMALLEST_INDEXED = 2_000_000


def build_index(stream: IO[bytes], size: int) -> bytes | None:
    """None for an archive that is small, not gzipped, or too damaged to index."""
    stream.seek(0)
    if size < SMALLEST_INDEXED or stream.read(2) != GZIP_MARK:
        return None
    import indexed_gzip

    stream.seek(0)
    indexed, index = _open(stream, size), io.BytesIO()
    try:
        indexed.build_full_index()
        indexed.export_index(fileobj=index)
    except OSError:
        return None
    except indexed_gzip.NotCoveredError:
        return None
    return index.getvalue()


def open_indexed(stream: IO[bytes], index: bytes) -> IO[bytes]:
    """The decompressed content of `stream`, seekable anywhere."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    indexed = _open(stream, size)
    indexed.import_index(fileobj=io.BytesIO(index))
    return cast(IO[bytes], indexed)


def _open(stream: IO[bytes], size: int) -> Any:
    import indexed_gzip

    # A seek point takes 32 kB, and a seek decompresses half a spacing on average.
    spacing = min(max(size // 256, 1 << 20), 32 << 20)
    return indexed_gzip.IndexedGzipFile(
        fileobj=stream, spacing=spacing, buffer_size=spacing, drop_handles=False
    )
