"""The formats that apps use: finding them in a project, reading them, and writing them back."""

# ruff: noqa: E501

import json
import plistlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts import InputError, StsWarning
from cnrc_sts.formats import contents
from cnrc_sts.formats.copies import copied_rows
from cnrc_sts.formats.pairs import grouped_inputs, open_pairs
from cnrc_sts.formats.rows import Layout

WORDS = {
    "en": ("Open the café", "Close", "@ file", "@ files"),
    "pt": ("Abrir o café", "Fechar", "@ arquivo", "@ arquivos"),
}


def stringsdict(a, b, one, other):
    forms = {"NSStringFormatSpecTypeKey": "NSStringPluralRuleType", "one": one, "other": other}
    entries = {"open": a, "close": b, "files": "%#@n@"}
    tree = {key: {"NSStringLocalizedFormatKey": text} for key, text in entries.items()}
    tree["files"]["n"] = forms
    return plistlib.dumps(tree, sort_keys=False).decode()


def xcstrings(*_):
    def unit(text):
        return {"stringUnit": {"state": "translated", "value": text.replace("@", "%lld")}}

    en, pt = WORDS.values()
    plurals = [
        {"variations": {"plural": {"one": unit(each[2]), "other": unit(each[3])}}} for each in (en, pt)
    ]
    strings = {
        en[0]: {"localizations": {"pt-BR": unit(pt[0])}},
        "close": {"localizations": {"en": unit(en[1]), "pt-BR": unit(pt[1])}},
        "files": {"localizations": dict(zip(("en", "pt-BR"), plurals, strict=True))},
        "Acme": {"shouldTranslate": False},
    }
    return json.dumps({"sourceLanguage": "en", "strings": strings}, indent=2, ensure_ascii=False)


