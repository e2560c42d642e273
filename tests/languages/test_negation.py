import pytest

from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Vino a la reunión.", "es", []),
        ("No le dijo nada a nadie.", "es", [["No", "nada", "nadie"]]),
        ("Nunca viene nadie.", "es", [["Nunca", "nadie"]]),
        ("No tengo ni tiempo ni dinero.", "es", [["No", "ni", "ni"]]),
        ("Salió sin decir nada.", "es", [["sin", "nada"]]),
        ("No comió porque no tenía hambre.", "es", [["No"], ["no"]]),
        ("No fuma y nunca bebe.", "es", [["No"], ["nunca"]]),
        ("Sin embargo, no solo canta, ¿no?", "es", []),
        ("Trabaja más que nunca.", "es", []),
        ("Dijo que nunca volvería.", "es", [["nunca"]]),
        ("She didn't say anything.", "en", [["n't"]]),
        ("I can't and I won't.", "en", [["n't"], ["n't"]]),
        ("It is neither here nor there.", "en", [["neither", "nor"]]),
        ("No, I cannot.", "en", [["No", "cannot"]]),
        ("You came, didn't you?", "en", []),
        ("Not only No. 5 is late.", "en", []),
        ("", "en", []),
    ],
)
def test_each_thing_denied_counts_once(text, language, expected):
    tokens = tokenize(text)
    found = pack_of(language).negations.find(tokens)
    assert [[tokens[cue].text for cue in negation.cues] for negation in found] == expected
