import json
from dataclasses import replace

import letters
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litsift.articles import Article, Metadata, Reference, Sentence, read_articles
from litsift.articles.errors import UsageError
from litsift.articles.records import Citation, RelatedArticle
from litsift.models.comments.evaluation import assign_folds, link_figures, out_of_fold
from litsift.models.comments.labels import Example, from_label_file, from_publishers, with_decisions
from litsift.models.comments.model import METHODS, load_comment_model, save_comment_model
from litsift.models.comments.training import prepare, train
from litsift.models.findings import CommentList, Target
from litsift.models.model_file import pack, unpack
from litsift.pipelines import comment_examples


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = letters.collection(tmp_path_factory.mktemp("letters"))
    return {
        f"/in/{path.name}": read_articles(path.read_bytes()) for path in sorted(folder.iterdir())
    }


@pytest.fixture(scope="module")
def model(files):
    return train([prepare(example, "combined") for example in from_publishers(files)], "combined")


def example(name, doi=None, targets=()):
    article = Article(format="jats", metadata=Metadata(doi=doi))
    wanted = tuple(Reference(text="", doi=target) for target in targets)
    return Example(source=name, articles=(article,), number=0, targets=wanted)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_trains_survives_its_file_and_finds_a_target(files, method):
    trained = train([prepare(example, method) for example in from_publishers(files)], method)
    loaded = load_comment_model(save_comment_model(trained, {}), "m")
    unseen = letters.articles(
        f"We read with interest the trial by Okafor et al [1]. {letters.BACKGROUND}"
    )
    (found,) = loaded.classify(loaded.featurise(unseen))
    assert [target.reference.first_author for target in found.targets] == ["Okafor"]
    assert [found] == trained.classify(trained.featurise(unseen))


def test_the_command_line_offers_every_method():
    assert sorted(comment_examples.METHODS) == sorted(METHODS)


def test_publishers_links_become_labels_and_are_hidden(files):
    unlinked = Article(format="jats", metadata=Metadata(journal="Never Links"))
    examples = from_publishers({**files, "/in/other.xml": [unlinked]})
    assert [len(example.targets) for example in examples] == [1] * 12 + [0] * 8
    assert not any(example.article.related for example in examples)


def test_no_article_is_scored_by_a_model_that_saw_it(files, monkeypatch):
    cases = [prepare(example, "cues") for example in from_publishers(files)]

    class Spy:
        def __init__(self, training, method):
            self.seen = {id(case.features) for case in training}

        def classify(self, features):
            return id(features) in self.seen, len(self.seen)

    monkeypatch.setattr("litsift.models.comments.evaluation.train", Spy)
    assert out_of_fold(cases, "cues") == [(False, 16)] * 20


def test_copies_letters_and_replies_share_a_fold():
    family = [
        example("letter.xml", "10.1/letter", ["10.1/trial"]),
        example("letter.pdf", "10.1/LETTER"),
        example("rival.xml", "10.1/rival", ["10.1/trial"]),
        example("reply.xml", "10.1/reply", ["10.1/rival"]),
    ]
    folds = assign_folds([*family, *(example(f"{n}.xml") for n in range(4))])
    assert len(set(folds[:4])) == 1
    assert set(folds) == set(range(5))


def test_link_figures():
    def links(**confidences):
        targets = (
            Target(
                reference=Reference(text="", doi=doi), score=1, confidence=confidence, found_in=()
            )
            for doi, confidence in confidences.items()
        )
        return [CommentList(genre="comment", targets=tuple(targets))]

    examples = [example("1", targets="ab"), example("2"), example("3")]
    figures = link_figures(examples, [links(a="sure", c="check"), links(d="check"), links()])
    assert figures["all"] == {"precision": 0.333, "recall": 0.5, "f": 0.4, "n": 2}
    assert (figures["sure"]["precision"], figures["no_target"]) == (1, {"linked": 1, "n": 2})


def test_a_label_file_names_files_by_the_end_of_their_path(files):
    lines = [
        {"file": "in/00.xml", "group": "g", "targets": [{"volume": 14, "page": 100}]},
        {"file": "0.xml", "targets": []},
    ]
    (found,), absent = from_label_file("\n\n".join(map(json.dumps, lines)), "labels", files)
    assert (found.source, found.group, absent) == ("/in/00.xml", "g", ["0.xml"])
    assert prepare(found, "combined").is_target == (True, False, False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("file,targets", "line 1: Expecting value"),
        ('{"file": "00.xml"}', "'targets' is missing"),
        ('{"file": "00.xml", "targets": [{"page": 3}]}', "a target needs"),
        ('{"file": "00.xml", "targets": ["10.1/a"]}', "Each line must be like"),
        ('{"file": "00.xml", "targets": [], "article": 1}', "no article 1"),
        ('{"file": "01.xml", "targets": []}', "2 inputs are called 01.xml"),
    ],
)
def test_a_bad_label_is_named(files, line, message):
    with pytest.raises(UsageError, match=message):
        from_label_file(line, "labels", {**files, "/more/01.xml": files["/in/01.xml"]})


def test_decisions_overrule_labels(files):
    first, second, _ = files["/in/00.xml"][0].references
    decisions = [("/in/00.xml", 0, first, False), ("/in/00.xml", 0, second, True)]
    assert with_decisions(from_publishers(files), files, decisions)[0].targets == (second,)


def test_too_few_examples_are_refused(files):
    with pytest.raises(UsageError, match="at least 5"):
        train([prepare(example, "rbf") for example in from_publishers(files)[:4]], "rbf")


@pytest.mark.parametrize("weights", [{"from_the_future": 1}, {"recent": float("nan")}, None])
def test_a_model_that_cannot_be_applied_is_refused(model, weights):
    file = unpack(save_comment_model(model, {}), "m", "comments")
    file.header["parts"]["article_svm"]["weights"] = weights
    with pytest.raises(UsageError, match="mine is damaged, or was made by a newer"):
        load_comment_model(pack(file), "mine")


PIECES = [
    "Re: ",
    "Reply",
    "Lee et al ",
    "in this issue ",
    "(Gut 2004;53:12)",
    "“",
    "(",
    "ø",
    "p. 3",
    "",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=6).map("".join)
REFERENCES = st.builds(Reference, text=TEXTS, authors=st.tuples(TEXTS), journal=st.none() | TEXTS)


@given(TEXTS, st.lists(TEXTS, max_size=4), st.lists(REFERENCES, max_size=3), st.booleans())
def test_any_article_gets_a_list(model, title, texts, references, linked):
    marks = (Citation(start=0, end=0, references=tuple(range(len(references)))),)
    article = Article(
        format="pdf",
        metadata=Metadata(title=title, journal=title, authors=(title,)),
        sentences=tuple(
            Sentence(text=text, citations=marks[: n % 2]) for n, text in enumerate(texts)
        ),
        references=tuple(references),
        related=tuple(
            RelatedArticle(relation="commentary-article", reference=r) for r in references if linked
        ),
        notes=tuple(texts),
    )
    lists = model.classify(
        model.featurise([article, replace(article, references=(), sentences=())])
    )
    assert len(lists) == 2
    assert all(0 <= target.score <= 1 for found in lists for target in found.targets)
