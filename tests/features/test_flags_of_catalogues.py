"""Placeholders by each format's own syntax, and plural forms by CLDR's rules."""

# ruff: noqa: E501

import json
import pickle
import time
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.text import icu
from cnrc_sts.text.message import Facts, Message
from cnrc_sts.text.preparation import prepare
from cnrc_sts.text.syntaxes import SYNTAXES

RESOURCES = Resources(threads=1)
RULES = {
    "de": "nplurals=2; plural=n != 1;",
    "ru": "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;",
}


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def forms(text):
    """From "one=a;other=b"."""
    return [form.split("=", 1) for form in text.split(";")]


def po(flag, tag, source, target):
    ids = zip(("msgid", "msgid_plural"), source.split(";"), strict=False)
    strings = [
        (f"msgstr[{at}]" if ";" in source else "msgstr", text) for at, text in enumerate(target.split(";"))
    ]
    lines = [f"{name} {quoted(text)}".replace("↵", "\\n") for name, text in (*ids, *strings)]
    header = f'msgid ""\nmsgstr "Language: {tag}\\nPlural-Forms: {RULES[tag]}\\n"\n\n#, {flag}\n'
    return {f"{tag}.po": header + "\n".join(lines)}


def android(text):
    items = (
        "".join(f'<item quantity="{name}">{each}</item>' for name, each in forms(text)) if "=" in text else ""
    )
    return f'<resources><plurals name="a">{items}</plurals></resources>' if items else f'<resources><string name="a">{text}</string></resources>'  # fmt: skip


def stringsdict(text):
    whole, _, rest = text.partition(";")
    items = "".join(f"<key>{name}</key><string>{each}</string>" for name, each in forms(rest))
    rule = "<key>NSStringFormatSpecTypeKey</key><string>NSStringPluralRuleType</string>"
    return f"<plist><dict><key>a</key><dict><key>NSStringLocalizedFormatKey</key><string>{whole}</string><key>n</key><dict>{rule}{items}</dict></dict></dict></plist>"


def qt(tag, source, target):
    own = "".join(f"<numerusform>{each}</numerusform>" for each in target.split(";")) if "%n" in source else escape(target)  # fmt: skip
    return {"a.ts": f'<TS language="{tag}"><context><message><source>{escape(source)}</source><translation>{own}</translation></message></context></TS>'}  # fmt: skip


# A file's path and its content, from its language and its one message.
MONOLINGUAL = {
    "android": lambda tag, text: (f"values-{tag}/a.xml".replace("-en", ""), android(text)),
    "apple": lambda tag, text: (f"{tag}.lproj/a.strings", f"a = {quoted(text)};"),
    "stringsdict": lambda tag, text: (f"{tag}.lproj/a.stringsdict", stringsdict(text)),
    "java": lambda tag, text: (f"a_{tag}.properties", f"a = {text}"),
    "resx": lambda tag, text: (f"{tag}/a.resw", f'<root><data name="a"><value>{text}</value></data></root>'),
    "rails": lambda tag, text: (f"{tag}.yml", f"{tag}: " + quoted({"a": dict(forms(text)) if "=" in text else text})),
    "rails errors": lambda tag, text: (f"{tag}.yml", f"{tag}: " + quoted({"errors": {"messages": {"a": text}}})),
    "json": lambda tag, text: (f"{tag}.json", quoted({"a": text})),
    "i18next": lambda tag, text: (f"{tag}.json", quoted({f"a_{name}".strip("_"): each for name, each in forms(text)})),
    "icu": lambda tag, text: (f"{tag}.json", quoted({"a": text, "b": "{n, number}"})),
    "arb": lambda tag, text: (f"app_{tag}.arb", quoted({"a": text})),
    "chrome": lambda tag, text: (f"_locales/{tag}/messages.json", quoted({"a": {"message": text}})),
    "fluent": lambda tag, text: (f"{tag}.ftl", "-app = Acme\na = " + text.replace("↵", "\n ")),
}  # fmt: skip

