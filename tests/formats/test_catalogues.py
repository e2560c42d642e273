"""PO, XLIFF, TMX and JSON messages: their units, and writing them back."""

import json

import pytest

from cnrc_sts import InputError, StsWarning
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout

PO = """msgid ""
msgstr ""
"Language: es\\n"
"Content-Type: text/plain; charset=UTF-8\\n"

#: app.py:1
msgctxt "menu"
msgid "Open the file"
msgstr "Abrir el "
"archivo"

#, fuzzy
msgid "The song is over."
msgstr "Mi camión es azul."

msgid "%d day"
msgid_plural "%d days"
msgstr[0] "%d día"
msgstr[1] "%d días"

#~ msgid "Old"
#~ msgstr "Viejo"
"""
XLIFF_1 = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="es" original="a" datatype="plaintext"><body>
<trans-unit id="1" resname="open"><source>Open the <g id="1">file</g></source>
<target>Abrir el <g id="1">archivo</g></target></trans-unit>
<trans-unit id="2"><source>The song is over.</source><target>Mi camión es azul.</target></trans-unit>
<trans-unit id="3" translate="no"><source>Acme</source></trans-unit>
</body></file></xliff>
"""
XLIFF_2 = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="es"><file id="f">
<unit id="a"><segment><source>Open the file<ph id="1"/></source>
<target>Abrir el archivo<ph id="1"/></target></segment></unit>
<unit id="b"><segment><source>The song is over.</source><target>Mi camión es azul.</target></segment></unit>
</file></xliff>
"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4"><header srclang="en"/><body>
<tu tuid="open"><tuv xml:lang="es-MX"><seg>Abrir el archivo</seg></tuv>
<tuv xml:lang="en"><seg>Open the file</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>The song is over.</seg></tuv>
<tuv xml:lang="es"><seg>Mi camión es azul.</seg></tuv></tu>
</body></tmx>
"""
SONG = "The song is over.", "Mi camión es azul."
# Each file's content, and its units' lines, keys and texts.
FILES = {
    "a.po": (
        PO,
        [
            (8, "menu|Open the file", "Open the file", "Abrir el archivo"),
            (13, SONG[0], *SONG),
            (16, "%d day[0]", "%d day", "%d día"),
            (16, "%d day[1]", "%d days", "%d días"),
        ],
    ),
    "a.xlf": (
        XLIFF_1,
        [(4, "open", 'Open the <g id="1">file</g>', 'Abrir el <g id="1">archivo</g>'), (6, "2", *SONG)],
    ),
    "a.xliff": (
        XLIFF_2,
        [(3, "a", 'Open the file<ph id="1"/>', 'Abrir el archivo<ph id="1"/>'), (5, "b", *SONG)],
    ),
    "a.tmx": (TMX, [(3, "open", "Open the file", "Abrir el archivo"), (5, "2", *SONG)]),
}
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "latin-1": lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
}


def units(*paths, languages="auto"):
    file = open_pairs(*paths, layout=Layout.of(None, None, None, languages))
    return [(row.unit.place.line, row.unit.place.key, *row.texts) for row in file]


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", FILES)
def test_units_keep_their_line_and_key_however_the_file_was_saved(tmp_path, name, way):
    content, expected = FILES[name]
    (tmp_path / name).write_bytes(SAVED_AS[way](content))
    assert units(tmp_path / name) == expected
    assert {row.unit.languages for row in open_pairs(tmp_path / name)} == {("en", "es")}


@pytest.mark.parametrize("name", ["a.xlf", "a.tmx"])
def test_xml_may_be_utf_16(tmp_path, name):
    content, expected = FILES[name]
    (tmp_path / name).write_bytes(content.replace("UTF-8", "UTF-16").encode("utf-16"))
    assert units(tmp_path / name) == expected


@pytest.mark.parametrize("name", FILES)
def test_filter_writes_a_catalogue_back_in_kind(cli, tmp_path, name):
    content, expected = FILES[name]
    source, kept, rejected = (tmp_path / f"{part}{name}" for part in ("", "kept-", "rejected-"))
    source.write_text(content, encoding="utf-8")
    assert (
        cli("filter", source, "--model", "fast", "--min-score", 2.5, "-o", kept, "--rejected", rejected).code
        == 0
    )
    assert [unit[2:] for unit in units(kept)] == [unit[2:] for unit in expected if unit[2:] != SONG]
    assert [unit[2:] for unit in units(rejected)] == [SONG]