# The original's path, the translation's, the count's placeholder, what a file holds, and the line of "Abrir".
PROJECTS = {
    "android": ("res/values/strings.xml", "res/values-pt-rBR/strings.xml", "%d", '<resources>\n<string name="app" translatable="false">Acme</string>\n<string name="open">"{0}"</string>\n<!-- A note -->\n<string name="close">{1}</string>\n<plurals name="files"><item quantity="one">{2}</item>\n<item quantity="other">{3}</item></plurals>\n</resources>\n', 3),
    "strings": ("en.lproj/Localizable.strings", "pt-BR.lproj/Localizable.strings", "%d", '/* A note */\n"open" = "{0}";\nclose = "{1}"; // Short\n"one" = "{2}";\n"many" = "{3}";\n', 2),
    "stringsdict": ("Base.lproj/A.stringsdict", "pt-BR.lproj/A.stringsdict", "%d", stringsdict, 5),
    "xcstrings": (None, "App/Localizable.xcstrings", "%lld", xcstrings, 9),
    "rails": ("config/locales/devise.en.yml", "config/locales/devise.pt-BR.yml", "%{count}", '{tag}:\n  # A note\n  open: {0}\n  menu:\n    close: >-\n      {1}\n  files:\n    one: "{2}"\n    other: "{3}"\n  order:\n    - :day\n  precision: 2\n', 3),
    "properties": ("Messages.properties", "Messages_pt_BR.properties", "{0}", "# A note\nopen = {0}\nclose: \\\n   {1}\none={2}\nmany={3}\n", 2),
    "resx": ("Strings.resx", "Strings.pt-BR.resx", "{0}", '<root>\n<data name="open"><value>{0}</value><comment>A note</comment></data>\n<data name="close"><value>{1}</value></data>\n<data name="one"><value>{2}</value></data><data name="many"><value>{3}</value></data>\n<data name="Size" type="System.Drawing.Size"><value>1, 2</value></data></root>', 2),
    "resw": ("Strings/en-US/Resources.resw", "Strings/pt-BR/Resources.resw", "{0}", '<root>\n<data name="open"><value>{0}</value></data>\n<data name="close"><value>{1}</value></data>\n<data name="one"><value>{2}</value></data><data name="many"><value>{3}</value></data></root>', 2),
    "fluent": ("i18n/en-US/app.ftl", "i18n/pt-BR/app.ftl", "{ $n }", "# A note\nopen = {0}\nclose =\n    .label = {1}\nfiles = {{ $n ->\n    [one] {2}\n   *[other] {3}\n}}\n", 2),
    "i18next": ("locales/en/views/a.json", "locales/pt-BR/views/a.json", "{{count}}", '{{\n"open": "{0}",\n"close": "{1}",\n"files_one": "{2}",\n"files_other": "{3}"\n}}', 2),
    "arb": ("l10n/app_en.arb", "l10n/app_pt_BR.arb", "{n}", '{{"@@locale": "x",\n"open": "{0}",\n"close": "{1}", "@close": {{"description": "A note"}},\n"files": "{{n, plural, one {{{2}}} other {{{3}}}}}"\n}}', 2),
    "chrome": ("_locales/en/messages.json", "_locales/pt_BR/messages.json", "$1", '{{\n"open": {{"message": "{0}", "description": "A note"}},\n"close": {{"message": "{1}"}},\n"one": {{"message": "{2}"}}, "many": {{"message": "{3}"}}}}', 2),
    "po with keys": ("po/en.po", "po/pt_BR.po", "%d", 'msgid "menu.open"\nmsgstr "{0}"\n\nmsgid "menu.close"\nmsgstr "{1}"\n\nmsgid "n.one"\nmsgstr "{2}"\n\nmsgid "n.many"\nmsgstr "{3}"\n', 1),
    "qt": (None, "app_pt_BR.ts", "%n", '<!DOCTYPE TS>\n<TS language="pt_BR"><context><name>Main</name>\n<message><source>Open the café</source><translation>{0}</translation></message>\n<message><source>Close</source><translation>{1}</translation></message>\n<message><source>%n file</source><translation>{2}</translation></message><message><source>%n files</source><translation>{3}</translation></message>\n<message><source>Old</source><translation type="vanished">Velho</translation></message></context></TS>', 3),
}  # fmt: skip
SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def project(folder, name, save=str.encode):
    """Write it, and return the translation's path and the pairs of texts that it holds."""
    *paths, count, template, _ = PROJECTS[name]
    texts = [[text.replace("@", count) for text in words] for words in WORDS.values()]
    for path, own, tag in zip(paths, texts, ("en", "pt-BR"), strict=True):
        if path:
            write(
                folder, {path: save(template(*own) if callable(template) else template.format(*own, tag=tag))}
            )
    return folder / paths[1], list(zip(*texts, strict=True))


def pairs(*paths, languages="auto"):
    return [row.texts for row in open_pairs(*paths, layout=Layout.of(None, None, None, languages))]


@pytest.mark.filterwarnings("ignore:.*left out, for their languages")
@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_is_read_by_its_folder_or_by_its_translation(tmp_path, name, way):
    translation, expected = project(tmp_path, name, SAVED_AS[way])
    rows = list(open_pairs(tmp_path))
    assert [row.texts for row in rows] == pairs(translation) == expected
    assert rows[0].unit.place[:2] == (str(translation), PROJECTS[name][-1])
    assert {(row.unit.languages, row.unit.tag) for row in rows} == {(("en", "pt"), "pt-BR")}
    assert pairs(tmp_path, languages="en,pt") == pairs(tmp_path, languages="pt,en") == expected


@pytest.mark.filterwarnings("ignore:.*no translation")
@pytest.mark.parametrize(
    ("lost", "way"), [({0}, "bom"), ({1}, "crlf"), ({1}, "plain"), ({2, 3}, "plain"), ({0, 1, 2, 3}, "crlf")]
)
@pytest.mark.parametrize("name", PROJECTS)
def test_a_catalogue_is_written_back_without_its_rejected_entries(tmp_path, name, lost, way):
    translation, expected = project(tmp_path / "in", name, SAVED_AS[way])
    output, _ = project(tmp_path / "out", name)
    file = open_pairs(translation)
    with copied_rows([output], file, None) as keep:
        for index, row in enumerate(file):
            if index not in lost:
                keep(row)
    assert pairs(output) == [pair for index, pair in enumerate(expected) if index not in lost]
    if name in ("android", "strings", "rails", "properties") and len(lost) == 1:
        assert "A note" in output.read_text("utf-8")


