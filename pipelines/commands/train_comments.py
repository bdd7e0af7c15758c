"""Learn a comment-on model from articles whose links are known.

    litsift train-comments my-jats --output comments.model
    litsift run articles --output out --comment-model comments.model

Include articles that comment on nothing: they teach it when to give no link. To see how well
the model will do, give the same inputs to 'litsift evaluate comments'.
"""

import argparse

from litsift.pipelines.comment_examples import add_example_arguments, read_examples
from litsift.pipelines.terminal import say
from litsift.store.storage import absolute, storage_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_example_arguments(parser)
    parser.add_argument("--output", required=True, metavar="MODEL", help="the model file to write")


def main(arguments: argparse.Namespace) -> int:
    from litsift.models.comments.evaluation import cross_validated
    from litsift.models.comments.model import (
        DEFAULT_METHOD,
        load_comment_model,
        save_comment_model,
    )
    from litsift.models.comments.scorer import Scorer
    from litsift.models.comments.training import lacks_negatives, prepare, train
    from litsift.models.sifter import SHIPPED_COMMENTS, shipped

    method = arguments.method
    cases = [prepare(example, method) for example in read_examples(arguments)]
    borrowed = None
    if method == DEFAULT_METHOD and lacks_negatives(cases):
        say("Too few articles comment on nothing, so the shipped model's test for that is kept.")
        borrowed = load_comment_model(shipped(SHIPPED_COMMENTS), SHIPPED_COMMENTS).classifier
    model = train(cases, method, borrowed if isinstance(borrowed, Scorer) else None)
    training = {
        "labels": "file" if arguments.labels else "related-article",
        "decisions": bool(arguments.decisions),
        "articles": len(cases),
        "links": sum(len(case.example.targets) for case in cases),
        "out_of_fold": None if borrowed else cross_validated(cases, method),
    }
    output = absolute(arguments.output)
    storage_for(output).write(output, save_comment_model(model, training))
    say(f"Wrote {arguments.output}. Use it with 'litsift run --comment-model {arguments.output}'.")
    return 0