def test_entries_without_a_translation_are_counted_and_left_out(tmp_path):
    (tmp_path / "a.po").write_text(PO + '\nmsgid "Later"\nmsgstr ""\n', encoding="utf-8")
    with pytest.warns(StsWarning, match="1 of 5 units have no translation"):
        assert len(units(tmp_path / "a.po")) == 4


def test_a_po_file_with_a_lost_quote_is_refused(tmp_path):
    (tmp_path / "a.po").write_text(PO.replace('azul."', "azul."), encoding="utf-8")
    with pytest.raises(InputError, match="line 14: a text is not between quotes"):
        units(tmp_path / "a.po")


def test_two_languages_are_chosen_from_a_memory_of_three(tmp_path):
    french = '<tuv xml:lang="fr"><seg>Ouvrir le fichier</seg></tuv></tu>'
    (tmp_path / "a.tmx").write_text(TMX.replace("</tu>", french), encoding="utf-8")
    with pytest.raises(InputError, match="choose two"):
        units(tmp_path / "a.tmx")
    assert units(tmp_path / "a.tmx", languages="fr,es")[0][2:] == ("Ouvrir le fichier", "Abrir el archivo")


@pytest.mark.parametrize("name", ["a.xlf", "a.tmx"])
def test_xml_reads_no_other_file_and_expands_no_entity_without_bound(tmp_path, name):
    (secret := tmp_path / "secret.txt").write_text("private")
    doubling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">', f'<!ENTITY e0 "ha">{doubling}'):
        content = FILES[name][0].replace("?>", f"?><!DOCTYPE x [{entities}]>").replace("song", "&e9;")
        (tmp_path / name).write_text(content, encoding="utf-8")
        with pytest.raises(InputError, match="is not readable XML"):
            units(tmp_path / name)


def test_messages_are_matched_by_key_in_two_files_or_a_folder(tmp_path):
    (tmp_path / "en.json").write_text(json.dumps({"menu": {"open": "Open"}, "bye": "Goodbye"}))
    (tmp_path / "es.json").write_text(json.dumps({"bye": "Adiós", "menu": {"open": "Abrir"}}, indent=1))
    expected = [(4, "menu.open", "Open", "Abrir"), (2, "bye", "Goodbye", "Adiós")]
    assert units(tmp_path / "en.json", tmp_path / "es.json") == units(tmp_path) == expected
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "a.po").write_text(PO, encoding="utf-8")
    assert units(tmp_path) == expected + FILES["a.po"][1]


def test_a_code_that_stands_for_something_else_shows_it(tmp_path):
    content = XLIFF_1.replace('<g id="1">file</g>', '<ph id="1">{a}</ph> <ph id="2">%s</ph>')
    content = content.replace('<g id="1">archivo</g>', '<ph id="1">{b}</ph> <ph id="2">%s</ph>')
    (tmp_path / "a.xlf").write_text(content, encoding="utf-8")
    assert units(tmp_path / "a.xlf")[0][2:] == (
        'Open the <ph id="1" code="{a}"/> <ph id="2"/>',
        'Abrir el <ph id="1" code="{b}"/> <ph id="2"/>',
    )


def test_a_folder_names_the_messages_that_it_cannot_pair(tmp_path):
    texts = {"en": "{{count}} file", "pt-br": "Um arquivo", "pirate": "One scroll"}
    for name, text in texts.items():
        (tmp_path / f"{name}.json").write_text(json.dumps({"n_one": text}), encoding="utf-8")
    with pytest.warns(StsWarning, match="no original or language was found for .*pirate.json"):
        assert units(tmp_path) == [(1, "n_one", "1 file", "Um arquivo")]


def test_a_folder_passes_over_other_languages_and_the_originals_own_catalogue(tmp_path):
    (tmp_path / "en.xlf").write_text(XLIFF_1.replace('language="es"', 'language="en"'), encoding="utf-8")
    (tmp_path / "fr.xlf").write_text(XLIFF_1.replace('language="es"', 'language="fr"'), encoding="utf-8")
    (tmp_path / "es.tmx").write_text(TMX, encoding="utf-8")
    with pytest.warns(StsWarning, match="1 of 3 files are left out"):
        assert len(units(tmp_path)) == 4
    with pytest.warns(StsWarning, match="2 of 3 files are left out"):
        assert len(units(tmp_path, languages="en,fr")) == 2


def test_po_escapes_are_bytes_and_any_line_after_a_hash_is_a_comment(tmp_path):
    content = PO.replace("camión", r"cami\303\xb3n").replace("#: app.py:1", "#= c-format")
    (tmp_path / "a.po").write_text(content, encoding="utf-8")
    assert units(tmp_path / "a.po") == FILES["a.po"][1]