@pytest.mark.parametrize("name", ["android", "strings", "properties", "i18next", "rails"])
def test_an_original_stands_for_its_translations(tmp_path, name):
    translation, _ = project(tmp_path, name)
    original = tmp_path / PROJECTS[name][0]
    for given_paths in ([original], [original, translation]):
        assert [list(map(str, each)) for each in grouped_inputs(given_paths, Layout())] == [
            [str(translation)]
        ]


def test_strings_may_be_utf_16_and_properties_latin_1(tmp_path):
    for name, encoding in (("strings", "utf-16"), ("properties", "latin-1")):
        translation, expected = project(tmp_path / name, name, lambda text: text.encode(encoding))  # noqa: B023
        assert pairs(translation) == expected


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (r"It\'s \"so\"\n  very \u00e9", 'It\'s "so"\n very é'),
        ('"  two  spaces"', "  two  spaces"),
        ('Hi <x:g xmlns:x="urn:x" id="n">%s</x:g>', "Hi %s"),
        ('See <a href="/a">this</a>', 'See <a href="/a">this</a>'),
        (r"<![CDATA[<b>Big</b>]]> \ud83d\ude00", "<b>Big</b> 😀"),
    ],
)
def test_android_texts_are_read_as_they_are_shown(tmp_path, raw, shown):
    content = f'<resources><string name="a">{raw}</string><string name="b">@string/a</string></resources>'
    write(tmp_path, {"values/other.xml": content, "values-b+sr+Latn/strings.xml": content})
    assert [(*row.texts, row.unit.tag) for row in open_pairs(tmp_path)] == [(shown, shown, "sr-Latn")]


def test_strings_with_no_original_file_answer_to_their_keys_or_comments(tmp_path):
    note = '/* Class = "UILabel"; text = "Back"; ObjectID = "a-1"; */\n"a-1.text" = "Zurück";'
    write(
        tmp_path,
        {"de.lproj/Localizable.strings": '"Save all" = "Alle sichern";', "de.lproj/Main.strings": note},
    )
    assert pairs(tmp_path) == [("Save all", "Alle sichern"), ("Back", "Zurück")]


def test_what_git_ignores_and_what_is_no_catalogue_are_passed_over(tmp_path):
    for folder in ("app", "build", "app/dist", "app/kept"):
        _, expected = project(tmp_path / folder, "i18next")
    others = {"package.json": "{", "src/main.ts": "let a = 1", "pom.xml": "<project/>", "ci.yml": "on: push"}
    write(
        tmp_path,
        {".git/HEAD": "", ".gitignore": "/build\ndist/\nkept\n!\n", "app/.gitignore": "!kept", **others},
    )
    assert pairs(tmp_path) == pairs(tmp_path / "app") == expected * 2
    assert pairs(tmp_path / "build") == expected


def test_a_folder_that_names_no_language_is_named(tmp_path):
    write(tmp_path, {f"locales/{name}/id.json": '{"a": "b"}' for name in ("en", "de", "pirate")})
    with pytest.warns(StsWarning, match="no original or language was found for [^,]*pirate.id.json:"):
        assert len(pairs(tmp_path)) == 1


def test_rails_finds_an_original_in_any_english_file_of_the_folder(tmp_path):
    files = {"en.yml": "en: {a: Yes.}", "more.en.yml": "en: {b: {one: A, other: B}}"}
    write(tmp_path, {**files, "de.yml": "de: {a: Ja., b: {one: C, other: D}}"})
    assert pairs(tmp_path) == [("Yes.", "Ja."), ("A", "C"), ("B", "D")]


