"""Both of litsift's jobs as plain function calls, without Beam.

python examples/plain_python.py examples/articles/*
"""

import sys
from pathlib import Path

from litsift.articles import DocumentError, read_articles
from litsift.models.sifter import Sifter

sifter = Sifter.load()
for path in map(Path, sys.argv[1:]):
    try:
        articles = read_articles(path.read_bytes())
    except DocumentError as error:
        print(f"{path.name}: {error.status}: {error.reason}", file=sys.stderr)
        continue
    for article, findings in zip(articles, sifter.sift(articles), strict=True):
        for hit in findings.hits:
            print(path.name, "reports", article.sentences[hit.sentence].text, sep="\t")
        for target in findings.comments.targets:
            print(path.name, "comments on", target.reference.text, sep="\t")
