"""The part of Cloud Storage's JSON API that litsift uses, with what the emulator lacks.

It has generation preconditions, short pages, and faults on request.
"""

import base64
import itertools
import json
import re
import threading
from typing import NamedTuple
from urllib.parse import unquote

import google_crc32c
from loopback import refusal

BUCKET = "papers"
PAGE = 3
_PATH = re.compile(r"(?:/upload|/download)?/storage/v1/b/([^/]+)(/o)?(?:/(.+))?")


class Stored(NamedTuple):
    data: bytes
    generation: int
    metadata: dict


class Request(NamedTuple):
    action: str  # list, stat, download, upload or delete
    name: str
    query: dict
    range: str | None


class StrictStorage:
    """`fault(request)` may give a status to answer with, "drop" or "lose the answer"."""

    def __init__(self):
        self.objects, self.requests = {}, []
        self.fault = lambda request: None
        self._generations = itertools.count(1_000_001)
        self._atomic = threading.Lock()

    def put(self, files):
        for name, data in files.items():
            self.objects[name] = Stored(data, next(self._generations), {})

    def count(self, action):
        return sum(request.action == action for request in self.requests)

    def answer(self, method, path, query, headers, body):
        bucket, about_objects, name = _PATH.fullmatch(path).groups()
        if bucket != BUCKET:
            return refusal(404)
        if not about_objects:
            return 200, {"name": bucket}, {}
        action = "download" if query.get("alt") == "media" else "stat" if name else "list"
        action = {"POST": "upload", "DELETE": "delete"}.get(method, action)
        upload = _multipart(body) if action == "upload" else None
        name = upload[0]["name"] if upload else unquote(name or "")
        request = Request(action, name, query, headers.get("Range"))
        with self._atomic:
            self.requests.append(request)
            fault = self.fault(request)
            if isinstance(fault, int):
                return refusal(fault)
            reply = None if fault == "drop" else self._act(request, upload)
        return None if fault else reply

    def _act(self, request, upload):
        if request.action == "list":
            return self._page(request.query)
        stored = self.objects.get(request.name)
        if not stored and not upload:
            return refusal(404)
        present = stored.generation if stored else 0
        if int(request.query.get("ifGenerationMatch", present)) != present:
            return refusal(412)
        if request.action == "delete":
            del self.objects[request.name]
            return 204, b"", {}
        if request.action == "download":
            return self._content(request, stored)
        if upload:
            metadata = upload[0].get("metadata", {})
            self.objects[request.name] = Stored(upload[1], next(self._generations), metadata)
        return 200, self._resource(request.name), {}

    def _page(self, query):
        prefix, after = query.get("prefix", ""), query.get("pageToken", "")
        names = sorted(name for name in self.objects if name.startswith(prefix) and name > after)
        page = {"items": [self._resource(name) for name in names[:PAGE]]}
        if len(names) > PAGE and "nextPageToken" in query.get("fields", "nextPageToken"):
            page["nextPageToken"] = names[PAGE - 1]
        return 200, page, {}

    def _content(self, request, stored):
        if not request.range:
            return 200, stored.data, {"x-goog-hash": f"crc32c={_checksum(stored.data)}"}
        start, last = map(int, request.range.removeprefix("bytes=").split("-"))
        where = {"Content-Range": f"bytes {start}-{last}/{len(stored.data)}"}
        return 206, stored.data[start : last + 1], where

    def _resource(self, name):
        data, generation, metadata = self.objects[name]
        sizes = {"size": str(len(data)), "generation": str(generation), "crc32c": _checksum(data)}
        return {"name": name, "bucket": BUCKET, "metadata": metadata} | sizes


def _multipart(body):
    boundary = body.partition(b"\r\n")[0]
    resource, data = (part.partition(b"\r\n\r\n")[2][:-2] for part in body.split(boundary)[1:3])
    return json.loads(resource), data


def _checksum(data):
    return base64.b64encode(google_crc32c.value(data).to_bytes(4)).decode()
