"""`fast` in the languages of its further lexicons, and the ways in which it saves time."""

import json
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest

import cnrc_sts
from cnrc_sts import InputError, StsWarning
from cnrc_sts.base import word_cache
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.analysis.static_matches import linked_content, match_together, static_matches
from cnrc_sts.scoring import spreading
from cnrc_sts.translation.lexicon import Lexicon

ENGLISH = "The children are playing football in the park."
UNRELATED = "The central bank raised interest rates again."
TRANSLATIONS = {
    "de": "Die Kinder spielen im Park Fußball.",
    "fr": "Les enfants jouent au football dans le parc.",
    "it": "I bambini stanno giocando a calcio nel parco.",
    "ja": "子供たちは公園でサッカーをしています。",
    "pt": "As crianças estão jogando futebol no parque.",
    "ru": "Дети играют в футбол в парке.",
    "zh": "孩子们正在公园里踢足球。",
}
PAIRS = [(f"Hay {count} gatos en casa.", "There are 7 cats at home.") for count in range(24)]


@pytest.fixture(scope="module")
def fast():
    return cnrc_sts.load("fast")


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_each_language_is_scored_and_filtered_with_no_option(fast, tmp_path, language):
    text = TRANSLATIONS[language]
    right, wrong = fast.predict([(text, ENGLISH), (UNRELATED, text)])
    assert (right > 4, wrong < 1.5) == (True, True)
    assert right == fast.score(ENGLISH, text, languages=f"en,{language}")
    (tmp_path / "rows.txt").write_text(f"{text}\t{ENGLISH}\n{text}\t{UNRELATED}\n", encoding="utf-8")
    cnrc_sts.filter_file(fast, tmp_path / "rows.txt", tmp_path / "kept.txt", header=False)
    assert (tmp_path / "kept.txt").read_text("utf-8") == f"{text}\t{ENGLISH}\n"


@pytest.mark.parametrize(("text", "language"), [("Einstellungen ändern", "de"), ("Изменить настройки", "ru")])
def test_a_short_text_finds_its_lexicon(fast, text, language):
    assert fast.score(text, "Change settings") == fast.score(
        text, "Change settings", languages=f"{language},en"
    )


@pytest.mark.parametrize("word", ["犬", "собака"])
def test_one_word_is_told_by_its_script(cli, word):
    outcome = cli("score", word, "dog", "--model", "fast")
    assert (float(outcome.out) > 3, "Macedonian" in outcome.err) == (True, False)


def test_two_short_texts_of_one_further_language_are_read_as_that(fast):
    texts = "Benutzer auswählen", "Benutzer hinzufügen"
    assert fast.score(*texts) == fast.score(*texts, languages="de,de")


def test_only_the_lexicon_in_use_is_loaded(monkeypatch):
    loaded, load = [], Lexicon.load.__func__
    monkeypatch.setattr(
        Lexicon, "load", classmethod(lambda kind, path: loaded.append(path) or load(kind, path))
    )
    cnrc_sts.load("fast").score(TRANSLATIONS["it"], ENGLISH)
    assert [path.name for path in loaded] == ["it.npz"]


def test_each_lexicon_goes_with_english_alone(fast):
    with pytest.raises(InputError, match="cannot compare French and German"):
        fast.score("a", "b", languages="fr,de")


def test_a_model_of_an_earlier_release_gains_no_lexicon():
    model = cnrc_sts.load(Path(__file__).parents[1] / "release" / "saved-0.2" / "trained-fast")
    with pytest.raises(InputError, match="no lexicon for French"):
        model.score("a", "b", languages="fr,en")
    with pytest.warns(StsWarning, match="French and English"):  # It is read as if it were not.
        assert model.score(TRANSLATIONS["fr"], ENGLISH) == pytest.approx(2.92, abs=0.1)


