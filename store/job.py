"""What a worker must know of a run. It is small, whatever the number of files."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property

from litsift.articles.options import ReadOptions
from litsift.articles.read import READER_VERSION
from litsift.store.jsonl import json_line
from litsift.store.ledger import LedgerEntry
from litsift.store.limits import Limits
from litsift.store.output import OutputFolder

_OCR = "ocr"
_PAST_A_LIMIT = ("too_large", "timeout")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that decides a file's result. Models are named by their digests."""

    sentence_models: tuple[str, ...] = ()
    comment_model: str = ""
    threshold: float | None = None
    all_sentences: bool = False
    options: ReadOptions = field(default_factory=ReadOptions)
    limits: Limits = field(default_factory=Limits)

    def recipe(self, status: str) -> str:
        """What a row records of these settings. Limits count only for a file that broke one."""
        parts = [self._models_recipe]
        if self.options.ocr:
            parts.append(_OCR)
        if status in _PAST_A_LIMIT:
            parts.append(self._limits_recipe)
        return ".".join(parts)

    def would_repeat(self, entry: LedgerEntry) -> bool:
        """Whether these settings can add nothing to the result that the ledger has."""
        parts = entry.recipe.split(".")
        return (
            parts[0] == self._models_recipe
            and not (self.options.ocr and entry.wants_ocr and _OCR not in parts)
            and not (entry.status in _PAST_A_LIMIT and parts[-1] != self._limits_recipe)
        )

    @cached_property
    def _models_recipe(self) -> str:
        models = sorted(self.sentence_models), self.comment_model
        return _hash(READER_VERSION, models, self.threshold, self.all_sentences)

    @cached_property
    def _limits_recipe(self) -> str:
        return _hash(asdict(self.limits), self.options.max_pages, self.options.max_depth)


@dataclass(frozen=True, kw_only=True)
class Job:
    output: str
    run: int
    batches: int
    settings: Settings
    topics: tuple[str, ...] = ()

    @property
    def folder(self) -> OutputFolder:
        return OutputFolder(self.output)

    def model_location(self, digest: str) -> str:
        return self.folder.path(f"models/{digest}.model")

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Job":
        job = json.loads(text)
        settings = job["settings"]
        settings["sentence_models"] = tuple(settings["sentence_models"])
        settings["options"] = ReadOptions(**settings["options"])
        settings["limits"] = Limits(**settings["limits"])
        return cls(**job | {"settings": Settings(**settings), "topics": tuple(job["topics"])})


def _hash(*parts: object) -> str:
    return hashlib.sha256(json_line(parts)).hexdigest()[:12]
