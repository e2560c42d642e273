"""Reading corpora, and what a build leaves behind."""

import bz2
import json
import sqlite3
from contextlib import closing
from xml.sax.saxutils import escape

import pytest

from cnrc_sts.base.errors import ResourceError, StsError
from cnrc_sts.relatedness import METHODS, Space, build_space, index, profiles
from cnrc_sts.relatedness.concepts import Concepts
from cnrc_sts.relatedness.corpus import read_corpus
from cnrc_sts.relatedness.terms import Analyser

pytestmark = pytest.mark.filterwarnings("ignore::cnrc_sts.StsWarning")


def page(title, text, extra="<ns>0</ns>"):
    return f"<page><title>{title}</title>{extra}<revision><text>{escape(text)}</text></revision></page>\n"


DUMP = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/"><siteinfo><namespaces>'
    '<namespace key="14">Categoría</namespace></namespaces></siteinfo>\n'
    + page(
        "Road",
        "{{Infobox|junk}}'''Roads''' carry [[automobile]]s.<ref>junk</ref> [[File:A.jpg|thumb|junk]]\n"
        "== Uses ==\n{|\n| junk\n|}\nA [[Bank (river)#Soil|bank]].<!-- junk -->[[Categoría:Junk]][[fr:Junk]]",
    )
    + page("Automobile", "#REDIRECT [[Car]]", '<ns>0</ns><redirect title="Car" />')
    + page("Talk:Car", "junk", "<ns>1</ns>")
    + page("Car", "Cars cost a [[bank]] loan. Every automobile needs a bank.")
    + "</mediawiki>\n"
)


def test_a_dump_gives_prose_and_anchors(tmp_path):
    path = tmp_path / "wiki-pages-articles1.xml-p1p9.bz2"
    path.write_bytes(bz2.compress(DUMP.encode()))
    road, redirect, _ = read_corpus(path)
    assert road.text.split() == ["Roads", "carry", "automobiles.", "Uses", "A", "bank."]
    anchors = [(road.text[start:end], target) for start, end, target in road.links]
    assert anchors == [("automobile", "automobile"), ("bank", "Bank (river)#Soil")]
    assert redirect.redirect == "Car"


def test_code_and_maps_are_no_prose_and_every_links_text_is(tmp_path):
    markup = (
        "<syntaxhighlight lang=c>junk</syntaxhighlight><chem>junk</chem><mapframe zoom=1>junk</mapframe>"
        "[[Anexo:Ríos|rivers]] [[wikt:flow|flow]]"
    )
    header = '<mediawiki><siteinfo><namespaces><namespace key="104">Anexo</namespace></namespaces></siteinfo>'
    (tmp_path / "dump.xml").write_text(f"{header}{page('Water', markup)}</mediawiki>", encoding="utf-8")
    (article,) = read_corpus(tmp_path / "dump.xml")
    assert (article.text.split(), article.links) == (["rivers", "flow"], [])


def test_sqlite_sorts_beside_its_database_and_is_checked_first(tmp_path, monkeypatch):
    def sorting_folder():
        with closing(sqlite3.connect(":memory:")) as database:
            return database.execute("PRAGMA temp_store_directory").fetchone()

    with closing(Concepts(tmp_path / "db")):
        assert sorting_folder() == (str(tmp_path),)
    assert sorting_folder() is None
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    (tmp_path / "dump.xml").write_text("never read")
    with pytest.raises(StsError, match=r"SQLite 3\.33"):
        build_space(tmp_path / "dump.xml", tmp_path / "space", language="en")