def test_a_model_of_the_preset_has_them_and_notices_a_change(examples, tmp_path):
    cnrc_sts.train(examples, preset="fast").save(tmp_path)
    right, wrong = cnrc_sts.load(tmp_path).predict(
        [(TRANSLATIONS["ru"], each) for each in (ENGLISH, UNRELATED)]
    )
    assert right > wrong + 2
    content = json.loads((tmp_path / "model.json").read_bytes())
    content["resources"]["lexicon"]["further"] = "0"
    (tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.warns(StsWarning, match="the lexicon .* is not the one"):
        cnrc_sts.load(tmp_path).score(*PAIRS[0])


@pytest.mark.parametrize(
    ("language", "word", "english"),
    [
        ("de", "Katzenfenster", {"cat", "window"}),
        ("fr", "hopital", {"hospital"}),
        ("ru", "зелёными", {"green"}),
        ("ru", "Тарвин", {"tarvin"}),
        ("zh", "猫窗", {"cat", "window"}),
        ("ja", "４０", {"40"}),
    ],
)
def test_a_word_that_is_not_listed_goes_by_its_stem_parts_or_letters(fast, language, word, english):
    lexicon = fast.resources.lexicon_of(language)
    assert word.lower() not in lexicon.foreign_words()
    assert english <= dict(lexicon.to_english(word)).keys()


@pytest.mark.parametrize(
    ("language", "word", "english"),
    [("ja", "フィラデルフィア", "philadelphia"), ("ru", "джексон", "jackson")],
)
def test_a_name_sounds_like_its_english(fast, language, word, english):
    sound_of = fast.resources.lexicon_of(language).sound_of
    assert sound_of(word) == sound_of(english) != sound_of("birmingham")


def test_a_batch_is_matched_as_each_of_its_pairs_alone(fast, examples):
    lines = (examples / "STS.input.news.txt").read_text("utf-8").splitlines()
    texts = [line.split("\t")[:2] for line in lines] + [(each, ENGLISH) for each in TRANSLATIONS.values()]
    texts += [("el el el gato gato zorblat", "the the cat zorblat cat"), ("¿¡", "the and of that")]
    together, alone = (analyse(texts, fast.resources) for _ in range(2))
    match_together(together)
    assert sum(static_matches in pair.memo for pair in together) >= len(texts) - 2
    for one, other in zip(together, alone, strict=True):
        assert sum(static_matches(one), ()) == pytest.approx(sum(static_matches(other), ()), abs=1e-12)
        assert linked_content(one) == linked_content(other)


def test_a_script_with_no_main_guard_scores_a_long_list_on_several_cores(fast, tmp_path):
    (tmp_path / "script.py").write_text(
        f"""import cnrc_sts
from cnrc_sts.scoring import spreading
spreading._PAIRS_WORTH_A_PROCESS = 10
model = cnrc_sts.load("fast").with_threads(2)
print(model.predict({PAIRS}).tolist(), "vectors" in vars(model.resources))
"""
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr) == (f"{fast.predict(PAIRS).tolist()} False\n", "")


def test_what_a_broken_pool_leaves_is_scored_in_this_process(fast, monkeypatch):
    def breaking(model, tasks, jobs):
        yield list(model.results(*next(tasks)))[:5]
        raise BrokenExecutor

    expected = fast.predict(PAIRS).tolist()
    monkeypatch.setattr(spreading, "_jobs", lambda *_: 2)
    monkeypatch.setattr(spreading, "in_pool", breaking)
    assert fast.predict(PAIRS).tolist() == expected


def test_a_full_cache_of_words_keeps_the_earliest(monkeypatch):
    monkeypatch.setattr(word_cache, "CACHED_WORDS", 10)
    asked = []
    length = word_cache.for_each_word(lambda word: asked.append(word) or len(word))()
    assert [length("a" * size) for size in [*range(100), 1, 50]] == [*range(100), 1, 50]
    assert (asked.count("a"), asked.count("a" * 50)) == (1, 2)