def test_a_region_chooses_among_the_files_of_a_language(tmp_path):
    write(tmp_path, {f"{name}.json": json.dumps({"a": name}) for name in ("en", "pt-BR", "pt-PT")})
    with pytest.warns(StsWarning, match="1 of 2 files are left out"):
        assert pairs(tmp_path, languages="en,pt-BR") == [("en", "pt-BR")]


def test_a_file_that_a_language_lacks_awaits_translation(tmp_path):
    write(tmp_path, dict.fromkeys(("en/a.json", "en/b.json", "de/a.json"), '{"a": "b"}'))
    rows = open_pairs(tmp_path, layout=Layout(with_untranslated=True))
    assert [row.unit.place.file for row in rows if row.is_untranslated] == [str(tmp_path / "de" / "b.json")]


def test_a_regional_variant_of_the_original_is_a_translation(tmp_path):
    write(tmp_path, {"en.json": '{"a": "Color"}', "en-GB.json": '{"a": "Colour"}'})
    assert pairs(tmp_path) == [("Color", "Colour")]


def test_without_english_the_first_language_is_the_original(tmp_path):
    write(tmp_path, {"de.json": '{"a": "Ja"}', "fr.json": '{"a": "Oui"}'})
    assert pairs(tmp_path, languages="de,fr") == [("Ja", "Oui")]


LAUGHS = "de:\n  a0: &a0 [x, x]\n" + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BROKEN = {
    "de.json": ('{\n"a": "b"\n"c": "d"}', "line 3: this is not valid JSON"),
    "fr.json": ('{"a":\n' + "[" * 100_000, "line 2: it is nested more than 100 deep"),
    "it.json": (b'{\n"a": "\xe8"}', "line 2: this is not utf-8 text"),
    "de.yml": (LAUGHS, r"line \d+: its aliases repeat more than"),
    "fr.yml": ("fr:\n  a: " + "[" * 150 + "]" * 150, "line 2: it is nested"),
    "it.yml": ("it:\n  a: &a\n    b: *a\n", "line 3: it is nested"),
    "pl.yml": ("pl:\n  a: b\n c: d\n", "line 3: this is not valid YAML"),
    "de.ftl": ("a = b\nc = { $\n", "line 2: this is not valid Fluent"),
    "fr.ftl": ("a = b\nc = " + "{" * 10_000, "line 2: it is nested"),
    "it.ftl": ("a = b\nc = { " + "F(" * 10_000, "line 2: it is nested"),
    "de.lproj/A.strings": ('"a" = "b";\n"c" = "d"\n"e" = "f";', "line 2: .* semicolon"),
    "a_de.properties": ("a = b\nc = \\u12", "line 2: .* escape"),
    "values-de/strings.xml": ("<resources>\n<string></resources>", "line 2: this is not readable XML"),
    "values-fr/strings.xml": ("<resources>\n" + "<b>" * 200, "line 2: it is nested"),
    "a.de.resx": (f'<!DOCTYPE root [<!ENTITY e0 "ha">{ENTITIES}]><root>&e9;</root>', "line 1: this is not readable XML"),
    "de.po": ('msgid "a"\nmsgstr "b"\n\nmsgid "a"\nmsgstr "c"\n', "line 4: this msgid is defined twice"),
    "fr.po": ('msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', "line 4: this entry has no msgstr"),
    "ja.json": (json.dumps({"a": "{n, plural, one {a} other {b}}" * 300}), "line 1: a message passes the limits"),
    "ko.json": (json.dumps({"a": "%s " * 100_000}), "line 1: a text has 300,000 characters"),
    "pl.ftl": ("# A note\ra = b", "line 1: the lines seem to end with CR alone"),
    "b.xcstrings": ('{"sourceLanguage": "en.", "strings": {}}', "line 1: 'en.' is not how a language"),
    "a.xcstrings": ("[]", "line 1: a string catalogue must have"),
    "locales/de/lone.ftl": ("a = b", "no original was found"),
}  # fmt: skip
ORIGINALS = {
    "en.json": '{"a": "b"}', "en.yml": "en:\n  a: b", "en.ftl": "a = b", "en.lproj/A.strings": '"a" = "b";',
    "a.properties": "a = b", "values/strings.xml": "<resources/>", "a.resx": "<root/>",
}  # fmt: skip


