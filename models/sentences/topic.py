"""A topic: what a reviewer is looking for, as keywords and a few optional settings."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

NO_UNIT = "none"  # how the `units` setting names numbers without a unit, such as scores


@dataclass(frozen=True, kw_only=True)
class Topic:
    """The content of a keyword file.

    Attributes:
        keywords: Phrases in lower case, sorted, each once.
        units: The units of the wanted values. When empty, they are learnt from the articles.
        exclude: Phrases that rule a sentence or table row out.
    """

    name: str
    keywords: tuple[str, ...]
    units: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        """A short name for the keywords and settings, however their file was saved."""
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()[:16]


def topic_from_json(fields: Mapping[str, Any]) -> Topic:
    """The inverse of `dataclasses.asdict`, after a trip through JSON."""
    return Topic(
        name=str(fields["name"]),
        keywords=tuple(map(str, fields["keywords"])),
        units=tuple(map(str, fields["units"])),
        exclude=tuple(map(str, fields["exclude"])),
    )
