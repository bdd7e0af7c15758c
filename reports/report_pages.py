"""Giving the report's items a link to their file, and crops of their PDF pages."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from litsift.articles.errors import DocumentError
from litsift.reports.crop_worker import Crop, CropError, CropWorker, Passage
from litsift.reports.report_folder import ReportFolder
from litsift.store.rows import Row
from litsift.store.sources import read_source
from litsift.store.storage import is_remote, storage_for

_BUCKET_BROWSER = "https://storage.cloud.google.com/"


class Illustrator:
    def __init__(self, folder: ReportFolder, most_crops: int) -> None:
        self._folder = folder
        self._worker = CropWorker()
        self._allowance = most_crops
        self.passed_over = 0  # passages that were past the allowance
        self.failures: dict[str, str] = {}  # by source

    def link(self, source: str) -> str | None:
        """None for what a browser cannot open: a member of an archive, or a file that is gone."""
        if is_remote(source):
            return _BUCKET_BROWSER + quote(os.fsencode(source.removeprefix("gs://")))
        if not os.path.isfile(source):
            return None
        # A relative link still works when the papers and the report are moved or shared together.
        if not is_remote(self._folder.location):
            with suppress(ValueError):  # on another Windows drive
                path = os.path.relpath(source, self._folder.location).replace(os.sep, "/")
                return quote(os.fsencode(path))
        return Path(source).as_uri()

    def illustrate(self, source: str, sha256: str | None, items: Sequence[Row]) -> None:
        """Add `href`, and `crops` or the reason for `no_crop`, to the items of one source."""
        href = self.link(source)
        placed = [item for item in items if item.get("page") and sha256]
        wanted = placed[: self._allowance]
        for item in placed[self._allowance :]:
            item["no_crop"] = "Past the number of crops that --max-crops allows."
            self.passed_over += 1
        if wanted:
            try:
                pdf = _unchanged_pdf(source, sha256)
                if not storage_for(source).stat(source) or source.lower().endswith(".gz"):
                    href = self._store(pdf, "pdf")  # no browser opens it where it lies
                crops = self._worker.crop(pdf, [_passage(item) for item in wanted])
            except CropError as error:
                self.failures[source] = str(error)
                for item in wanted:
                    item["no_crop"] = str(error)
            else:
                self._allowance -= len(wanted)
                for item, own in zip(wanted, crops, strict=True):
                    item["crops"] = [self._picture(crop) for crop in own]
        for item in items:
            item["href"] = href

    def close(self) -> None:
        self._worker.close()

    def _picture(self, crop: Crop) -> Row:
        about = {"page": crop.page, "width": crop.width, "height": crop.height}
        return about | {"file": self._store(crop.png, "png"), "highlighted": crop.highlighted}

    def _store(self, data: bytes, suffix: str) -> str:
        name = f"crops/{hashlib.sha256(data).hexdigest()[:16]}.{suffix}"
        self._folder.write(name, data)
        return name


def _unchanged_pdf(source: str, sha256: str | None) -> bytes:
    try:
        pdf = read_source(source)
    except (OSError, DocumentError) as error:
        raise CropError("The file has been moved or cannot be read.") from error
    if hashlib.sha256(pdf).hexdigest() != sha256:
        raise CropError("The file has changed since it was read. Run litsift again.")
    return pdf


def _passage(item: Row) -> Passage:
    caption = item["table"]["caption"] if item.get("table") else None
    return Passage(item.get("sentence") or item["text"], item["page"], caption)
