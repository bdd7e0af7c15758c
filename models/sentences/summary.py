"""Says in words what a training run learnt."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from litsift.articles.records import Article
from litsift.models.model_file import ModelFile
from litsift.models.sentences.fitting import FOLDS
from litsift.models.sentences.scorers import array_text
from litsift.models.sentences.similarity import Keywords, folded_keyword, printed_keyword
from litsift.models.sentences.topic import Topic
from litsift.models.sentences.training import Training
from litsift.models.sentences.words import folded_words, printed_words

_STRONGEST = 15
_FEW_POSITIVES = 50


def summary(training: Training, topic: Topic, articles: Sequence[Article]) -> Iterator[str]:
    """The lines of the training report."""
    header = training.model.header
    sizes = header["trained_on"]
    yield (
        f"Topic {topic.name}: {sizes['positives']} positive and {sizes['negatives']} negative"
        f" examples from {sizes['articles']} articles, at α = {header['alpha']}."
    )
    if sizes["positives"] < _FEW_POSITIVES:
        yield "That is few positives. More articles would make the model more reliable."
    if header["units"]:
        how = "as set" if topic.units else "learnt; a `units:` line in the keyword file sets them"
        yield f"Units: {', '.join(header['units'])} ({how})."
    for best in header["cross_validation"][:1]:
        yield (
            f"Cross-validation in up to {FOLDS} folds chose {best['setting']} = {best['value']},"
            f" with F {best['f']:.2f} against the keyword labels. That is not its accuracy:"
            " `litsift evaluate sentences` measures it."
        )
    yield from _keyword_lines(training, topic, articles)
    yield from _term_lines(training.model)


def _keyword_lines(training: Training, topic: Topic, articles: Sequence[Article]) -> Iterator[str]:
    header = training.model.header
    is_paper = header["recipe"]["method"] == "paper"
    keywords = Keywords(topic.keywords, printed_keyword if is_paper else folded_keyword)
    split = printed_words if is_paper else folded_words
    wordings = Counter(
        keywords.words.intersection(split(sentence.text))
        for article in articles
        for sentence in article.sentences
    )
    matching = {
        keyword: sum(
            n for words, n in wordings.items() if len(own & words) > header["alpha"] * len(own)
        )
        for keyword, own in keywords.words_of.items()
    }
    best = Counter(
        candidate.match.keyword
        for candidate, label in zip(training.candidates, training.labels, strict=True)
        if label == 1
    )
    yield ""
    yield "   hits  matches  keyword (hits: positives that it matches best; matches: all sentences)"
    for keyword in sorted(topic.keywords, key=lambda k: (-best[k], -matching[k])):
        if best[keyword] or matching[keyword]:
            yield f"{best[keyword]:7}{matching[keyword]:9}  {keyword}"
    if idle := [k for k in topic.keywords if not best[k] and not matching[k]]:
        yield from _wrapped("Keywords that match nothing", idle)


def _term_lines(model: ModelFile) -> Iterator[str]:
    terms = array_text(model.arrays["terms"]).split("\n") if "terms" in model.arrays else []
    if "coefficients" in model.arrays:
        effects = model.arrays["coefficients"] * model.arrays["global_weights"]
        for name, signed in (("for", effects), ("against", -effects)):
            strongest = np.argsort(-signed, kind="stable")[:_STRONGEST]
            yield from _wrapped(f"Strongest terms {name}", [terms[n] for n in strongest])
    elif "tested" in model.arrays:
        tested = Counter(model.arrays["tested"][model.arrays["children"][:, 0] >= 0].tolist())
        yield from _wrapped(
            "Terms tested most", [terms[n] for n, _ in tested.most_common(_STRONGEST)]
        )


def _wrapped(title: str, items: Sequence[str]) -> list[str]:
    return ["", *textwrap.wrap(f"{title}: {'; '.join(items)}", 100, subsequent_indent="  ")]
