"""Invented studies of hedge height, built as records so that no reader is involved."""

import hashlib
import random

from litsift.articles.records import Article, Citation, Metadata, Sentence, TableRow
from litsift.models.sentences.topic import Topic
from litsift.pipelines.collection import ReadFile

HEDGES = Topic(name="hedges", keywords=("hedge height", "hedge growth", "shoot length"))
_WORDS = "ash beech brook clay ditch elm field gate heath lane marsh moor oak pond ridge stile"


def said(text, part="results", **fields):
    """A sentence, in which `[3]` is a citation mark."""
    start = text.find("[3]")
    marks = (Citation(start=start, end=start + 3, references=()),) if start >= 0 else ()
    return Sentence(text=text, part=part, citations=marks, **fields)


def table_row(cells, headers=(), caption="", table=0, **fields):
    row = TableRow(
        table=table, cells=tuple(cells), headers=tuple(headers), caption=caption, **fields
    )
    return Sentence(text=" | ".join(cells), kind="table", row=row)


def article(*sentences, title="Hedge height on farms", doi=None):
    return Article(format="jats", metadata=Metadata(title=title, doi=doi), sentences=sentences)


def study(number):
    """Its hits are at 1 (cited), 5, 6, 9 and 10."""
    chance = random.Random(number)

    def size():
        return round(chance.uniform(1, 90), 1)

    filler = " ".join(chance.choices(_WORDS.split(), k=80))
    headers, caption = ("Site", "Mean (cm)", "SD (cm)", "p"), "Table 1. Hedge growth by site"
    return article(
        said(f"Farms lay by {filler}.", "introduction"),
        said(f"Roe et al. [3] found a hedge height of {size()} cm.", "introduction", paragraph=1),
        said("Hedges were cut if their height exceeded 200 cm.", "methods", paragraph=2),
        said(f"Stakes were set {number + 20} cm apart.", "methods", paragraph=3),
        said("Farmers gave their consent.", "methods", paragraph=4),
        said(f"The mean hedge height was {size()} ± {size()} cm.", paragraph=5),
        said(f"Shoot length ranged from 1.5 to {size() + 2:.1f} cm (p = 0.03).", paragraph=6),
        said(f"Farmers were {size()} ± 4.1 years old.", paragraph=7),
        said("Hedge growth pleased everybody.", "discussion", paragraph=8),
        table_row(("North", f"{size()}", f"{size()}", "0.04"), headers, caption),
        table_row(("South", f"{size()}", f"{size()}", "0.51"), headers, caption),
        table_row(("Age (years)", f"{size()}"), ("", "Mean"), "Table 2. Farmer characteristics", 1),
        doi=f"10.5555/hedge.{number}",
    )


def read_file(source, *articles):
    sha256 = hashlib.sha256(repr(articles).encode()).hexdigest()
    return ReadFile(source=source, status="ok", sha256=sha256, articles=articles)


def study_files(numbers):
    return [read_file(f"/papers/study{number}.xml", study(number)) for number in numbers]