# The format and language, an original, a sound translation, and broken ones, each after the flag that it raises.
CASES = """
c-format de ¦ %d of %s ¦ %2$s: %1$i ¦ placeholder %s von %d ¦ placeholder %d von ¦ placeholder %ld von %s ¦ placeholder %d von %2$s ¦ placeholder %d von %s zu 5%
c-format de ¦ Deleted %d items of type %s ¦ %d件の%sを削除 ¦ placeholder %d件を削除
c-format de ¦ Done↵ ¦ Fertig↵ ¦ placeholder Fertig
c-format de ¦ See <a href='%s'>`%s`</a> ¦ Siehe <a href='%s'>`%s`</a> ¦ placeholder Siehe <a href='%s'>`%d`</a>
no-c-format de ¦ Sort by %free ¦ Nach % frei
x de ¦ %d %B %Y ¦ %-d.%m.%y
x de ¦ 50% done, 20%off ¦ Zu 50 % fertig
python-format de ¦ %(n)d for %(name)s ¦ %(name)r: %(n)i ¦ placeholder %(n)s für %(name)s ¦ placeholder %(n)d für %(name) ¦ placeholder %(n)d für %(Name)s
python-format de ¦ %d file;%d files ¦ %d Datei;%d Dateien ¦ placeholder Eine Datei;%d Dateien
python-brace-format de ¦ {} of {} ¦ {1}: {0} {{x}} ¦ placeholder {} von ¦ placeholder {} von {} }
ruby-format de ¦ By %<who>s ¦ Von %{who} ¦ placeholder Von %<wer>s ¦ placeholder Von %<who>d
qt-format de ¦ %L1 of %L2 ¦ %L2: %L1 ¦ placeholder %L1 von %L1
sh-format de ¦ Hi $name ¦ Hallo ${name} ¦ placeholder Hallo $Name
c-format de ¦ One file;%d files ¦ %d Datei;%d Dateien ¦ placeholder Eine Datei;Dateien ¦ plural Eine Datei; ¦ plural Eine Datei
c-format de ¦ %d file in %s;%d files in %s ¦ %d Datei in %s;%d Dateien in %s ¦ placeholder Eine Datei in %s;%d Dateien in %s
c-format ru ¦ 1 file;%d files ¦ %d файл;%d файла;%d файлов ¦ plural 1 файл;%d файла;%d файлов ¦ plural %d файл;%d файла
android de ¦ %1$s has %2$d%% ¦ %2$d%% hat %1$s ¦ placeholder %1$s hat %2$s%% ¦ placeholder %1$s hat %2$d% ¦ placeholder %1$ s hat %2$d%%
android de ¦ 100% sure ¦ 100 % sicher ¦ placeholder %s sicher
android de ¦ one=%d file in %s;other=%d files in %s ¦ one=Eine Datei in %2$s;other=%d Dateien in %s ¦ plural other=%d Dateien in %s
android ar ¦ one=%d day;other=%d days ¦ zero=لا أيام;one=يوم;two=يومان;few=%d أيام;many=%d يومًا;other=%d يوم ¦ placeholder zero=لا أيام;one=يوم;two=يومان;few=أيام;many=%d يومًا;other=%d يوم
android de ¦ one=@string/b;other=%d days ¦ one=@string/b;other=%d Tage ¦ plural other=%d Tage
icu de ¦ {n, plural, =0 {} one {# cat} other {# cats}} ¦ {n, plural, =0 {} one {# Katze} other {# Katzen}} ¦ plural {n, plural, one {} other {# Katzen}}
android fr ¦ one=%d day;other=%d days ¦ one=%d jour;other=%d jours ¦ plural une=%d jour;other=%d jours
apple de ¦ %@ has %lld ¦ %2$ld hat %1$@ ¦ placeholder %lld hat %@ ¦ placeholder %s hat %lld
stringsdict de ¦ %@ has %#@n@;one=%d file;other=%d files ¦ %2$#@n@ hat %1$@;zero=Nichts;one=Eine Datei;other=%d Dateien ¦ placeholder %@ hat %#@m@;one=%d Datei;other=%d Dateien ¦ plural %@ hat %#@n@;one=%d Datei
java fr ¦ Open {0} ¦ Ouvrir l''{0} ¦ placeholder Ouvrir l'{0} ¦ placeholder Ouvrir {1} ¦ placeholder {0} n'est pas ouvert
java fr ¦ Can't open {0} ¦ L'{0} est fermé ¦ placeholder Fermé
java de ¦ At most ${inclusive ? 'or equal to ' : ''}{value} ¦ Höchstens ${inclusive ? 'oder gleich ' : ''}{value} ¦ placeholder Höchstens ${inclusive ? 'oder gleich ' : ''}{Wert}
resx de ¦ {0} of {1:N0} ¦ {1:N0}: {0} ¦ placeholder {0} von {2:N0} ¦ placeholder {{0}} von {1:N0} ¦ placeholder {0} von {1:N0
qt de ¦ &Copy %1 to %2 ¦ %1 на &диск %2 ¦ placeholder &Kopiere %1 nach %3
qt ru ¦ %n file(s) ¦ %n файл;%n файла;%n файлов ¦ plural %n файл;%n файла ¦ plural Один файл;%n файла;%n файлов ¦ placeholder %n файл;файла;%n файлов
rails de ¦ Hi %{name} ¦ Hallo %{name} ¦ placeholder Hallo {name} ¦ placeholder Hallo %{Name}
rails de ¦ %u%n ¦ %n %u ¦ placeholder %u
rails de ¦ Hi %name% ¦ Hallo %name% ¦ placeholder Hallo %nom%
rails de ¦ %B %d, %Y ¦ %e. %b %Y
rails pl ¦ one=1 day;other=%{count} days ¦ one=dzień;few=%{count} dni;many=%{count} dni;other=%{count} dnia ¦ plural one=dzień;few=%{count} dni;other=%{count} dnia
rails errors de ¦ is over %{count} ¦ %{attribute} ist über %{count} ¦ placeholder %{Attribut} ist über %{count}
json de ¦ Hi {{name}} ¦ Hallo {{- name }} ¦ placeholder Hallo {name} ¦ placeholder Hallo {{name}
json de ¦ Read <0>this</0> ¦ Lies <0>das</0> ¦ placeholder Lies das ¦ placeholder Lies <0>das<0>
json ja ¦ The :attribute is short ¦ :attributeは短い ¦ placeholder 短い
i18next ru ¦ one=One seat;other={{count}} seats ¦ one={{count}} место;few={{count}} места;many={{count}} мест ¦ plural one={{count}} место;other={{count}} мест ¦ plural one=1 место;few={{count}} места;many={{count}} мест
i18next ru ¦ ={{count}} seat;plural={{count}} seats ¦ 0={{count}} место;1={{count}} места;2={{count}} мест ¦ plural 0={{count}} место;1={{count}} места
i18next ja ¦ one={{name}} has one;other={{name}} has {{count}} ¦ ={{name}}: {{count}}件 ¦ placeholder ={{count}}件
i18next de ¦ one=Step one;two=Step two ¦ one=Schritt eins;two=Schritt zwei
icu fr ¦ Open the {item} ¦ Ouvrir l''{item} ¦ placeholder Ouvrir l'{item}
arb fr ¦ Open the {item} ¦ Ouvrir l'{item} ¦ placeholder Ouvrir l'{objet}
icu de ¦ On {day, date} ¦ Am {day, date, long} ¦ placeholder Am {day, number}
icu de ¦ {n, plural, one {{x} sent #} other {{x} sent # more}} ¦ {x}: {n, plural, =1 {eins} other {{n, number}}} ¦ placeholder {n, plural, one {#} other {{x} #}} ¦ plural {x}: {n, plural, one {#} many {#}} ¦ placeholder {x}: {n, Plural, one {#} other {#}} ¦ placeholder {x}: {n, plural, one {#} other {#}
icu de ¦ {n, plural, offset:1 one {# friend} other {# friends}} ¦ {n, plural, offset:1 one {ein Freund} other {# Freunde}} ¦ plural {n, plural, offset:2 one {# Freund} other {# Freunde}}
icu ru ¦ {n, plural, one {# day} other {# days}} ¦ {n, plural, =1 {сутки} one {# день} few {# дня} many {# дней} other {# дня}} ¦ plural {n, plural, one {# день} other {# дней}} ¦ plural {n, plural, one {1 день} few {# дня} many {# дней} other {# дня}}
icu de ¦ {g, select, male {His {n, plural, one {cat} other {# cats}}} other {Theirs}} ¦ {g, select, male {Seine {n, plural, one {Katze} other {# Katzen}}} other {Ihre}} ¦ placeholder {g, select, mann {Seine} other {Ihre}} ¦ placeholder {h, select, male {Seine {n} Katzen} other {Ihre}}
android de ¦ %.2fMB used ¦ %.2f MB belegt ¦ placeholder MB belegt
android de ¦ Sort by %free ¦ Nach % frei
android de ¦ See a.org/b%20file ¦ Siehe a.org/b%20file, 5% mehr
apple de ¦ %im ago ¦ vor %i Min. ¦ placeholder vor Min.
json de ¦ Speed %.1fx ¦ Tempo %.1f ¦ placeholder Tempo
qt tr ¦ %1% done ¦ %%1 bitti ¦ placeholder % bitti
qt tr ¦ 5% of %1 ¦ %1 için %5 ¦ placeholder %1 için %6
qt de ¦ %1%2 ¦ %2 %1 ¦ placeholder %1
java de ¦ Costs ${0} ¦ Kostet {0} $ ¦ placeholder Kostet { 0} $
json de ¦ {item} costs ${price} ¦ {item} kostet {price} $ ¦ placeholder {item} kostet $
lisp-format de ¦ ~a has ~D~% ¦ ~S hat ~d~% ¦ placeholder ~a hat~%
gcc-internal-format de ¦ %qE is %<%s%> ¦ %qE ist %s ¦ placeholder %qD ist %s
perl-format de ¦ Got %ld ¦ %li da ¦ placeholder %d da
boost-format de ¦ Open %s ¦ Öffne %s ¦ placeholder Öffne
fluent ru ¦ { $n ->↵[one] A day↵*[other] { $n } days↵} ¦ { $n ->↵[one] { $n } день↵[few] { $n } дня↵*[other] { $n } дней↵} ¦ plural { $n ->↵[one] { $n } день↵[many] { $n } дней↵*[other] { $n } дня↵}
chrome de ¦ Hi $USER$, 5$$ ¦ Hallo $user$, 5$$ ¦ placeholder Hallo $NUTZER$
fluent de ¦ { -app } has { $n } ¦ Acme hat { NUMBER($n) } ¦ placeholder { -app } hat { $m } ¦ placeholder { -App } hat { $n } ¦ placeholder Es hat { $n }
fluent ru ¦ { $n ->↵[one] A day↵*[other] { $n } days↵} ¦ { $n ->↵[one] { $n } день↵[few] { $n } дня↵*[many] { $n } дней↵} ¦ plural { $n ->↵[one] { $n } день↵*[many] { $n } дней↵}
"""


