"""PDF bytes to drafts."""

import re
from collections import Counter
from itertools import groupby

from litsift.articles.draft import Block, Draft
from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.pages import load_pages
from litsift.articles.records import Metadata
from litsift.articles.references import parse_reference

_REFERENCES = re.compile(r"(?i)references?|literature cited|bibliography")
_LABEL = re.compile(r"(?:^| )\[?(\d{1,3})[.\]] (?=[A-Z])")
_CAPTION = re.compile(r"(?i)(fig\.?|figure|table) ?\d+[.:]? [A-Z]")


def read(data: bytes, options: ReadOptions) -> list[Draft]:
    """Read the article in a PDF."""
    pages = load_pages(data, options)
    sizes = Counter(round(line.size) for page in pages for line in page.lines for _ in line.text)
    if not sizes:
        raise DocumentError("no_text", "It is a scan with no text layer. Run again with --ocr.")
    body_size = sizes.most_common(1)[0][0]
    blocks: list[Block] = []
    listed: list[str] | None = None
    for page in pages:
        for _, group in groupby((x for x in page.lines if x.upright), lambda line: line.block):
            lines = list(group)
            text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(x.text.strip() for x in lines))
            text = " ".join(text.split())
            if _REFERENCES.fullmatch(lines[0].text.strip()):
                listed = [text.partition(" ")[2]]
            elif listed is not None:
                listed.append(text)
            elif _CAPTION.match(text):
                blocks.append(Block(text, "caption", page=page.number))
            elif len(text) > 80 and abs(lines[-1].size - body_size) < 1.6:
                blocks.append(Block(text, page=page.number))
    parts = _LABEL.split(" ".join(listed or []))
    references = [parse_reference(t, n) for n, t in zip(parts[1::2], parts[2::2], strict=True)]
    title = max(pages[0].lines, key=lambda line: line.size).text if pages[0].lines else None
    return [
        Draft(
            format="pdf",
            metadata=Metadata(title=title),
            blocks=tuple(blocks),
            references=tuple(references or [parse_reference(t) for t in listed or [] if t]),
        )
    ]
