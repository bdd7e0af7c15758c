import buckets
from pubmed_samples import citation, comment, deletion, target, write

from litsift.pipelines.cli import main
from litsift.store.pubmed_index import with_pmids


def test_an_index_in_a_bucket_is_made_updated_and_read(gs, tmp_path):
    def pmids_after(path):
        buckets.upload(f"{gs}/pubmed", {path.name: path.read_bytes()})
        assert main(["index-pubmed", f"{gs}/pubmed", "--output", f"{gs}/index"]) == 0
        rows = with_pmids([comment(target(doi="10.5555/t"))], f"{gs}/index")
        return [row["targets"][0]["pmid"] for row in rows]

    assert pmids_after(write(tmp_path / "1.xml.gz", citation(1, doi="10.5555/t"))) == ["1"]
    assert pmids_after(write(tmp_path / "2.xml.gz", deletion(1))) == [None]
