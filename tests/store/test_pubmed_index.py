import gzip
import sqlite3
from contextlib import closing

import pytest
from lxml import etree
from pubmed_samples import citation, comment, deletion, target, write

from litsift.articles.errors import LitsiftError, UsageError
from litsift.store.pubmed_index import open_index, with_pmids
from litsift.store.storage import storage_for

PLACE = {"journal": "J. Invent. Med.", "volume": "14", "first_page": "101"}
IN_FULL = {"journal": "The Journal of Invented Medicine"}


def add(index, *paths):
    with open_index(str(index), writable=True) as pubmed:
        return [pubmed.add(storage_for(str(path)).stat(str(path))) for path in paths]


def look_up(index, **fields):
    (row,) = with_pmids([comment(target(**fields))], str(index))
    return row["targets"][0]["pmid"]


@pytest.fixture
def index(tmp_path):
    baseline = write(
        tmp_path / "pubmed25n0001.xml.gz",
        citation(1, doi="10.5555/Trial"),
        citation(2, page="388", author="Brandt", doi="10.5555/shared"),
        citation(3, page="388", author="Mills", doi="10.5555/shared"),
    )
    add(tmp_path / "my index?%41.db", baseline)
    return tmp_path / "my index?%41.db"


@pytest.mark.parametrize(
    ("fields", "pmid"),
    [
        ({"doi": "10.5555/TRIAL"}, "1"),
        (PLACE, "1"),
        (PLACE | IN_FULL | {"first_author": "Okafor", "year": 2020}, "1"),
        (PLACE | {"first_page": "388", "first_author": "Mills"}, "3"),
        ({"doi": "10.5555/shared", "first_author": "Brandt"}, "2"),
        ({"pmid": "77"}, "77"),
        ({}, None),
        ({"doi": "10.5555/cited"}, None),
        ({"doi": "10.5555/shared"}, None),
        (PLACE | IN_FULL, None),
        (PLACE | {"first_page": "388"}, None),
        (PLACE | {"journal": "Gut"}, None),
        (PLACE | {"journal": None}, None),
        (PLACE | {"first_author": "Brandt"}, None),
        (PLACE | {"year": 2009}, None),
        (PLACE | {"issue": "7"}, None),
        (PLACE | {"doi": "10.5555/another"}, None),
    ],
)
def test_a_pmid_is_given_only_when_it_is_certain(index, fields, pmid):
    assert look_up(index, **fields) == pmid


def test_the_commenting_article_is_looked_up_too(index):
    (row,) = with_pmids([comment(doi="10.5555/trial")], str(index))
    assert row["pmid"] == "1"
    assert row["ref_source"] == "J Invent Med. 2021 Feb 4;14(2):101-9. doi: 10.5555/Trial."


def test_a_deletion_holds_even_if_an_older_file_comes_later(index, tmp_path):
    update = write(
        tmp_path / "pubmed25n0003.xml", citation(4, doi="10.5555/new", page="5"), deletion(1)
    )
    older = write(tmp_path / "pubmed25n0002.xml", citation(1, doi="10.5555/trial"))
    assert add(index, update, older, update) == [True, True, False]
    assert [look_up(index, doi="10.5555/trial"), look_up(index, **PLACE)] == [None, None]
    assert look_up(index, pmid="1", doi="10.5555/new") == "4"


def test_a_revised_record_replaces_the_old_one(index, tmp_path):
    add(index, write(tmp_path / "mine.xml", citation(1, doi="10.5555/mended")))
    assert [look_up(index, doi=f"10.5555/{end}") for end in ("trial", "mended")] == [None, "1"]


def test_nothing_of_a_truncated_file_is_kept(index, tmp_path):
    path = write(tmp_path / "cut.xml.gz", deletion(1), *map(citation, range(10, 500)))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(LitsiftError, match=r"cut\.xml\.gz is damaged"):
        add(index, path)
    assert look_up(index, **PLACE) == "1"


def test_other_xml_is_refused(index, tmp_path):
    (tmp_path / "a.xml").write_text("<article/>")
    with pytest.raises(LitsiftError, match="not PubMed XML"):
        add(index, tmp_path / "a.xml")


def test_a_wrong_index_is_refused_and_left_alone(index, tmp_path):
    with pytest.raises(UsageError, match="no PubMed index"):
        look_up(tmp_path / "missing")
    (tmp_path / "notes.txt").write_text("Not a database, but precious. " * 9)
    with pytest.raises(LitsiftError, match="Cannot use"):
        add(tmp_path / "notes.txt")
    with closing(sqlite3.connect(tmp_path / "zotero.sqlite")) as other:
        other.execute("CREATE TABLE items (id)")
    with pytest.raises(UsageError, match="not a PubMed index"):
        add(tmp_path / "zotero.sqlite")
    with closing(sqlite3.connect(index)) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(UsageError, match="Upgrade"):
        look_up(index)


def test_real_files_of_the_old_and_the_new_form(corpus, tmp_path):
    files = sorted((corpus / "medline").glob("*.xml.gz"))
    add(tmp_path / "index", *files)
    parser = etree.XMLParser(resolve_entities=False)
    trees = [etree.fromstring(gzip.decompress(path.read_bytes()), parser) for path in files]
    records = [record for tree in trees for record in tree.iter("MedlineCitation")]
    places = [
        target(
            journal=record.findtext("Article/Journal/Title"),
            volume=record.findtext("Article/Journal/JournalIssue/Volume"),
            first_page=(record.findtext("Article/Pagination/MedlinePgn") or "").partition("-")[0],
        )
        for record in records
    ]
    (row,) = with_pmids([comment(*places)], str(tmp_path / "index"))
    pairs = [(t["pmid"], r.findtext("PMID")) for t, r in zip(row["targets"], records, strict=True)]
    assert all(found in (None, true) for found, true in pairs)
    assert sum(found == true for found, true in pairs) > 0.8 * len(pairs)
