"""What a file's name tells, which is all that planning may use: unchanged files are not opened."""

import re

from litsift.articles.word_lists import data_lines

_NOT_ARTICLES = tuple(data_lines("litsift.store", "not_articles.txt"))
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_SYSTEM_FILE = re.compile(r"/(?:__macosx/|\.git/|\._[^/]*$|\.ds_store$|\.zotero-[^/]*$)")


def is_archive(name: str) -> bool:
    return name.lower().endswith(_ARCHIVES)


def is_clutter(name: str) -> bool:
    """Figures, metadata and what operating systems leave behind."""
    name = "/" + name.lower()
    return name.removesuffix(".gz").endswith(_NOT_ARTICLES) or bool(_SYSTEM_FILE.search(name))
