"""The shipped model on invented articles, in the styles of journals that it was not trained on."""

import pickle
import subprocess
import sys

import pytest
from letters import BACKGROUND, COHORT, LETTER, SCALE, SURVEY, TRIAL, articles, link, reply

from litsift.models.comments.model import load_comment_model
from litsift.models.sifter import SHIPPED_COMMENTS, shipped

MODEL = load_comment_model(shipped(SHIPPED_COMMENTS), SHIPPED_COMMENTS)
TRIAL_DOI = "10.5555/jim.2021.101"
READ = f"We read with interest the trial by Okafor et al [1]. {BACKGROUND}"
ESSAY = f"Wards are short of staff at weekends [1]. {BACKGROUND}"
OTHERS = (SURVEY, COHORT, SCALE)
NO_TRIAL = "The patients were young, and the authors do not say how far they walked."
STUDY = "".join(
    f"<sec><title>{part}</title><p>{f'Each ward was counted {part.lower()}. ' * 12}</p></sec>"
    for part in ("Introduction", "Methods", "Results")
)


def lists(*arguments, **options):
    return MODEL.classify(MODEL.featurise(articles(*arguments, **options)))


def authors(found):
    return sorted(target.reference.first_author for target in found.targets)


@pytest.mark.parametrize(
    "opening",
    [
        "We read with great interest the article by Okafor et al [1].",
        "To the Editor: Okafor et al. (Feb. 4 issue) [1] report that early walking is safe.",
        "To the Editor: The study by Dr Okafor and colleagues [1] found that walking was safe.",
        "Chidi Okafor and colleagues [1] conclude that walking is safe. The authors go too far.",
        "Sir, I congratulate the authors on their trial [1].",
        "Dear Editor, The recent report on early walking [1] raises several questions.",
        "Hips break often. In this issue of the Journal, Okafor and colleagues [1] test a remedy.",
        "Sr. Editor: Hemos leído con interés el artículo de Okafor et al [1].",
    ],
)
def test_a_comment_is_linked_without_an_article_type(opening):
    (found,) = lists(f"{opening} {BACKGROUND}")
    assert (found.genre, authors(found)) == ("comment", ["Okafor"])


@pytest.mark.parametrize(
    ("opening", "references"),
    [
        ("To the Editor: Wards are short of staff at weekends [1].", OTHERS),
        (
            "To the Editor: Early walking is now common [1]. We report a 71-year-old man who fell.",
            None,
        ),
        ("Dear Editor, Walking is safe [1]. We conducted a survey. We enrolled 40 nurses.", None),
        ("Hip fracture is a growing burden, and many remedies have been tried [1].", None),
        ("Novak et al [1] found wards short of staff. Here we describe a rota.", OTHERS),
    ],
)
@pytest.mark.parametrize("kind", ["letter", "editorial"])
def test_research_letters_and_general_editorials_get_no_link(opening, references, kind):
    text = f"{opening} {BACKGROUND} {'Much remains to be done on the wards. ' * 20}"
    (found,) = lists(text, references or (TRIAL, COHORT, SCALE), kind=kind)
    assert (found.genre, found.targets) == ("none", ())


def test_a_link_has_its_sentence_confidence_and_reasons():
    (target,) = lists(READ)[0].targets
    assert target.sentence == "We read with interest the trial by Okafor et al [1]."
    assert (target.confidence, target.found_in) == ("sure", ("references",))
    assert target.reference.doi == TRIAL_DOI
    assert any("same journal" in reason for reason in target.reasons)


def test_of_several_references_in_one_sentence_only_the_target_is_linked():
    text = (
        "Unlike earlier cohorts [1], the trial by Okafor et al [2] in this issue used a scale [3]."
    )
    assert authors(lists(f"{text} {NO_TRIAL}", (COHORT, TRIAL, SCALE))[0]) == ["Okafor"]


def test_neither_of_two_rival_targets_of_a_letter_is_sure():
    text = "We would like to respond to the letter by Brandt et al [4] on Okafor et al's trial [1]."
    (found,) = lists(f"{text} {BACKGROUND}", (TRIAL, COHORT, SCALE, LETTER), author="Varga")
    assert [target.confidence for target in found.targets] == ["check", "check"]


