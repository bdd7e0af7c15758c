"""Bytes to articles, in two stages: a reader for each format, then sentences and citations."""

from collections.abc import Callable
from importlib import import_module

from litsift.articles.draft import Draft
from litsift.articles.errors import DocumentError
from litsift.articles.formats import detect_format
from litsift.articles.options import ReadOptions
from litsift.articles.records import Article

# Part of every run's recipe: raise it when a change to a reader alters results.
READER_VERSION = 1

Reader = Callable[[bytes, ReadOptions], list[Draft]]


def read_drafts(data: bytes, options: ReadOptions) -> list[Draft]:
    """The first stage, which holds all the parsing of untrusted bytes."""
    file_format = detect_format(data)
    # Imported on demand, so that a run over XML never loads the PDF library.
    reader: Reader = import_module(f"litsift.articles.{file_format}.reader").read
    try:
        return reader(data, options)
    except (DocumentError, MemoryError):
        raise
    except Exception as error:
        raise DocumentError(
            "unreadable",
            f"Reading it as {file_format.upper()} failed ({type(error).__name__}: {error})."
            " If it opens in other programs, please report it; otherwise download it again.",
        ) from error


def read_articles(data: bytes, options: ReadOptions | None = None) -> list[Article]:
    """Read a PDF, an HTML page or a JATS file, in this process.

    Raises:
        DocumentError: The file gives no article; its `status` and `reason` say why.
    """
    from litsift.articles.assemble import assemble

    return [assemble(draft) for draft in read_drafts(data, options or ReadOptions())]
