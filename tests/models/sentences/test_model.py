import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from made_up_studies import HEDGES, article, said, study

from litsift.articles.errors import UsageError
from litsift.models.model_file import pack, unpack
from litsift.models.sentences import fitting
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sentences.recipe import Recipe
from litsift.models.sentences.scorers import ForestScorer, LinearScorer, is_cue
from litsift.models.sentences.training import TooFewExamplesError, train

STUDIES = [study(number) for number in range(6)]
UNSEEN = study(99)


@cache
def training(**choices):
    return train(STUDIES, HEDGES, Recipe(**choices))


def model(**choices):
    return load_sentence_model(pack(training(**choices).model), "hedges.model")


def hits(model, *articles, every_sentence=False, threshold=None):
    features = model.featurise(articles, every_sentence=every_sentence)
    return model.classify(pickle.loads(pickle.dumps(features)), threshold=threshold)


@pytest.mark.parametrize("classifier", ["svm", "logistic", "forest"])
def test_it_finds_results_and_rows_and_flags_what_is_cited(classifier):
    (found,) = hits(model(classifier=classifier), UNSEEN)
    assert [(hit.sentence, hit.origin, hit.keyword) for hit in found] == [
        (1, "cited", "hedge height"),
        (5, "own", "hedge height"),
        (6, "own", "shoot length"),
        (9, "own", "hedge growth"),
        (10, "own", "hedge growth"),
    ]
    assert all(hit.topic == "hedges" and hit.values[0].unit == "cm" for hit in found)


def test_keyword_match_alone_also_takes_the_protocol():
    assert 2 in [hit.sentence for hit in hits(model(classifier="keywords"), UNSEEN)[0]]


@pytest.mark.parametrize("weighting", ["log-entropy", "tfidf"])
def test_the_papers_method_knows_no_tables_origins_or_values(weighting):
    (found,) = hits(model(method="paper", weighting=weighting), UNSEEN)
    assert [(hit.sentence, hit.origin, hit.values) for hit in found] == [
        (n, "own", ()) for n in (1, 5, 6)
    ]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_result_depends_neither_on_the_batch_nor_on_skipping(method):
    chosen = model(method=method)
    (alone,) = hits(chosen, UNSEEN)
    assert hits(chosen, STUDIES[0], article(), UNSEEN)[1:] == [(), alone]
    (every,) = hits(chosen, UNSEEN, every_sentence=True)
    assert [hit.sentence for hit in every] == list(range(len(UNSEEN.sentences)))
    assert tuple(hit for hit in every if hit.is_hit) == alone
    assert all(0 <= hit.score <= 1 for hit in every)


def test_a_lower_threshold_finds_more_but_never_a_sentence_without_a_value():
    counts = [len(hits(model(), UNSEEN, threshold=level)[0]) for level in (0, 0.5, 1)]
    assert counts == [7, 5, 0]


def test_an_article_off_the_topic_gives_nothing():
    other = article(said("The mean tumour size was 3.5 ± 1.5 cm."), title="Tumours")
    assert hits(model(), other, threshold=0) == [()]


def test_a_hit_without_a_keyword_names_the_nearest():
    text = article(said("Shoot length differed."), said("The mean was 3.5 ± 1.5 cm."))
    assert hits(model(), text, threshold=0)[0][0].keyword == "shoot length"


@pytest.mark.parametrize("weighting", ["log-entropy", "tfidf"])
@pytest.mark.parametrize(
    ("classifier", "scorer"), [("logistic", LinearScorer), ("forest", ForestScorer)]
)
def test_numpy_inference_equals_scikit_learn(classifier, scorer, weighting):
    recipe, known = Recipe(classifier=classifier, weighting=weighting), training()
    counts, labelled = fitting.term_counts(known.candidates, 1), known.labels >= 0
    weights = fitting.Weights(counts.matrix[labelled], is_cue(counts.terms), recipe)
    matrix = weights.apply(counts.matrix)
    estimator = fitting.fitted(recipe, 1, matrix[labelled], known.labels[labelled])
    ours = scorer(fitting.fit(counts, known.labels, recipe, 1), weighting)
    assert ours.scores(known.candidates) == pytest.approx(estimator.predict_proba(matrix)[:, 1])


def test_the_same_inputs_give_the_same_bytes_with_any_number_of_workers():
    assert pack(train(STUDIES, HEDGES, Recipe(), workers=2).model) == pack(training().model)


def test_a_decision_overrides_the_keywords():
    rejected = {(number, 6): False for number in range(len(STUDIES))}
    taught = load_sentence_model(pack(train(STUDIES, HEDGES, Recipe(), rejected).model), "m")
    assert [hit.sentence for hit in hits(taught, UNSEEN)[0]] == [1, 5, 9, 10]


def test_too_few_positives_stop_with_advice():
    with pytest.raises(TooFewExamplesError, match=r"Only 0 sentences in 6 articles.*Add articles"):
        train(STUDIES, replace(HEDGES, keywords=("blood pressure",)), Recipe())


def test_too_few_hard_negatives_are_made_up_with_easy_ones():
    sizes = train(STUDIES[:2], HEDGES, Recipe()).model.header["trained_on"]
    assert (sizes["positives"], sizes["negatives"]) == (10, 5)


@pytest.mark.parametrize(
    ("header", "arrays", "message"),
    [
        ({"topic": {}}, {}, "damaged"),
        ({"recipe": {"classifier": "oracle"}}, {}, "damaged"),
        ({"features_version": 99}, {}, "newer litsift"),
        ({}, {"coefficients": np.zeros(3)}, "damaged"),
    ],
)
def test_a_faulty_model_file_is_named(header, arrays, message):
    good = unpack(pack(training().model), "m", "sentences")
    faulty = replace(good, header=good.header | header, arrays=good.arrays | arrays)
    with pytest.raises(UsageError, match=rf"odd\.model .*{message}"):
        load_sentence_model(pack(faulty), "odd.model")


def test_the_shipped_model_runs_without_scikit_learn_or_scipy():
    program = """
import sys
from litsift.articles.records import Article, Sentence
from litsift.models.sentences.model import load_sentence_model
from litsift.models.sifter import SHIPPED_SENTENCES, shipped
model = load_sentence_model(shipped(SHIPPED_SENTENCES), "shipped")
text = Sentence(text="The mean set-up error was 1.5 ± 0.4 mm.")
(hit,), = model.classify(model.featurise([Article(format="jats", sentences=(text,))]))
print(model.topic, hit.values[0].sd, {"sklearn", "scipy"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "radiotherapy 0.4 set()\n"
