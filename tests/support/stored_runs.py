"""Output folders with findings of the test's choosing, as if some model had found them."""

import csv
import hashlib
import io
import json

from litsift.articles.read import read_articles
from litsift.articles.records import Article, Metadata, Sentence
from litsift.models.findings import CommentList, Findings, Hit, Target, Value
from litsift.pipelines.cli import main
from litsift.store.commit import commit_rows
from litsift.store.documents import Document
from litsift.store.items import Item
from litsift.store.output import OutputFolder
from litsift.store.runs import RunRecord, next_run_number, save_record
from litsift.store.tabulate import comment_rows, document_row, sentence_rows

NO_COMMENT = CommentList(genre="none")


def store_run(output, documents, topics=("drift",)):
    folder = OutputFolder(str(output))
    folder.create()
    run = next_run_number(folder)
    save_record(folder, RunRecord(run=run, state="finished"))
    tables = {
        "documents": [document_row(document, run, "recipe", topics) for document in documents],
        "sentences": [row for document in documents for row in sentence_rows(document)],
        "comments": [row for document in documents for row in comment_rows(document)],
    }
    commit_rows(folder, run, 0, tables)
    return output


def found_in(path, hits=(), links=(), topics=("drift",)):
    """A real file, with the sentences and references that hold the given words as its findings."""
    data = path.read_bytes()
    (article,) = read_articles(data)
    own_hits = tuple(
        Hit(sentence=position, topic=topic, score=0.8)
        for position, sentence in enumerate(article.sentences)
        for topic in topics
        if any(words in sentence.text for words in hits)
    )
    targets = tuple(
        Target(reference=reference, score=0.6, confidence="check", found_in=("references",))
        for reference in article.references
        if any(words in reference.text for words in links)
    )
    comments = CommentList(genre="comment", targets=targets) if targets else NO_COMMENT
    return Document(
        Item(str(path)),
        sha256=hashlib.sha256(data).hexdigest(),
        articles=(article,),
        findings=(Findings(own_hits, comments),),
    )


def invented(source, *sentences, comments=NO_COMMENT, **metadata):
    """A document without a file. All its sentences are hits, with any "2.5 mm" as their value."""
    sentences = [Sentence(text=each) if isinstance(each, str) else each for each in sentences]
    hits = []
    for position, sentence in enumerate(sentences):
        start = sentence.text.find("2.5 mm")
        values = (Value(value=2.5, unit="mm", start=start, end=start + 6),) if start >= 0 else ()
        hits.append(Hit(sentence=position, topic="drift", score=0.8, values=values))
    article = Article(format="jats", metadata=Metadata(**metadata), sentences=tuple(sentences))
    return Document(Item(source), articles=(article,), findings=(Findings(tuple(hits), comments),))


class Commands:
    """The command line, in this process. `out` and `err` hold what the last command printed."""

    def __init__(self, capsysbinary):
        self._capture = capsysbinary

    def __call__(self, *words, code=0):
        self._capture.readouterr()
        returned = main([str(word) for word in words])
        self.out, err = self._capture.readouterr()
        self.err = err.decode()
        assert returned == code, self.err
        return self

    def rows(self, output, *options):
        return [json.loads(line) for line in self("export", output, *options).out.splitlines()]

    def sheet(self, output, *options):
        text = self("export", output, "--format", "csv", *options).out.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))
