"""`--languages`, and the flags that need no network, in languages with no rules of their own."""

import sys

import pytest

import cnrc_sts.languages
from cnrc_sts import InputError
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.languages.pack import pack_of

FRENCH = "Le gouvernement a présenté hier son nouveau budget aux députés."
SPANISH = "El gobierno presentó ayer su nuevo presupuesto a los diputados."
ENGLISH = "The government presented its new budget to parliament yesterday."
CHINESE = "政府昨天向议会提交了新的预算。"


def pair_of(first, second, languages):
    return analyse([(first, second)], Resources(), Expectation.of(languages))[0]


def raises(flag, first, second, languages):
    return bool(find_flags(pair_of(first, second, languages), [flag]))


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("fr,en", (("fr", "en"), True, True, ())),
        ("EN, pt-BR", (("en", "pt"), True, True, ())),
        ("en+zh_Hans", (("zh", "en"), False, True, (("zh", "Hans"),))),
        ("auto", (("es", "en"), False, False, ())),
    ],
)
def test_the_option_is_read(option, expected):
    assert Expectation.of(option) == expected


@pytest.mark.parametrize("option", ["fr", "fr,en,de", "french,english", "qq,en", "", "fr,"])
def test_what_is_not_two_codes_is_refused(option):
    with pytest.raises(InputError, match="two ISO 639-1 codes"):
        Expectation.of(option)


@pytest.mark.parametrize(
    ("first", "second", "languages", "read_as", "is_flagged"),
    [
        (FRENCH, ENGLISH, "fr,en", ("fr", "en"), False),
        (ENGLISH, FRENCH, "fr+en", ("en", "fr"), False),
        (ENGLISH, FRENCH, "fr,en", ("fr", "en"), True),
        ("El niño come pan con queso en la cocina de su abuela.", ENGLISH, "fr+en", ("fr", "en"), True),
        (ENGLISH, "They will vote on the budget before the end of the week.", "fr+en", ("en", "en"), True),
        (FRENCH, ENGLISH, "auto", ("fr", "en"), True),
        (SPANISH, CHINESE, "auto", ("es", "zh"), True),
        (CHINESE, FRENCH, "fr+zh", ("zh", "fr"), False),
        (ENGLISH, SPANISH, "auto", ("en", "es"), False),
        (ENGLISH, SPANISH, "es,en", ("es", "en"), True),
        (
            "Ua tusi e le malo se tala fou o le tupe.",
            ENGLISH,
            "en+sm",
            ("sm", "en"),
            False,
        ),  # Not in py3langid.
    ],
)
def test_the_language_flag_means_not_what_was_expected(first, second, languages, read_as, is_flagged):
    pair = pair_of(first, second, languages)
    assert pair.in_input_order(*pair.languages) == read_as
    assert bool(find_flags(pair, ["language"])) == is_flagged


@pytest.mark.parametrize(
    ("language", "foreign", "same", "different"),
    [
        ("de", "Es kostet 1.250,50 Euro.", "It costs 1,250.50 euros.", "It costs 1,350.50 euros."),
        ("fr", "Il y a 12 500 habitants.", "There are 12,500 people.", "There are 12,800 people."),
        ("fr", "Il a vingt-trois ans.", "He is 23.", "He is 32."),
        ("de", "Es sind 2,5 Milliarden.", "It is 2.5 billion.", "It is 2.5 million."),
        ("ar", "وصل ٢٥ طالبا.", "25 students arrived.", "52 students arrived."),
        ("fa", "او ۱۴ سال دارد.", "She is fourteen.", "She is 40."),
        ("hi", "कीमत १,००,००० रुपये है।", "The price is 100,000 rupees.", "The price is 200,000 rupees."),
        ("th", "มีนักเรียน ๓๕ คน", "There are 35 students.", "There are 53 students."),
        (
            "zh",
            "有150万人在3月离开。",
            "1.5 million people left in March.",
            "15 million people left in March.",
        ),
        (
            "ja",
            "電車は１８時４５分に出ます。",
            "The train leaves at 6:45 p.m.",
            "The train leaves at 7:20 p.m.",
        ),
        ("tr", "Köprü 1973 yılında açıldı.", "The bridge opened in 1973.", "The bridge opened long ago."),
    ],
)
def test_digits_are_compared_in_every_locale(language, foreign, same, different):
    assert not raises("number", foreign, same, f"{language},en")
    assert raises("number", foreign, different, f"{language},en")


def test_a_number_in_words_that_cannot_be_read_is_not_missed():
    assert not raises("number", "Üç kedim ve yirmi tavuğum var.", "I have 3 cats and twenty hens.", "tr,en")


@pytest.mark.parametrize("flag", ["negation", "name", "roles", "omission"])
def test_a_rule_of_one_language_is_quiet_on_another(flag):
    assert not raises(
        flag, "Je ne vais pas à Londres avec Pierre.", "I am not going to London with Peter.", "fr,en"
    )


def test_a_copy_is_untranslated_in_any_language_but_one_shared_word_is_not():
    assert raises("untranslated", FRENCH, FRENCH, "fr+en")
    assert raises("untranslated", CHINESE, CHINESE, "zh,en")
    assert not raises("untranslated", "Information", "Information", "fr,en")
    assert not raises("untranslated", FRENCH, ENGLISH, "fr,en")


def test_one_folder_adds_a_languages_rules(tmp_path, monkeypatch):
    """With the example of docs/architecture.md."""
    page = (cnrc_sts.base.storage.SHIPPED.parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
    (tmp_path / "it").mkdir()
    (tmp_path / "it" / "__init__.py").write_text(
        page.split("## Add a language")[1].split("```")[1][6:], "utf-8"
    )
    features, pairs = (
        cnrc_sts.PairFeatures("negation_mismatch", languages="it,en"),
        [("Non piove.", "It rains.")],
    )
    with pytest.raises(InputError, match="cannot be worked out for Italian and English"):
        features.transform(pairs)
    monkeypatch.setattr(cnrc_sts.languages, "__path__", [*cnrc_sts.languages.__path__, str(tmp_path)])
    pack_of.cache_clear()
    try:
        assert features.transform([*pairs, ("Non piove mai.", "It never rains.")]).tolist() == [[1], [0]]
    finally:
        pack_of.cache_clear()
        del sys.modules["cnrc_sts.languages.it"]
