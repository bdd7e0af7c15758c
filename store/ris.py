"""A reference manager's RIS export: the user's own records, and the files attached to them."""

import hashlib
import html
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from litsift.articles.errors import UsageError
from litsift.store.saved_files import decode_text
from litsift.store.storage import absolute, is_remote, read_named, storage_for

Fields = dict[str, list[str]]

# The standard has capitals, two spaces and a hyphen; editors and other programs vary all three.
_TAG_LINE = re.compile(r"[ \t]*([A-Za-z][A-Za-z0-9])([ \t\xa0]*)[-–](?:[ \t\xa0](.*)|$)")
_ATTACHMENT_TAGS = ("L1", "L2", "L4")  # PDF, full text, and any other kind of file
_ARTICLE_SUFFIXES = (".pdf", ".html", ".htm", ".xhtml", ".xml", ".nxml")
_ENDNOTE_SCHEME = "internal-pdf://"
_NEXT_LINK = re.compile(r"(?<=.)(?=internal-pdf://|file://)", re.IGNORECASE)
_WEB_LINK = re.compile(r"(?:https?|ftp)://|www\.", re.IGNORECASE)
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")
_INITIALS = re.compile(r"(?:[A-Z][.-]{0,2}){1,3}")


@dataclass(frozen=True, kw_only=True)
class LibraryRecord:
    """One reference of the user's library."""

    record_id: str  # unique in its file
    title: str | None = None
    first_author: str | None = None
    year: int | None = None
    journal: str | None = None
    doi: str | None = None
    files: tuple[str, ...] = ()  # the locations of the attachments that exist
    missing: tuple[str, ...] = ()  # attachments that do not, and web links, as they were written


def read_ris(location: str) -> list[LibraryRecord]:
    """The records of a RIS file, with their attachments looked for around it.

    Raises:
        UsageError: The file cannot be read, or is not RIS.
    """
    text = decode_text(read_named(location, "RIS file"), location)
    entries = list(_entries(text))
    if not entries:
        raise UsageError(
            f"{location} holds no RIS record: no line starts with 'TY  - '. Export the library"
            " as RIS (in EndNote, with the output style 'RefMan (RIS) Export')."
        )
    finder = _AttachmentFinder(absolute(location))
    seen = Counter[str]()
    records = []
    for fields in entries:
        name = _record_id(fields)
        seen[name] += 1
        records.append(_record(name if seen[name] == 1 else f"{name}-{seen[name]}", fields, finder))
    return records


def _entries(text: str) -> Iterator[Fields]:
    """A record runs from its first tag to ER, or to the next TY when ER was left out."""
    fields: Fields = {}
    tag = None
    for line in text.split("\n"):
        found = _TAG_LINE.match(line)
        # A wrapped abstract may go on with "in - vivo" or "CT- and MRI-based".
        if not found or (len(found[2]) < 2 and not (found[1].isupper() and found[2])):
            if tag and line.strip():
                fields[tag][-1] += f"\n{line.strip()}"
            continue
        tag = found[1].upper()
        if tag == "ER" or (tag == "TY" and tag in fields):
            if fields.keys() & {"TY", "TI", "T1"}:
                yield fields
            fields = {}
        if tag == "ER":
            tag = None
        else:
            fields.setdefault(tag, []).append((found[3] or "").strip())
    if "TY" in fields:
        yield fields


def _record(record_id: str, fields: Fields, finder: "_AttachmentFinder") -> LibraryRecord:
    places = {link: finder.find(link) for link in _attachments(fields)}
    year = _search(_YEAR, fields, "PY", "Y1", "DA")
    return LibraryRecord(
        record_id=record_id,
        title=_first(fields, "TI", "T1"),
        first_author=_first_author(fields),
        year=int(year) if year else None,
        journal=_first(fields, "JF", "T2", "JO", "JA", "J2", "J1"),
        doi=_search(_DOI, fields, "DO", "DI", "M3") or _linked_doi(fields),
        files=tuple(dict.fromkeys(place for place in places.values() if place)),
        missing=tuple(link for link, place in places.items() if not place),
    )


def _record_id(fields: Fields) -> str:
    """The user's id. Zotero exports none, so there we make one that outlasts a new export."""
    if own := _first(fields, "ID", "AN"):
        return own
    facts = (_first(fields, "TI", "T1"), _first_author(fields), _first(fields, "DO"))
    digest = hashlib.sha256(repr(facts).encode()).hexdigest()
    return f"ris-{digest[:8]}"


