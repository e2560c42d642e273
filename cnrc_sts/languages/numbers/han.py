"""Numbers in Chinese characters, as Chinese and Japanese write them."""

import re
import unicodedata

NUMERAL = "[〇零一二两兩三四五六七八九十百千万萬亿億]"
NUMERALS = re.compile(rf"{NUMERAL}{{1,20}}+(?:[点點]{NUMERAL}{{1,8}}+)?")

_MYRIAD = 1e4


def han_value(numerals: str) -> float:
    """Of 二千零十七, of 二零一七, which goes digit by digit, or of 十五点二亿, which has a decimal point."""
    whole, *decimals = (list(map(_value, part)) for part in re.split("[点點]", numerals))
    if not decimals:
        return _whole(whole)
    value = _whole(whole)
    for place, digit in enumerate(decimals[0], 1):
        value = value * digit if digit > 9 else value + digit / 10**place
    return float(f"{value:.15g}")


def _value(numeral: str) -> float:
    return 2.0 if numeral in "两兩" else unicodedata.numeric(numeral)  # Older Unicode has none for those.


def _whole(values: list[float]) -> float:
    total = group = digits = 0.0
    for value in values:
        if value < 10:
            digits = 10 * digits + value
        elif value < _MYRIAD:
            group, digits = group + (digits or 1) * value, 0
        else:
            last = group + digits
            total = total + last * value if total > value else ((total + last) or 1) * value
            group = digits = 0
    return total + group + digits
