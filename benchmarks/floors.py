"""The plain loops that `speed.py` compares the whole job with: `floors.py NAME FOLDER`."""

import sys
from collections.abc import Iterable
from pathlib import Path


def pdf(paths: Iterable[Path]) -> None:
    import pymupdf

    flags = pymupdf.TEXTFLAGS_DICT & ~pymupdf.TEXT_PRESERVE_IMAGES
    for path in paths:
        with pymupdf.open(path) as document:
            for page in document:
                page.get_text("dict", flags=flags)


def jats(paths: Iterable[Path]) -> None:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    for path in paths:
        "".join(etree.fromstring(path.read_bytes(), parser).itertext())


def html(paths: Iterable[Path]) -> None:
    from bs4 import BeautifulSoup

    for path in paths:
        BeautifulSoup(path.read_bytes(), "lxml").get_text()


def functions(paths: Iterable[Path]) -> None:
    """Our own reading and classifying, with no Beam, no child process and no output."""
    from litsift.articles import DocumentError, read_articles
    from litsift.models.sifter import Sifter

    sifter = Sifter.load()
    for path in paths:
        try:
            sifter.sift(read_articles(path.read_bytes()))
        except DocumentError:
            continue


if __name__ == "__main__":
    loop = {loop.__name__: loop for loop in (pdf, jats, html, functions)}[sys.argv[1]]
    loop(sorted(path for path in Path(sys.argv[2]).rglob("*") if path.is_file()))
