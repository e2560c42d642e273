"""Where one sentence ends and the next begins."""

from collections.abc import Sequence

from cnrc_sts.languages.tokens import Token, word_set

# Titles travel with names, so one list serves every language.
_ABBREVIATIONS = word_set(
    "apr aug av avda capt co col corp dec dept dr dra dña ee etc feb ft gen gov inc jan jr lt ltd mr mrs "
    "ms mt nov núm oct prof pág rep rev sen sept sgt sr sra sres srta st sta ud uds uu vs bzw vgl ул"
)
_BEFORE_NUMBERS = word_set("abb approx aprox art ca cap ch fig figs no nr págs pp sec tab tel vol")
_STOPS = frozenset(".?!؟।۔։")
_UNSPACED_STOPS = frozenset("。！？")
_CLOSERS = frozenset("\"')」』）")
_CONTINUERS = _STOPS | _UNSPACED_STOPS | frozenset(",;:-)")


def starts_sentence(tokens: Sequence[Token], index: int) -> bool:
    """Lower case may start one too, as in a headline or raw MT output."""
    token, is_quoted = tokens[index], tokens[index - 1].text in _CLOSERS
    end = index - 1 - is_quoted
    if end < 1 or token.text in _CONTINUERS:
        return False
    stop, before = tokens[end].text, tokens[end - 1].text.lower()
    if stop in _UNSPACED_STOPS:
        return token.text not in _CLOSERS
    if stop not in _STOPS or token.start == tokens[index - 1].end:
        return False
    if is_quoted or before == ".":  # Speech goes on to its speaker, and an ellipsis may be only a pause.
        return not token.text[0].islower()
    if stop == "." and before in _BEFORE_NUMBERS and token.text[0].isdigit():
        return False
    is_initial = len(before) == 1 and before.isalpha()
    return stop != "." or not (is_initial or before in _ABBREVIATIONS)