def test_a_study_is_no_notice_whatever_its_title_or_links():
    front = link("corrected-article", TRIAL_DOI)
    assert lists(STUDY, title="Correction to normal gait", front=front)[0].genre == "none"


def test_a_commentary_on_two_articles_links_both():
    second = "Varga E, Diaz L. Walking frames after hip repair. J Invent Med. 2021;14(5):120-6."
    text = "In this issue, Okafor et al [1] and Varga et al [4] report two trials."
    (found,) = lists(f"{text} {BACKGROUND}", (TRIAL, COHORT, SCALE, second), kind="editorial")
    assert authors(found) == ["Okafor", "Varga"]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Authors' reply", "We thank Brandt and Mills [4] for their interest in our trial [1]."),
        ("Walking", "In Reply: Dr Brandt [4] asks how far the patients in our study [1] walked."),
        ("Walking", "We appreciate the comments of Brandt et al [4] on our article [1]."),
    ],
)
def test_a_reply_links_the_letter_and_the_original(title, text):
    cited = (TRIAL, COHORT, SCALE, LETTER)
    (found,) = lists(f"{text} {BACKGROUND}", cited, title=title, author="Okafor", page="389")
    assert (found.genre, authors(found)) == ("reply", ["Brandt", "Okafor"])


def test_a_reply_without_references_takes_its_links_from_the_letter_above():
    below = reply("We thank Dr Brandt for her letter. All walked.", doi="10.5555/jim.2021.389")
    _, found = lists(READ, after=below)
    links = {target.reference.doi: target.confidence for target in found.targets}
    assert (found.genre, links) == ("reply", {"10.5555/jim.2021.388": "sure", TRIAL_DOI: "check"})


def test_a_reply_filed_under_its_letter_does_not_repeat_that_records_link():
    letter, found = lists(
        READ, after=reply("We thank Dr Brandt for reading our trial [1].", [TRIAL])
    )
    assert (authors(letter), found.genre, found.targets) == (["Okafor"], "reply", ())


@pytest.mark.parametrize(
    ("options", "genre"),
    [
        ({"kind": "correction"}, "erratum"),
        ({"title": "Corrigendum to “Early walking after hip repair”"}, "erratum"),
        ({"title": "Author Correction: Early walking after hip repair"}, "erratum"),
        ({"rubric": "Erratum"}, "erratum"),
        ({"front": link("corrected-article", TRIAL_DOI)}, "erratum"),
        ({"kind": "retraction"}, "retraction"),
        ({"title": "Retraction Note: Early walking after hip repair"}, "retraction"),
        ({"title": "Expression of Concern: Early walking"}, "retraction"),
        ({"title": "Correction of the gait after hip repair"}, "comment"),
        ({"title": "Correction for multiple testing was needed"}, "comment"),
        ({"title": "Retraction of the muscle matters"}, "comment"),
        ({"title": "Response to early walking varies"}, "comment"),
    ],
)
def test_notices_are_told_from_comments_and_have_no_targets(options, genre):
    (found,) = lists(READ, **options)
    assert (found.genre, bool(found.targets)) == (genre, genre == "comment")


def test_the_publishers_link_is_joined_with_the_reference():
    (target,) = lists(READ, front=link("commentary-article", TRIAL_DOI))[0].targets
    assert (target.found_in, target.disagreement) == (("publisher", "references"), False)
    assert target.reference.first_page == "101"


def test_the_publishers_link_needs_no_reference():
    (target,) = lists(ESSAY, OTHERS, front=link("commentary-article", TRIAL_DOI))[0].targets
    assert (target.reference.text, target.confidence) == (f"doi:{TRIAL_DOI}", "sure")


@pytest.mark.parametrize("relation", ["commentary", "reply", "companion", "correction-forward"])
@pytest.mark.parametrize("text", [ESSAY, STUDY])
def test_links_to_the_comments_on_an_article_are_not_its_targets(relation, text):
    assert lists(text, OTHERS, front=link(relation, "10.5555/later"))[0].targets == ()


def test_a_link_the_wrong_way_round_on_a_study_is_not_sure():
    (target,) = lists(STUDY, OTHERS, front=link("commentary-article", "10.5555/x"))[0].targets
    assert target.confidence == "check"


