"""Invented PubMed files, and rows of the comments table to look up in them."""

import gzip


def citation(pmid, page="101", author="Okafor", doi=None, journal="J Invent Med"):
    identifier = f"<ArticleId IdType='doi'>{doi}</ArticleId>" if doi else ""
    return f"""<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article><Journal>
    <JournalIssue><Volume>14</Volume><Issue>2</Issue><PubDate><Year>2021</Year><Month>02</Month>
    <Day>04</Day></PubDate></JournalIssue></Journal>
    <Pagination><MedlinePgn>{page}-9</MedlinePgn></Pagination>
    <AuthorList><Author><LastName>{author}</LastName></Author></AuthorList></Article>
    <MedlineJournalInfo><MedlineTA>{journal}</MedlineTA></MedlineJournalInfo>
    <CommentsCorrectionsList><CommentsCorrections><PMID>999</PMID></CommentsCorrections>
    </CommentsCorrectionsList></MedlineCitation><PubmedData><ArticleIdList>{identifier}</ArticleIdList>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId>
    </ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>"""


def deletion(pmid):
    return f"<DeleteCitation><PMID Version='1'>{pmid}</PMID></DeleteCitation>"


def write(path, *entries):
    content = f"<PubmedArticleSet>{''.join(entries)}</PubmedArticleSet>".encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def target(**fields):
    return {
        "text": "As printed.",
        "confidence": "sure",
        "reasons": ["A reason."],
        "pmid": None,
    } | fields


def comment(*targets, **fields):
    return {
        "source": "/in/letter.xml",
        "article": 0,
        "pmid": None,
        "targets": list(targets),
    } | fields