@pytest.mark.parametrize("name", BROKEN)
def test_a_bad_file_is_named_with_its_line_and_the_others_are_read(tmp_path, name):
    content, message = BROKEN[name]
    _, expected = project(tmp_path / "sound", "arb")
    write(tmp_path, {**ORIGINALS, name: content})
    file = open_pairs(tmp_path, layout=replace(Layout(), keeps_going=True))
    assert ([row.texts for row in file], len(file.failures)) == (expected, 1)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        pairs(tmp_path)


def test_a_file_past_the_limit_of_size_is_refused(tmp_path, monkeypatch):
    translation, _ = project(tmp_path, "android")
    monkeypatch.setattr(contents, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="line 3: it passes the limit"):
        pairs(translation)


def test_yaml_aliases_are_read_but_not_written_back(tmp_path):
    template = "{}:\n  a: &a\n    b: {}\n  c:\n    <<: *a\n"
    write(tmp_path, {"in/en.yml": template.format("en", "Yes"), "in/no.yml": template.format("no", "Ja")})
    assert pairs(tmp_path / "in") == [("Yes", "Ja")] * 2
    for source, output in (("in/no.yml", "no.yml"), ("in", "out")):
        refusal = pytest.raises(InputError, match="cannot be written back, since line 5 has an alias")
        with refusal, copied_rows([tmp_path / output], open_pairs(tmp_path / source), None):
            pass
        assert not (tmp_path / output).exists()


def test_a_repeated_section_is_named_and_the_last_counts(tmp_path):
    write(tmp_path, {"en.json": '{"bar": {"b": "B"}}', "es.json": '{"bar": {"a": "x"},\n"bar": {"b": "y"}}'})
    with pytest.warns(StsWarning, match="line 2: the key 'bar' is repeated"):
        assert pairs(tmp_path) == [("B", "y")]


def test_only_notes_are_passed_over_in_json(tmp_path):
    tree = {
        "@mention": "a",
        "upload": {"message": "b", "description": "c"},
        "d": "d",
        "@d": {"description": "e"},
    }
    write(tmp_path, dict.fromkeys(("en.json", "es.json"), json.dumps(tree)))
    keys = [row.unit.place.key for row in open_pairs(tmp_path)]
    assert keys == ["@mention", "upload.message", "upload.description", "d"]


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1).filter(str.strip))
def test_any_text_is_read_as_its_writer_wrote_it(tmp_path_factory, text):
    import javaproperties
    import yaml

    writers = {
        "{}.json": lambda tag: json.dumps({"a": text}),
        "{}.yml": lambda tag: yaml.safe_dump({tag: {"a": text}}, default_style='"'),
        "a_{}.properties": lambda tag: javaproperties.dumps({"a": text}),
    }
    files = {name.format(tag): dump(tag) for name, dump in writers.items() for tag in ("en", "de")}
    assert pairs(write(tmp_path_factory.mktemp("texts"), files)) == [(text, text)] * len(writers)


def xml(text, name="a"):
    return f'<resources><string name="{name}">{text}</string></resources>'