def findings(folder, kind, tag, source, target):
    if kind in MONOLINGUAL:
        files = dict([MONOLINGUAL[kind]("en", source), MONOLINGUAL[kind](tag, target)])
    else:
        files = qt(tag, source, target) if kind == "qt" else po(kind, tag, source, target)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    texts = pickle.loads(pickle.dumps([row.texts for row in open_pairs(folder)]))  # As a worker gets them.
    pairs = analyse(texts, RESOURCES, Expectation(("en", tag), True, True))
    return [each for pair in pairs for each in find_flags(pair, ["placeholder", "plural", "empty"])]


@pytest.mark.parametrize("row", CASES.strip().splitlines())
def test_a_format_tells_the_broken_from_the_sound(tmp_path, row):
    heading, source, sound, *others = (cell.strip() for cell in row.split("¦"))
    kind, tag = heading.rsplit(" ", 1)
    assert findings(tmp_path, kind, tag, source, sound) == []
    for flag, broken in (other.split(" ", 1) for other in others):
        found = findings(tmp_path, kind, tag, source, broken)
        assert {(each.flag, each.severity) for each in found} == {(flag, "error")}, broken


@pytest.mark.parametrize(
    ("kind", "source", "target"),
    [
        ("fuzzy, c-format", "Open %s", "Öffnen"),
        ("json", "A <b>big</b> file", "Eine große Datei"),
        ("json", "See https://a.org/en", "Siehe https://a.org/de"),
        ("json", "{{a}} and {{a}}", "Zweimal {{a}}"),
        ("qt", "&Open", "Öffnen"),
        ("icu", "{n, plural, other {Files: #}}", "{n, plural, other {Dateien: #}}"),
    ],
)
def test_what_may_be_meant_is_a_warning(tmp_path, kind, source, target):
    assert [each.severity for each in findings(tmp_path, kind, "de", source, target)] == ["warning"]


