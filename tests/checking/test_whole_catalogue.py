"""Consistency, the glossary, scripts and missing translations."""

import pytest

from cnrc_sts.checking.opposites import opposite_words
from cnrc_sts.text.preparation import prepare


def translations(findings):
    return sorted(each["texts"][1] for each in findings)


def test_two_translations_that_disagree_are_found_and_synonyms_are_not(found, write_po):
    pairs = [
        ("Open the file", "Datei öffnen"),
        ("Open the file", "Datei schließen"),
        ("The file was saved", "Die Datei wurde gespeichert"),
        ("The file was saved", "Die Datei wurde nicht gespeichert"),
        ("Delete the message", "Nachricht löschen"),
        ("Delete the message", "Die Nachricht entfernen"),
    ]
    findings = found(write_po("de", pairs), "--only", "consistency")
    assert translations(findings) == ["Datei schließen", "Die Datei wurde nicht gespeichert"]
    assert findings[0]["note"].startswith("the same text is translated “Datei öffnen” on line ")
    assert (findings[0]["words"], findings[0]["severity"]) == ([[], ["schließen"]], "warning")


def test_opposites_with_one_translation_are_found_across_the_files_of_a_language(found, write_po):
    write_po("de", [("Mute the call", "Anruf stummschalten"), ("Zoom in", "Zoom +")], "a.po")
    write_po("de", [("Unmute the call", "Anruf stummschalten."), ("Zoom out", "Zoom -")], "b.po")
    write_po("nl", [("Unmute the call", "Anruf stummschalten")])
    first, second = found("--only", "consistency")
    assert (first["words"][0], second["words"][0]) == (["Mute"], ["Unmute"])
    assert first["note"].startswith("“Unmute the call” has the same translation at b.po:")


@pytest.mark.parametrize(
    ("first", "second", "are_opposite"),
    [
        ("Notifications enabled", "Notifications disabled", True),
        ("Show {name}", "Hide {name}", True),
        ("Activate", "Deactivate", True),
        ("Can edit", "Cannot edit", True),
        ("Save", "Don't save", True),
        ("Sign in", "Log in", False),
        ("Remove", "Delete", False),
        ("Put", "Input", False),
        ("Not spam", "No, not spam", False),
        ("No service", "Out of service", False),
    ],
)
def test_opposite_texts(first, second, are_opposite):
    assert (opposite_words(prepare(first), prepare(second), "en") is not None) == are_opposite


@pytest.mark.parametrize(
    ("language", "wrong", "sound"),
    [
        ("zh_TW", "无法连接到服务器", ["無法連線到伺服器", "中文"]),
        ("zh_CN", "無法連線到伺服器", ["无法连接到服务器", "使用 Bluetooth"]),
        ("sr@latin", "Није могуће повезивање", ["Povezivanje nije moguće"]),
        ("sr_Cyrl", "Povezivanje nije moguće", ["Није могуће повезивање", "Повежи Bluetooth", "Server"]),
        ("sr", "Није могуће повезивање", [f"Povezivanje nije moguće {count}" for count in range(4)]),
    ],
)
def test_the_wrong_script_is_found(found, write_po, language, wrong, sound):
    path = write_po(language, [("Cannot reach the server", text) for text in [wrong, *sound]])
    assert translations(found(path, "--only", "language")) == [wrong]


def test_a_glossary_allows_for_inflection_and_keeps_names(found, write_po, project):
    (project / "terms.csv").write_text(
        "en;de;ru;ja\naccount;Konto;учётная запись;アカウント\nbank account;Bankverbindung;*;*\n"
        "folder;Ordner|Verzeichnis;папка;フォルダ\nSignal;;;\n",
        encoding="utf-8",
    )
    wrong = {
        "de": [("Delete the accounts", "Profile löschen"), ("Open Signal", "Zeichen öffnen")],
        "ru": [("New folder", "Новый каталог")],
        "ja": [("Add an account", "口座を追加")],
        "fr": [("Open Signal", "Ouvrir Signe")],
    }
    sound = {
        "de": [
            ("Delete the accounts", "Konten löschen"),
            ("Account settings", "Kontoeinstellungen"),
            ("Your bank account", "Ihre Bankverbindung"),
            ("New folder", "Neues Verzeichnis"),
            ("No signal", "Kein Empfang"),
            ("Hello {account}", "Hallo {account}"),
            ("Accounting", "Buchhaltung"),
        ],
        "ru": [("No folders in the account", "В учётной записи нет папок"), ("A bank account", "Счёт")],
        "ja": [("Add an account", "アカウントを追加")],
        "fr": [("New folder", "Nouveau dossier")],
    }
    for language, pairs in wrong.items():
        write_po(language, pairs + sound[language])
    findings = found("--glossary", "terms.csv", "--only", "glossary")
    assert translations(findings) == sorted(text for pairs in wrong.values() for _, text in pairs)
    assert [(each["words"][0], each["note"]) for each in findings[:2]] == [
        (["accounts"], "“account” should be “Konto”"),
        (["Signal"], "“Signal” should be left as it is"),
    ]


def test_a_glossary_has_a_column_for_each_region(found, write_po, project):
    (project / "terms.tsv").write_text("en\tpt-PT\tpt-BR\nfile\tficheiro\tarquivo\n", encoding="utf-8")
    for language in ("pt_PT", "pt_BR"):
        write_po(language, [("Open the file", "Abrir o arquivo")])
    assert [each["language"] for each in found("--glossary", "terms.tsv", "--only", "glossary")] == ["pt-PT"]


def test_missing_translations_are_errors_only_when_asked_for(found, write_po):
    write_po("pt", [("Open the file", "Abrir o ficheiro"), ("Close the file", "")])
    write_po("pt_BR", [("Open the file", ""), ("Close the file", "")])
    assert found("--only", "placeholder") == []
    findings = found("--complete", "--only", "missing")
    assert [(each["language"], each["texts"][0], each["severity"]) for each in findings] == [
        ("pt", "Close the file", "error"),
        ("pt-BR", "Close the file", "error"),
    ]


def test_what_is_accepted_in_one_language_is_still_found_in_another(cli, found, write_po, project):
    options = ["--complete", "--only", "missing"]
    accepted = cli("check", write_po("de", [("Close the file", "")]), "--json", *options).out
    (project / ".accepted.json").write_text(accepted, encoding="utf-8")
    write_po("fr", [("Close the file", "")])
    assert [each["language"] for each in found("--accept", ".accepted.json", *options)] == ["fr"]
