"""What one file may cost. The defaults lie well above what real articles need."""

from dataclasses import dataclass

MB = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Past a limit a file gets the status `too_large` or `timeout`, and the run goes on.

    Attributes:
        max_bytes: Largest file. Each worker holds one in memory.
        max_expanded_bytes: Largest content of a `.gz` file or of one member of an archive.
        max_archive_depth: Most archives inside each other.
        max_memory: Most memory, in bytes, for each worker's parser.
        timeout: Most seconds for parsing one file.
    """

    max_bytes: int = 500 * MB
    max_expanded_bytes: int = 500 * MB
    max_archive_depth: int = 3
    max_memory: int = 2000 * MB
    timeout: float = 120


def too_large(what: str, option: str, limit: int) -> str:
    return f"{what} is over the limit of {limit:,} bytes. Raise {option} to read it."
