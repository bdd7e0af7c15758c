"""`Storage` on Google Cloud Storage, where a folder is only a prefix of names."""

import errno
import mimetypes
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, BinaryIO, cast

from google.api_core import exceptions
from google.auth.exceptions import DefaultCredentialsError, GoogleAuthError, RefreshError
from google.cloud.storage import Client
from google.cloud.storage.exceptions import DataCorruption, InvalidResponse
from google.cloud.storage.retry import DEFAULT_RETRY

from litsift.articles.errors import UsageError
from litsift.store.range_reader import RangeReader
from litsift.store.storage import Entry
from litsift.store.wildcards import Wildcards

ABSENT = 0  # the generation that a precondition gives for "no such object"

_RETRY = DEFAULT_RETRY.with_delay(initial=0.25, maximum=16).with_timeout(120)
_LISTED_FIELDS = "items(name,size,generation),nextPageToken"
_SIGN_IN = (
    "Run 'gcloud auth application-default login', or set GOOGLE_APPLICATION_CREDENTIALS to a"
    " service account's key file."
)
_WRITER = "litsift-writer"
_ERRNOS = {401: errno.EACCES, 403: errno.EACCES, 404: errno.ENOENT, 412: errno.ESTALE}


def no_credentials(needed_for: str) -> UsageError:
    return UsageError(f"{needed_for} needs Google credentials, and there are none. {_SIGN_IN}")


def buckets() -> "Buckets":
    """One for each process, as connections must not cross a fork."""
    return _buckets(os.getpid(), os.environ.get("STORAGE_EMULATOR_HOST"))


@lru_cache(maxsize=1)
def _buckets(*_: object) -> "Buckets":
    try:
        return Buckets(Client(project=None))
    except DefaultCredentialsError as error:
        raise no_credentials("gs://") from error