def _first(fields: Fields, *tags: str) -> str | None:
    values = (value for tag in tags for value in fields.get(tag, ()) if value.strip())
    return unicodedata.normalize("NFC", " ".join(next(values, "").split())) or None


def _search(pattern: re.Pattern[str], fields: Fields, *tags: str) -> str | None:
    matches = (pattern.search(value) for tag in tags for value in fields.get(tag, ()))
    return next((found[0] for found in matches if found), None)


def _linked_doi(fields: Fields) -> str | None:
    links = [unquote(link) for link in fields.get("UR", ()) if "doi.org/" in link]
    return _search(_DOI, {"UR": links}, "UR")


def _first_author(fields: Fields) -> str | None:
    """The surname of "Vale, Ann" or "Vale AB"; any other form may be a group, and stays whole."""
    names = [name.strip() for tag in ("AU", "A1") for name in fields.get(tag, ()) if name.strip()]
    if not names:
        return None
    surname, comma, _ = names[0].split("\n")[0].partition(",")
    words = surname.split()
    while not comma and len(words) > 1 and _INITIALS.fullmatch(words[-1]):
        words.pop()
    return unicodedata.normalize("NFC", " ".join(words)) or None


def _attachments(fields: Fields) -> Iterator[str]:
    """EndNote lists a record's further files on lines without a tag, or with nothing between."""
    for tag in (*_ATTACHMENT_TAGS, "UR"):
        for line in "\n".join(fields.get(tag, ())).split("\n"):
            for link in (part.strip(' ;"') for part in _NEXT_LINK.split(line)):
                is_article = link.lower().endswith(_ARTICLE_SUFFIXES)
                is_file = link.lower().startswith((_ENDNOTE_SCHEME, "file:"))
                if link and {"L4": is_article, "UR": is_article and is_file}.get(tag, True):
                    yield link


class _AttachmentFinder:
    """Looks for an attachment where the export says, then where a moved library would have it."""

    def __init__(self, ris_location: str) -> None:
        self._storage = storage_for(ris_location)
        self._folder = posixpath.dirname(ris_location)
        # EndNote keeps files in "Library.Data/PDF", and the export may have any other name.
        pattern = re.sub(r"([*?[])", r"[\1]", self._folder) + "/*.Data"
        own = posixpath.splitext(ris_location)[0] + ".Data"
        libraries = dict.fromkeys([own, *self._storage.glob(pattern), self._folder])
        self._endnote_folders = [f"{library}/PDF" for library in libraries] + [self._folder]

    def find(self, link: str) -> str | None:
        if _WEB_LINK.match(link):
            return None
        if is_remote(link):
            return link if storage_for(link).stat(link) else None
        # As written comes first, since a file's name may really hold "%20" or "&amp;".
        decoded = (link, unquote(link), html.unescape(link))
        spellings = [s for d in decoded for s in (d, *_unicode_forms(d))]
        for spelling in dict.fromkeys(spellings):
            for place in self._places(spelling.replace("\\", "/")):
                if self._exists(place):
                    return place
        return None

    def _places(self, link: str) -> Iterator[str]:
        if link.lower().startswith(_ENDNOTE_SCHEME):
            for folder in self._endnote_folders:
                yield _joined(folder, link[len(_ENDNOTE_SCHEME) :])
            return
        path = re.sub(r"(?i)^file:(?://localhost|//)?(?:/(?=[a-z]:))?", "", link)
        if not re.match(r"/|[A-Za-z]:/", path):
            yield _joined(self._folder, path)
            return
        if not is_remote(self._folder):
            yield absolute(path)
        # Exported on another computer: try ever shorter ends of the path. The last folder has
        # to match too, because many records call their file "Full Text.pdf".
        steps = [step for step in path.split("/") if step]
        for start in range(len(steps) - 1):
            yield _joined(self._folder, "/".join(steps[start:]))

    def _exists(self, place: str) -> bool:
        try:
            return self._storage.stat(place) is not None
        except (OSError, ValueError):
            if is_remote(place):
                raise  # a bucket that does not answer says nothing about the file
            return False  # such as a name too long for this file system


def _unicode_forms(text: str) -> tuple[str, str]:
    """macOS stores an accent apart from its letter, and other systems do not."""
    return unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)


def _joined(folder: str, path: str) -> str:
    scheme = "gs://" if is_remote(folder) else ""
    return scheme + posixpath.normpath(f"{folder.removeprefix(scheme)}/{path}")