def test_one_text_for_a_plural_is_a_warning_where_a_language_has_three_forms(tmp_path):
    (found,) = findings(
        tmp_path, "i18next", "ru", "one={{count}} day;other={{count}} days", "={{count}} дней"
    )
    assert (found.severity, found.note) == ("warning", "it has one text for every number")


def test_a_header_with_too_few_forms_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setitem(RULES, "pl", RULES["de"])
    (found,) = findings(tmp_path, "c-format", "pl", "%d day;%d days", "%d dzień;%d dni")
    assert (found.severity, found.flag) == ("error", "plural")


def test_android_refuses_a_bare_apostrophe(tmp_path):
    for sound in (r"L\'eau", '"L\'eau"'):
        assert findings(tmp_path / "res", "android", "fr", "Water", sound) == []
    (found,) = findings(tmp_path / "res", "android", "fr", "Water", "L'eau")
    assert (found.severity, found.note[:13]) == ("error", "an apostrophe")
    assert findings(tmp_path / "composeResources", "android", "fr", "Water", "L'eau") == []


@pytest.mark.parametrize(
    ("message", "count"), [("Hallo $1", 0), ("Hallo $WER$", 0), ("Hallo $2", 1), ("Hallo $USER$", 1)]
)
def test_an_extension_may_name_an_argument_as_it_likes(tmp_path, message, count):
    for tag, text, name in (("en", "Hi $USER$", "user"), ("de", message, "wer")):
        (tmp_path / "_locales" / tag).mkdir(parents=True)
        content = quoted({"a": {"message": text, "placeholders": {name: {"content": "$1"}}}})
        (tmp_path / "_locales" / tag / "messages.json").write_text(content)
    (pair,) = analyse(
        [row.texts for row in open_pairs(tmp_path)], RESOURCES, Expectation(("en", "de"), True, True)
    )
    assert len(find_flags(pair, ["placeholder"])) == count