class Buckets:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._just_matched: Entry | None = None

    def stat(self, location: str) -> Entry | None:
        # Callers look at each match of a glob, which would cost a request a file.
        if (matched := self._just_matched) and matched.location == location:
            return matched
        if not _split(location)[1]:
            return None
        with suppress(FileNotFoundError):
            return _entry(self._described(location))
        return None

    def is_folder(self, location: str) -> bool:
        with suppress(FileNotFoundError):
            first = next(self._listing(f"{location}/", page_size=1), None)
            return first is not None or not _split(location)[1]
        return False

    def walk(self, folder: str) -> Iterator[Entry]:
        return self._files(f"{folder}/")

    def glob(self, pattern: str) -> Iterator[str]:
        """A folder that matches stands for all that is in it."""
        wildcards = Wildcards(pattern)
        if "/" not in wildcards.prefix.removeprefix("gs://"):
            raise UsageError(f"The bucket's name in {pattern} has a wildcard. Name one bucket.")
        folders = set()
        for entry in self._files(wildcards.prefix):
            match = wildcards.shortest_match(entry.location)
            if match == entry.location:
                self._just_matched = entry
                try:
                    yield match
                finally:
                    self._just_matched = None
            elif match and match not in folders:
                folders.add(match)
                yield match

    def open(self, location: str) -> BinaryIO:
        entry = _entry(self._described(location))
        return cast(BinaryIO, RangeReader(entry.size, partial(self._range, entry)))

    def read(self, location: str) -> bytes:
        # Raw, so that an object with a gzip encoding is unpacked by us, within the limits.
        with _as_os_errors(location):
            return bytes(self._blob(location).download_as_bytes(raw_download=True, retry=_RETRY))

    def write(self, location: str, data: bytes) -> None:
        _upload(self._blob(location), data)

    def create(self, location: str, data: bytes) -> bool:
        return self.write_if(location, data, ABSENT, uuid.uuid4().hex) is not None

    def write_if(self, location: str, data: bytes, generation: int, writer: str) -> int | None:
        """Replace that generation, and give the new one; None if a rival was quicker.

        When a write succeeds and its answer is lost, the retry is refused as a rival's would be.
        So the object carries its `writer`, which must be unique.
        """
        blob = self._blob(location)
        blob.metadata = {_WRITER: writer}
        try:
            _upload(blob, data, if_generation_match=generation)
            return int(blob.generation)
        except OSError as error:
            if error.errno != errno.ESTALE:
                raise
        with suppress(FileNotFoundError):
            present = self._described(location)
            if (present.metadata or {}).get(_WRITER) == writer:
                return int(present.generation)
        return None

    def delete(self, location: str, generation: int | None = None) -> None:
        """With a generation, a newer one is left alone."""
        with _as_os_errors(location), suppress(exceptions.NotFound, exceptions.PreconditionFailed):
            self._blob(location).delete(if_generation_match=generation, retry=_RETRY)

    def _blob(self, location: str) -> Any:
        bucket, name = _split(location)
        if not name:
            raise IsADirectoryError(errno.EISDIR, "It is a bucket, not a file", location)
        return self._bucket(bucket).blob(name)

    def _bucket(self, name: str) -> Any:
        if not (name[:1].isalnum() and name[-1].isalnum()):
            raise UsageError(f"'{name}' is not a bucket's name. Write gs://BUCKET/PATH.")
        return self._client.bucket(name)

    def _described(self, location: str) -> Any:
        blob = self._blob(location)
        with _as_os_errors(location):
            blob.reload(retry=_RETRY)
        return blob

    def _range(self, entry: Entry, start: int, end: int) -> bytes:
        with _as_os_errors(entry.location):
            return bytes(
                self._blob(entry.location).download_as_bytes(
                    start=start,
                    end=end - 1,
                    raw_download=True,
                    if_generation_match=int(entry.stamp),
                    checksum=None,  # only whole objects have one
                    retry=_RETRY,
                )
            )

    def _files(self, prefix: str) -> Iterator[Entry]:
        """Without the empty objects that the console makes to show a folder."""
        with suppress(FileNotFoundError):
            yield from (_entry(blob) for blob in self._listing(prefix) if blob.name[-1] != "/")

    def _listing(self, prefix: str, page_size: int | None = None) -> Iterator[Any]:
        bucket, start = _split(prefix)
        with _as_os_errors(prefix):
            yield from self._bucket(bucket).list_blobs(
                prefix=start, fields=_LISTED_FIELDS, page_size=page_size, retry=_RETRY
            )


def _split(location: str) -> tuple[str, str]:
    bucket, _, name = location.removeprefix("gs://").partition("/")
    return bucket, name


def _location(blob: Any) -> str:
    return f"gs://{blob.bucket.name}/{blob.name}"


def _entry(blob: Any) -> Entry:
    return Entry(_location(blob), blob.size, str(blob.generation))


def _upload(blob: Any, data: bytes, **conditions: int) -> None:
    kind = mimetypes.guess_type(blob.name)[0] or "application/octet-stream"
    with _as_os_errors(_location(blob)):
        blob.upload_from_string(data, kind, retry=_RETRY, **conditions)


@contextmanager
def _as_os_errors(location: str) -> Iterator[None]:
    """Always with an errno, by which archive code tells a failed read from a damaged archive."""
    try:
        yield
    except RefreshError as error:
        raise UsageError(f"Google refuses the credentials ({error.args[0]}). {_SIGN_IN}") from error
    except exceptions.RetryError as error:
        cause = f"Cloud Storage keeps failing ({type(error.cause).__name__})"
        raise OSError(errno.EIO, cause, location) from error
    except exceptions.GoogleAPICallError as error:
        code = _ERRNOS.get(error.code, errno.EIO)
        cause = f"{os.strerror(code)} (Cloud Storage answers {int(error.code or 0)})"
        raise OSError(code, cause, location) from error
    except (OSError, GoogleAuthError, DataCorruption, InvalidResponse) as error:
        cause = f"The transfer failed ({type(error).__name__})"
        raise OSError(errno.EIO, cause, location) from error