def test_redirects_resolve_and_only_sure_phrases_are_linked(tmp_path):
    (tmp_path / "dump.xml").write_text(DUMP, encoding="utf-8")
    with closing(Concepts(tmp_path / "db")) as concepts:
        indexed = index.index_corpus(
            read_corpus(tmp_path / "dump.xml"), Analyser("en"), concepts, tmp_path / "w"
        )
        concepts.resolve()
        (batch,) = indexed.batches
        starts, _, found = concepts.mentions(batch.words, batch.articles, 0)
    # Roads carry automobiles Uses A bank | Cars cost a bank loan Every automobile needs a bank
    concept = dict(zip(starts.tolist(), found.tolist(), strict=True))
    assert list(concept) == [0, 2, 5, 6, 9, 12]
    assert concept[2] == concept[6] == concept[12]
    assert len({concept[0], concept[2], concept[5], concept[9]}) == 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.xml", DUMP.encode()[:-40], "truncated or malformed"),
        ("cut.xml.bz2", bz2.compress(DUMP.encode())[:-20], "cannot read"),
        ("tags.xml", DUMP.replace("</title>", "</name>").encode(), "truncated or malformed"),
        ("other.xml", b"<html></html>", "not a MediaWiki dump"),
        ("cut.jsonl", b'{"text": "cats purr"}\n{"text": "dogs b', "line 2"),
        ("keys.jsonl", b'{"body": "cats purr"}\n', "no 'text'"),
        (
            "link.jsonl",
            b'{"text": "a cat", "links": [{"anchor": "cat", "target": "Cat", "start": 0}]}',
            "anchor",
        ),
        ("latin.txt", "un pájaro\n".encode("cp1252"), "--encoding"),
        ("empty.txt", b"", "too little text"),
        ("one.txt", b"cats purr\n", "too little text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_corpus_leaves_nothing(cli, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    code, _, err = cli("relatedness", "build", tmp_path / name, "--language", "en", "-o", tmp_path / "space")
    assert code == 2
    assert message in err
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_folder_of_documents_equals_json_lines_whatever_the_batch_size(examples, tmp_path, monkeypatch):
    corpus = examples / "relatedness" / "en.jsonl"
    whole = build_space(corpus, tmp_path / "whole", language="en")
    (tmp_path / "documents").mkdir()
    for record in map(json.loads, corpus.read_text(encoding="utf-8").splitlines()):
        (tmp_path / "documents" / f"{record['title']}.txt").write_text(record["text"], encoding="utf-8")
    monkeypatch.setattr(index, "BATCH_WORDS", 50)
    monkeypatch.setattr(profiles, "BLOCK_OCCURRENCES", 40)
    pieces = build_space(tmp_path / "documents", tmp_path / "pieces", language="en")
    assert pieces.sizes == whole.sizes
    for method in METHODS:
        expected = whole.relatedness("cat river", "wild ship", method)
        assert 0 < expected == pytest.approx(pieces.relatedness("cat river", "wild ship", method), abs=1e-4)


def test_short_articles_and_rare_terms_go_from_a_large_corpus(tmp_path):
    lines = [f"topic{n % 10} " * 100 + ("rare" if n < 2 else "") for n in range(120)] + ["stub words"] * 5
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    space = build_space(tmp_path / "corpus.txt", tmp_path / "space", language="en")
    assert space.sizes["articles"] == 120
    assert space.compare("topic1 rare", "stub", "esa") == (None, ("rare", "stub"))


def test_the_checksum_follows_the_content(tmp_path):
    identities = []
    for text in ("cat dog\nfish dog\nbird", "cat dog\nfish dog\nbird", "cat dog\nfish\nbird dog dog"):
        (tmp_path / "corpus.txt").write_text(text)
        identities.append(build_space(tmp_path / "corpus.txt", tmp_path / "space", language="en").identity)
    assert identities[0] == identities[1] != identities[2]


def test_damaged_and_newer_spaces_are_refused(examples, tmp_path):
    build_space(examples / "relatedness" / "en.jsonl", tmp_path / "space", language="en")
    for file in (tmp_path / "space").iterdir():
        content = file.read_bytes()
        file.write_bytes(content[:-9])
        with pytest.raises(ResourceError, match="damaged"):
            Space.load(tmp_path / "space")
        file.write_bytes(content)
    (tmp_path / "space" / "space.json").write_text('{"format_version": 99}')
    with pytest.raises(ResourceError, match="newer"):
        Space.load(tmp_path / "space")