def test_a_finding_names_the_forms_that_are_missing(tmp_path):
    (found,) = findings(tmp_path, "android", "ru", "one=%d day;other=%d days", "one=%d день;other=%d дня")
    assert found.note == "the forms few and many are missing"


def test_every_branch_is_compared_with_the_one_that_it_answers_to(tmp_path):
    source = "{n, plural, =0 {None} one {# cat} other {# cats}} and {g, select, male {him} other {her}}"
    target = (
        "{g, select, male {Er} other {Sie}} und {n, plural, =0 {keine} one {eine Katze} other {# Katzen}}"
    )
    findings(tmp_path, "json", "de", source, target)
    assert [(row.unit.place.key, *row.texts) for row in open_pairs(tmp_path)] == [
        ("a[male]", "{n} cats and him", "Er und {n} Katzen"),
        ("a[other]", "{n} cats and her", "Sie und {n} Katzen"),
        ("a[=0]", "None and her", "Sie und keine"),
        ("a[one]", "1 cat and her", "Sie und eine Katze"),
    ]


def test_plain_pairs_have_no_placeholder_in_a_date_or_between_directives():
    pairs = [("On %B %d, %Y", "El %d/%m/%Y"), ("Deleted %d of type %s", "%i件の%sを削除")]
    assert [find_flags(pair, ["placeholder"]) for pair in analyse(pairs, RESOURCES)] == [[], []]


@given(st.lists(st.sampled_from(["{a}", "'", "''", "x ", "'{'", "{b}"]), max_size=8).map("".join))
def test_an_argument_counts_exactly_when_icu_fills_it_in(text):
    from icu4py.messageformat import MessageFormat

    pieces = list(icu.scan(text, "icu"))
    if not any(piece.key == icu.UNPAIRED_BRACE for piece in pieces):
        shown = MessageFormat(text, "en").format({"a": "A", "b": "B"})
        assert [piece.key[1].upper() for piece in pieces if piece.kind == "placeholder"] == [c for c in shown if c in "AB"]  # fmt: skip


@given(st.text("%{}$'^&<>#@(),.:*01sdLn a\"\\", max_size=30))
def test_marks_lie_within_any_text_in_any_syntax(text):
    for name in SYNTAXES:
        prepared = prepare(Message(text, Facts((name,))))
        assert all(0 <= mark.start <= mark.end <= len(prepared.original) for mark in prepared.marks)


@pytest.mark.parametrize("unit", ["%", "%0", "% ", "{", "{a,", "{{", "'{", '{"', "${", "$", "%(", "0", " "])
def test_no_syntax_is_slow_on_a_long_repeat(unit):
    text, start = "%" + unit * (20_000 // len(unit)), time.process_time()
    for syntax in SYNTAXES.values():
        list(syntax.scan(text))
        syntax.is_likely(text)
    assert time.process_time() - start < 3


def test_a_language_with_a_three_letter_code_is_checked(tmp_path):
    assert [each.flag for each in findings(tmp_path, "json", "yue", "Try %s again", "唔該再試一次")] == [
        "placeholder"
    ]