@pytest.mark.parametrize(
    ("header", "languages", "tag"),
    [
        ("de\\nX-Source-Language: C", ("en", "de"), "de"),
        ("fil", ("en", "fil"), "fil"),
        ("sr@latin", ("en", "sr"), "sr-Latn"),
        ("zh_TW", ("en", "zh"), "zh-TW"),
    ],
)
def test_a_po_header_gives_the_language_with_its_script(tmp_path, header, languages, tag):
    (tmp_path / "a.po").write_text(PO.replace("Language: es", f"Language: {header}"), encoding="utf-8")
    assert {(row.unit.languages, row.unit.tag) for row in open_pairs(tmp_path / "a.po")} == {(languages, tag)}


def rewritten(path, is_kept):
    file, output = open_pairs(path), path.with_stem("out")
    with file.rewrite(output) as write:
        for row in filter(is_kept, file):
            write(row)
    return output.read_text("utf-8")


def test_obsolete_entries_stay_when_the_entry_before_them_goes(tmp_path):
    content = PO.replace("#~ msgid", "# Why\n#, c-format\n#~ msgid")
    (tmp_path / "a.po").write_text(content, encoding="utf-8")
    written = rewritten(tmp_path / "a.po", lambda row: not row.unit.form)
    assert written == content[: content.index('msgid "%d day"')] + content[content.index("# Why") :]


def test_every_variant_and_subflow_of_a_memory_is_read_and_its_entry_written_once(tmp_path):
    other = '<tuv xml:lang="es"><seg>Se acabó.<ph x="1">[<sub>Nota</sub>]</ph></seg></tuv></tu>\n</body>'
    content = TMX.replace("</tu>\n</body>", other).replace('"1.4"', '"1.1"')
    content = content.replace("over.", 'over.<ph x="1">[<sub>Note</sub>]</ph>').replace(
        "azul.", "<ph><sub/></ph>"
    )
    (tmp_path / "a.tmx").write_text(content, encoding="utf-8")
    with pytest.warns(StsWarning, match="1 of 5 units"):
        assert [unit[1::2] for unit in units(tmp_path / "a.tmx")[2:]] == [
            ("2#2", 'Se acabó.<ph id="1"/>'),
            ("2#2#sub1", "Nota"),
        ]
    with pytest.warns(StsWarning, match="1 of 5 units"):
        written = rewritten(tmp_path / "a.tmx", bool)
    assert (written.count("<tu>"), '<tmx version="1.1">' in written) == (1, True)


def test_xliff_segments_without_ids_go_by_their_order_and_subflows_are_read(tmp_path):
    def segments(*texts):
        return " ".join(f'<mrk mtype="seg">{text}</mrk>' for text in texts)

    source, target = (
        segments("One.", "Two.<ph><sub>Note</sub></ph>"),
        segments("Uno.", "Dos.<ph><sub>Nota</sub></ph>"),
    )
    content = XLIFF_1.replace(
        "<target>Mi camión es azul.", f"<seg-source>{source}</seg-source><target>{target}"
    )
    (tmp_path / "a.xlf").write_text(content, encoding="utf-8")
    assert [unit[1:] for unit in units(tmp_path / "a.xlf")[1:]] == [
        ("2#1", "One.", "Uno."),
        ("2#2", "Two.<ph/>", "Dos.<ph/>"),
        ("2#sub1", "Note", "Nota"),
    ]


@pytest.mark.parametrize(
    ("source", "target", "shown"),
    [
        ('<pc id="1">a</pc>', '<sc id="1"/>a<ec startRef="1"/>', ['<sc id="1"/>a<ec id="1"/>'] * 2),
        ('a<ph id="1" dataRef="x"/>', 'a<ph id="1" dataRef="same"/>', ['a<ph id="1"/>'] * 2),
        (
            'a<ph id="1" dataRef="x"/>',
            'a<ph id="1" dataRef="y"/>',
            ['a<ph id="1" code="{x}"/>', 'a<ph id="1" code="{y}"/>'],
        ),
    ],
)
def test_codes_of_xliff_2_are_compared_by_what_they_stand_for(tmp_path, source, target, shown):
    data = '<data id="x">{x}</data><data id="same">{x}</data><data id="y">{y}</data>'
    data = f"<originalData>{data}</originalData>"
    content = XLIFF_2.replace('"b">', f'"b">{data}').replace(SONG[0], source).replace(SONG[1], target)
    (tmp_path / "a.xlf").write_text(content, encoding="utf-8")
    assert list(units(tmp_path / "a.xlf")[1][2:]) == shown
