import json

import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write_po(project):
    """Write a catalogue of pairs. Each has its number for its context, so that an original may repeat."""

    def write(language, pairs, name=None):
        entries = [f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n']
        for number, texts in enumerate(pairs):
            source, target = (json.dumps(text, ensure_ascii=False) for text in texts)
            entries.append(f'msgctxt "{number}"\nmsgid {source}\nmsgstr {target}\n')
        path = project / (name or f"{language}.po")
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(entries), encoding="utf-8")
        return path

    return write


@pytest.fixture
def found(cli, project):
    """The findings of `check` with some arguments."""

    def run(*arguments):
        outcome = cli("check", "--json", *arguments)
        assert outcome.code in (0, 1), outcome.err
        return json.loads(outcome.out)["findings"]

    return run