def test_disagreement_flags_both_links():
    (found,) = lists(READ, front=link("commentary-article", "10.5555/other"))
    flags = [(t.reference.doi, t.confidence, t.disagreement) for t in found.targets]
    assert flags == [("10.5555/other", "check", True), (TRIAL_DOI, "check", True)]


def test_a_bare_doi_is_not_listed_beside_an_entry_that_may_be_the_same():
    cited = (TRIAL.partition(" doi")[0], COHORT, SCALE)
    (target,) = lists(READ, cited, front=link("commentary-article", TRIAL_DOI))[0].targets
    assert (target.reference.doi, target.reference.first_page) == (TRIAL_DOI, None)
    assert "Okafor" in target.reasons[-1]


@pytest.mark.parametrize(
    "lead", ["Comment on:", "This article comments on:", "Related research article", "Re:"]
)
def test_a_note_names_a_target_that_the_reference_list_lacks(lead):
    (target,) = lists(NO_TRIAL, (), note=f"{lead} {TRIAL}")[0].targets
    assert (target.reference.doi, target.found_in) == (TRIAL_DOI, ("note",))


@pytest.mark.parametrize(
    "note",
    [
        f"See related commentary by {LETTER}",
        f"Comment in: {LETTER}",
        f"Cite as: {TRIAL}",
        "See article on page 12",
    ],
)
def test_notes_that_point_the_other_way_give_no_link(note):
    assert lists(ESSAY, OTHERS, note=note)[0].targets == ()


@pytest.mark.parametrize(
    "form", ["Comment on “{}”", "Re: {}", "Letter to the editor regarding '{}'"]
)
def test_a_title_names_the_target(form):
    subject = "Early walking after hip repair in frail adults"
    (alone,) = lists(NO_TRIAL, (), title=form.format(subject))[0].targets
    assert (alone.reference.title, alone.confidence) == (subject, "check")
    (cited,) = lists(f"{NO_TRIAL} [1] {BACKGROUND}", title=form.format(subject))[0].targets
    assert (cited.reference.doi, cited.found_in) == (TRIAL_DOI, ("title", "references"))


def test_a_study_of_comments_on_something_is_no_comment():
    title = "Public comments on the “National Plan for Weekend Staffing”"
    assert lists(STUDY, OTHERS, title=title)[0].targets == ()


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (
            "Sir, We read the trial by Okafor et al (J Invent Med 2021;14:101-9) with interest.",
            "101",
        ),
        ("Sir, Okafor and colleagues (2021;14:101-9) report that walking is safe.", "101"),
        ("On page 377 of this issue, Okafor et al. report that walking is safe.", "377"),
    ],
)
def test_a_citation_written_out_in_the_text_is_a_target(text, page):
    (target,) = lists(f"{text} {BACKGROUND}", OTHERS)[0].targets
    found = (target.reference.first_author, target.reference.volume, target.reference.first_page)
    assert (found, target.found_in) == (("Okafor", "14", page), ("text",))


def test_an_uncited_target_is_not_replaced_by_some_other_reference():
    text = "In this issue, Okafor et al. report a trial. A recent study by Novak et al [1] differs."
    (found,) = lists(f"{text} {BACKGROUND}", OTHERS, rubric="Commentary")
    assert (found.genre, found.targets) == ("comment", ())


def test_a_study_is_left_early_and_features_survive_pickling():
    assert MODEL.featurise(articles(STUDY))[0].settled == "none"
    features = MODEL.featurise(articles(READ))
    assert MODEL.classify(pickle.loads(pickle.dumps(features))) == MODEL.classify(features)


def test_inference_imports_neither_scipy_nor_scikit_learn():
    program = (
        "import sys; from litsift.articles import Article, Sentence;"
        "from litsift.models.comments.model import load_comment_model as load;"
        "m = load(sys.stdin.buffer.read(), 'model');"
        "m.classify(m.featurise([Article(format='pdf', sentences=(Sentence(text='Sir.'),))]));"
        "print({'scipy', 'sklearn'} & sys.modules.keys())"
    )
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command, input=shipped(SHIPPED_COMMENTS)).strip() == b"set()"
