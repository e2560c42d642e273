import pytest
from icu4py.messageformat import MessageFormat

from cnrc_sts.languages.numbers.han import han_value


@pytest.mark.parametrize("language", ["zh", "zh_Hant", "ja"])
def test_numerals_are_read_as_icu_spells_them(language):
    spelling = MessageFormat("{n,spellout}", language)
    for value in [*range(130), 1005, 2017, 10_000, 10_970_000, 123_456_789]:
        assert han_value(spelling.format({"n": value})) == value


def test_years_go_digit_by_digit_and_decimals_take_a_scale():
    assert [han_value(each) for each in ("二零一七", "两万", "一点五万")] == [2017, 20_000, 15_000]
