"""Globs over names in a bucket, with the rules that they have on a disk."""

import re
from fnmatch import fnmatchcase

_WILDCARD = re.compile(r"[*?\[]")
_ANY_FOLDERS = "**"


class Wildcards:
    def __init__(self, pattern: str) -> None:
        self.prefix = _WILDCARD.split(pattern, maxsplit=1)[0]  # what every match starts with
        self._parts = pattern.rstrip("/").split("/")
        if self._parts[-1] == _ANY_FOLDERS:
            self._parts[-1] = "*"  # a folder that matches stands for its content

    def shortest_match(self, location: str) -> str | None:
        """The location, or the outermost folder around it, that matches."""
        names, reached = location.split("/"), {0}
        for depth, name in enumerate(names, 1):
            reached = {after for place in reached for after in self._places_after(place, name)}
            if len(self._parts) in reached:
                return "/".join(names[:depth])
        return None

    def _places_after(self, place: int, name: str) -> set[int]:
        """Where in the pattern we can be, once `name` is matched from `place`."""
        part = self._parts[place]
        hidden = name.startswith(".") and not part.startswith(".")
        if part == _ANY_FOLDERS:
            return self._places_after(place + 1, name) | (set() if hidden else {place})
        return {place + 1} if not hidden and fnmatchcase(name, part) else set()
