"""Show articles as litsift reads them."""

import argparse
import json

from litsift.articles import DocumentError, ReadOptions, read_articles
from litsift.articles.to_json import article_json
from litsift.pipelines.terminal import say
from litsift.store.disk import Disk
from litsift.store.storage import absolute


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT")
    parser.add_argument("--ocr", action="store_true")


def main(arguments: argparse.Namespace) -> int:
    disk = Disk()
    for given in map(absolute, arguments.inputs):
        for source in [entry.location for entry in disk.walk(given)] or [given]:
            try:
                articles = read_articles(disk.read(source), ReadOptions(ocr=arguments.ocr))
            except DocumentError as error:
                say(f"{source}: {error.status}: {error}")
                continue
            for number, article in enumerate(articles):
                print(json.dumps({"source": source, "article": number} | article_json(article)))
    return 0
