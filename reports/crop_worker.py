"""Making page crops in a child process, so that a PDF that crashes or hangs costs only its own."""

import multiprocessing
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

_SECONDS_A_FILE = 30.0
_SECONDS_A_PASSAGE = 1.0


@dataclass(frozen=True)
class Passage:
    """A text to show as it is printed."""

    text: str
    page: int  # where it starts, from 1
    caption: str | None = None  # its table's, if it is a table row


@dataclass(frozen=True)
class Crop:
    page: int
    png: bytes
    width: int
    height: int
    highlighted: bool


class CropError(Exception):
    """One PDF gives no crops. The message is shown in their place."""


class CropWorker:
    """Starts its child when it is first needed, and again after a failure."""

    def __init__(self) -> None:
        self._child: tuple[BaseProcess, Connection] | None = None

    def crop(self, pdf: bytes, passages: Sequence[Passage]) -> list[list[Crop]]:
        _, pipe = self._child = self._child or _start()
        try:
            pipe.send((pdf, passages))
            if not pipe.poll(_SECONDS_A_FILE + _SECONDS_A_PASSAGE * len(passages)):
                raise TimeoutError
            answer: list[list[Crop]] | str = pipe.recv()
        except (EOFError, OSError) as error:
            self.close()
            outcome = "took too long" if isinstance(error, TimeoutError) else "crashed"
            raise CropError(f"Drawing the PDF {outcome}.") from error
        if isinstance(answer, str):
            raise CropError(f"The PDF could not be drawn ({answer}).")
        return answer

    def close(self) -> None:
        if self._child:
            process, pipe = self._child
            process.kill()
            process.join()
            pipe.close()
        self._child = None


def _start() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    from litsift.reports.crops import crop_passages

    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            pdf, passages = pipe.recv()
            try:
                pipe.send(crop_passages(pdf, passages))
            except Exception as error:
                pipe.send(str(error) or type(error).__name__)
