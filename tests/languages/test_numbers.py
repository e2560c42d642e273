import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.languages.numbers.matching import unmatched_numbers
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.cleaning import clean


def numbers(text, language):
    return pack_of(language).find_numbers(text, tokenize(text))


def differ(spanish, english):
    return any(unmatched_numbers(numbers(spanish, "es"), numbers(english, "en")))


@pytest.mark.parametrize(
    ("text", "language", "values"),
    [
        ("1.250,5", "es", {1250.5}),
        ("1.250", "es", {1250}),
        ("1,250", "es", {1.25, 1250}),
        ("1,250", "en", {1250}),
        ("3.5", "es", {3.5}),
        ("10 000", "es", {10_000}),
        ("dos mil trescientos cinco", "es", {2305}),
        ("veintiún", "es", {21}),
        ("vigésimo primer", "es", {21}),
        ("2,5 mil millones", "es", {2.5e9}),
        ("un billón", "es", {1e12}),
        ("un millón y medio", "es", {1.5e6}),
        ("hundred and five thousand", "en", {105_000}),
        ("two and a half million", "en", {2.5e6}),
        ("nineteen eighty-four", "en", {1984}),
        ("cinco por ciento", "es", {5}),
        ("15:30", "es", {15.5}),
        ("half past three", "en", {3.5, 15.5}),
    ],
)
def test_a_number_is_read_whole(text, language, values):
    (number,) = numbers(text, language)
    assert (number.start, number.end, number.values) == (0, len(tokenize(text)), values)


@pytest.mark.parametrize(
    ("spanish", "same", "different"),
    [
        ("mil millones", "a billion", "a million"),
        ("1,4 billones", "$1.4tn", "1.4 billion"),
        ("entre 3 y 5 millones", "between 3 million and 5 million", "between 4 and 5 million"),
        ("entre cien y doscientos", "between one hundred and two hundred", "one hundred and two"),
        ("a las 18:45", "at 6:45 p.m.", "at 6:45 a.m."),
        ("a las siete de la mañana", "at 7am", "at 7pm"),
        ("a las cinco menos cuarto", "at 4:45", "at 5:15"),
        ("el 12/09/2026", "on 12 September 2026", "on 12 September 2025"),
        ("el 4 de mayo", "on May 4th", "on March 4th"),
        ("el lunes", "on Monday", "on Tuesday"),
        ("el siglo XIX", "the 19th century", "the 18th century"),
        ("los años ochenta", "the 1980s", "the 1970s"),
        ("la temporada 2010-11", "the 2010-2011 season", "the 2010-2012 season"),
        ("el segundo trimestre", "the second quarter", "quarter 4"),
        ("dos tercios", "two-thirds", "three quarters"),
        ("la mitad", "50%", "15%"),
        ("media hora", "30 minutes", "20 minutes"),
        ("quince días", "two weeks", "five weeks"),
        ("dos meses y medio", "two and a half months", "three months"),
        ("ambos", "the two", "the three"),
        ("un perro", "one dog", "two dogs"),
        ("el primero", "the first", "the second"),
        ("cientos de miles", "hundreds of thousands", "millions"),
        ("cinco grados bajo cero", "-5 degrees", "5 degrees"),
        ("16 kilómetros", "10 miles", "60 miles"),
    ],
)
def test_wordings_of_one_value_match_and_others_do_not(spanish, same, different):
    assert not differ(spanish, same)
    assert differ(spanish, different)


def test_articles_and_pronouns_are_never_missed():
    assert not differ("Una mujer compró el rojo.", "A woman bought the red one.")
    assert not differ("Puede marchar junto al mar.", "He may march by the sea.")


def test_only_the_wrong_numbers_are_returned():
    spanish, english = numbers("3 gatos y 20 perros", "es"), numbers("three cats and 12 dogs", "en")
    assert unmatched_numbers(spanish, english) == ([spanish[1]], [english[1]])


def test_digits_past_what_a_float_holds_still_count():
    account = "12345678901234567890"
    assert not differ(account, account)
    assert differ(account, account[:-1] + "1")
    assert not differ("9" * 20_000, "9" * 20_000)


@given(st.decimals(0, 10**9, places=2))
def test_both_locales_write_the_same_number(value):
    assert not differ(format_decimal(value, locale="es"), format_decimal(value, locale="en"))


PIECES = "0 1 12 000 3,5 1.250 10:30 ² ٣ 5m 1e9 - / . % y de a to and mil millones half past cuarto one XX pm"


@given(
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=9), st.sampled_from(["", " "])
)
def test_any_text_gives_numbers_within_its_tokens_that_match_themselves(pieces, gap):
    text = clean(gap.join(pieces))
    for language in ("es", "en"):
        found = numbers(text, language)
        assert all(0 <= number.start < number.end <= len(tokenize(text)) for number in found)
        assert unmatched_numbers(found, found) == ([], [])
