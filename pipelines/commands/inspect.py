"""Show articles as litsift reads them: metadata, sentences, references and citations.

On a terminal the output is for reading. Piped, it is one JSON object for each article; a file
that gives none has an object with its status and reason.

example:
  litsift inspect paper.pdf
"""

import argparse
import sys

from litsift.pipelines import arguments as shared
from litsift.pipelines.terminal import printable, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=shared.INPUT_HELP)
    parser.add_argument("--json", action="store_true", help="print JSON on a terminal too")
    shared.add_reading_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    from litsift.articles.outline import outline
    from litsift.articles.to_json import article_json
    from litsift.store.extraction import Extractor
    from litsift.store.inputs import Inputs
    from litsift.store.jsonl import json_line
    from litsift.store.stages import attempt, split

    limits = shared.limits(arguments)
    inputs = Inputs(arguments.inputs, limits)
    as_json = arguments.json or not sys.stdout.isatty()
    with Extractor(shared.read_options(arguments), limits) as extractor:
        for item in inputs.items():
            document = attempt(split, next(extractor.extract((item,))))
            head = {"source": item.source, "status": document.status, "reason": document.reason}
            if not document.articles:
                say(f"{item.source}: {document.status}: {document.reason}")
                if as_json:
                    sys.stdout.buffer.write(json_line(head | {"sentences": [], "references": []}))
            for number, article in enumerate(document.articles):
                if as_json:
                    row = head | {"article": number} | article_json(article)
                    sys.stdout.buffer.write(json_line(row))
                else:
                    print(printable(f"{item.source}, article {number}\n{outline(article)}\n"))
    return 0
