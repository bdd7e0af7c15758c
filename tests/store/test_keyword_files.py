import io

import pytest
from openpyxl import Workbook

from litsift.articles.errors import UsageError
from litsift.store.keyword_files import read_topic

PLAIN = "hedge height\nshoot length\nnaïve growth\n"
KEYWORDS = ("hedge height", "naïve growth", "shoot length")


@pytest.fixture
def read(tmp_path):
    def from_content(content, name="hedges.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_topic(str(tmp_path / name))

    return from_content


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "bare cr": "hedge height\rshoot length \n\n\nnai\u0308ve\xa0growth",
    "case, order and repeats": "NAÏVE  Growth\nShoot Length\nhedge height\nHedge height\n",
    "comments": "# Roe, Doe, Poe, 2020\n# a, b\n# c, d\n# e, f\n" + PLAIN,
    "semicolons": "hedge height; shoot length; naïve growth",
    "commas on one line": "hedge height, shoot length, naïve growth\n",
    "as in a paper": "Keywords: hedge height; shoot length; naïve growth",
    "trailing delimiters": "hedge height;;\nshoot length;;\n;;\nnaïve growth;;\n",
    "bullets": '1. hedge height\n- "shoot length",\n• naïve growth\n',
    "title alone": "Search terms for the review\n\n" + PLAIN,
    "title and header": "Hedge review\n\nKeyword\n" + PLAIN,
    "moved column": "Review;\n\nNote;KEYWORD\nold;hedge height\n;shoot length\na, b;naïve growth\n",
    "numbered": "#,term\n1,hedge height\n2,shoot length\n3,naïve growth\n",
    "numbered without header": "1\thedge height\n2\tshoot length\n3\tnaïve growth\n",
    "xlsx": workbook(List=[[None, keyword] for keyword in KEYWORDS]),
    "xlsx with notes": workbook(Notes=[["Ask Roe"]], List=[["Keywords"], *zip(KEYWORDS)]),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(read, way):
    topic = read(SAVED[way])
    assert (topic.keywords, topic.digest) == (KEYWORDS, read(PLAIN).digest)


@pytest.mark.parametrize(
    "content",
    [
        "Name: Tall hedges\nUnits = Degrees, CM, none, ell\nexclude: Potted; dwarf\nhedge\n",
        '"name: Tall hedges"\nunits:,°,cm,None,ell\n"exclude: potted, dwarf"\nhedge\n',
        "keyword,units,exclude,topic\nhedge,deg,potted,tall hedges\n,cm,dwarf\n,none;ell\n",
        workbook(
            A=[
                ["name:", "Tall hedges"],
                ["units: deg, cm, none, ell"],
                ["hedge"],
                ["exclude:", "potted", "dwarf"],
            ]
        ),
    ],
    ids=["text", "saved as csv", "columns", "xlsx"],
)
def test_settings(read, content):
    topic = read(content)
    assert (topic.name, topic.keywords) == ("tall hedges", ("hedge",))
    assert (topic.units, topic.exclude) == (("cm", "deg", "ell", "none"), ("dwarf", "potted"))


@pytest.mark.parametrize("name", ["Hedges.csv", "hedges-keywords.txt", "hedges/keywords.txt"])
def test_the_name_comes_from_the_path(read, name):
    assert read(PLAIN, name).name == "hedges"


def test_the_digest_follows_keywords_and_settings(read):
    assert len({read(PLAIN + more).digest for more in ("", "twig", "units: cm")}) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n# nothing\n12\n", "has no keywords"),
        ("hedge,tall ones\nshoot,new ones\n", "row 1.*could be one keyword, several"),
        ("hedge\nshoot\ntwig, branch\n", "row 3.*could be one keyword, several"),
        ("hedge\nunitz: mm\n", 'row 2: "unitz" is not a setting'),
        ("birth\nterm\npreterm\n", 'row 2: "term" could be a header or a keyword'),
        ("name: a\nname: b\nhedge", "several topics"),
        ("word " * 30, "too long for a keyword"),
        (workbook(A=[["hedge"]], B=[["shoot"]]), r"several sheets.*\(A, B\)"),
        (b"%PDF-1.7", "is a PDF"),
    ],
    ids=range(9),
)
def test_what_is_ambiguous_is_named(read, content, message):
    with pytest.raises(UsageError, match=rf"hedges\.txt.*{message}"):
        read(content)