SAVE, SAVED = '{"a": "Save all"}', '{"a": "Alle sichern"}'
QT = '<TS language="de"><context><message><source>Save all</source><translation>Alle sichern</translation></message></context></TS>'
LAYOUTS = {
    "the language twice": {"en/app.en.json": SAVE, "de/app.de.json": SAVED},
    "a hyphen": {"messages.json": SAVE, "messages-de.json": SAVED},
    "capitals": {"i18n/EN.json": SAVE, "i18n/DE.json": SAVED},
    "names": {"lang/english.json": SAVE, "lang/german.json": SAVED},
    "a variant": {"M.properties": "a=Save all", "M_de_DE_formal.properties": "a=Alle sichern"},
    "moko": {"MR/base/strings.xml": xml("Save all"), "MR/de/strings.xml": xml("Alle sichern")},
    "a flavour": {"src/main/res/values/strings.xml": xml("Save all"), "src/free/res/values-de/strings.xml": xml("Alle sichern")},
    "a flavour with values": {"src/main/res/values/a.xml": xml("Save all"), "src/free/res/values/a.xml": xml("x", "b"), "src/free/res/values-de/a.xml": xml("Alle sichern")},
    "an item": {"values/a.xml": xml("Save all"), "values-de/a.xml": '<resources><item type="string" name="a">Alle sichern</item></resources>'},
    "ASP.NET Core": {"Pages/Index.de.resx": '<root><data name="Save all"><value>Alle sichern</value></data></root>'},
    "a long licence": {"app_de.ts": f"<!-- {'Free. ' * 400} -->{QT}"},
    "Fluent with FreeMarker's signs": {"en/a.ftl": "a = Save all", "de/a.ftl": "# See <#12>, ${n}\na = Alle sichern"},
    "a region that has little": {"en-AU.json": '{"b": "c"}', "en-GB.json": SAVE[:-1] + ', "b": "d"}', "de.json": SAVED},
}  # fmt: skip


@pytest.mark.filterwarnings("ignore:.*(no translation|left out)")
@pytest.mark.parametrize("name", LAYOUTS)
def test_other_layouts_are_paired(tmp_path, name):
    write(tmp_path, LAYOUTS[name])
    assert pairs(tmp_path, languages="en,de") == [("Save all", "Alle sichern")]


@pytest.mark.parametrize(
    "files",
    [
        {"compose.yml": "web: {image: 'app:${TAG}', user: www}", "compose.it.yml": "web: {image: test}"},
        {"app.properties": "url=jdbc:${host}", "app_it.properties": "url=h2"},
        {"tsconfig.json": '{"a": "b"} // Strict', "tsconfig.es.json": '{"c": "d"}'},
        {"de.lproj/InfoPlist.strings": '"NSCameraUsageDescription" = "Für Fotos";'},
        {"config/locales/app.yml": "en: {a: Yes.}\nde: {a: Ja.}"},
    ],
)
def test_a_file_that_may_be_no_translation_is_named_and_fails_nothing(tmp_path, files):
    write(tmp_path, {"web/en.json": SAVE, "web/de.json": SAVED, **files})
    with pytest.warns(StsWarning, match=list(files)[-1].split("/")[-1]):
        assert pairs(tmp_path) == [("Save all", "Alle sichern")]


def test_android_gathers_a_translation_from_all_the_files_of_its_folder(tmp_path):
    both = '<resources><string name="a">A</string><string name="b">B</string></resources>'
    originals = {"values/a.xml": both, "values/c.xml": xml("C", "c"), "values/d.xml": xml("D", "d")}
    write(
        tmp_path, {**originals, "values-de/a.xml": xml("a"), "values-de/more.xml": both.replace('"a"', '"c"')}
    )
    rows = open_pairs(tmp_path, layout=Layout(with_untranslated=True))
    assert [row.unit.place.key for row in rows if row.is_untranslated] == ["d"]


def test_a_fluent_term_stays_while_a_kept_message_needs_it(tmp_path):
    write(tmp_path, dict.fromkeys(("en.ftl", "de.ftl"), "-app = Acme\n-old = Zeta\na = Open { -app }\n"))
    file = open_pairs(tmp_path / "de.ftl")
    with copied_rows([tmp_path / "kept.ftl"], file, None) as keep:
        keep(list(file)[-1])
    assert (tmp_path / "kept.ftl").read_text("utf-8") == "-app = Acme\na = Open { -app }\n"
