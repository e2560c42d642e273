"""Whether a word is a form of one of a language's own, by simplemma's dictionaries."""

from cnrc_sts.languages.codes import Language

_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}  # simplemma's, where they differ.


def is_in_dictionary(word: str, language: Language) -> bool | None:
    """None if the language has none. The first look-up in one takes up to two seconds, so ask last."""
    import simplemma

    try:
        return bool(simplemma.is_known(word, _CODES.get(language, language), low_memory=True))
    except ValueError:
        return None
