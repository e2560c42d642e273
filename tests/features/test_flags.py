import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.raising import verdicts
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.flags.rules import FLAGS, find_flags, find_suspects, flag_names
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.languages.tokens import tokenize

RESOURCES = Resources(threads=1)


def flags(first, second, names=FLAGS, resources=RESOURCES):
    """Each flag raised, with its words on the source and target sides."""
    (pair,) = analyse([(first, second)], resources)
    return {
        finding.flag: tuple(
            " ".join(
                token.text for start, end in spans for token in tokenize(side.prepared.original[start:end])
            )
            for side, spans in zip(
                (pair.source, pair.target), pair.in_input_order(finding.first, finding.second), strict=True
            )
        )
        for finding in find_flags(pair, names)
    }


# The flag, the Spanish, a faithful translation, a broken one, and the words that the flag points at.
CONTRASTS = """
number | Cuesta 2.500 millones. | It costs 2.5 billion. | It costs 2.5 million. | 2.500 millones | 2.5 million
number | Dos gatos y seis perros. | Six dogs and 2 cats. | Six cats and 2 dogs. | Dos seis | Six 2
number | Pasó de 4 a 6. | It went from 4 to 6. | It went from 6 to 4. | 4 6 | 6 4
negation | No tengo nada de dinero. | I don't have any money. | I have money. | No nada | I
negation | Es ilegal vender esto. | It is not legal to sell this. | It is legal to sell this. | ilegal | legal
negation | El puente es seguro. | The bridge is safe. | The bridge is unsafe. | seguro | unsafe
name | Mi tío vive en Londres. | My uncle lives in London. | My uncle lives in Lisbon. | Londres | Lisbon
name | La OTAN envió barcos. | NATO sent ships. | Norway sent ships. | OTAN | Norway
name | Nadal ganó el partido. | Nadal won the match. | Federer won the match. | Nadal | Federer
name | Mario vive en Amberes. | Mario lives in Antwerp. | María lives in Antwerp. | Mario | María
roles | El lobo atacó al oso. | The bear was attacked by the wolf. | The bear attacked the wolf. \
| lobo atacó oso | bear attacked wolf
roles | El juez fue visto por el niño. | The boy saw the judge. | The judge saw the boy. \
| juez visto niño | judge saw boy
roles | A mi hermano le gusta la doctora. | My brother likes the doctor. | The doctor likes my brother. \
| hermano gusta doctora | doctor likes brother
roles | Te llamé ayer. | I called you yesterday. | You called me yesterday. | Te llamé | You called me
omission | Cierre la puerta y apague las luces del pasillo. \
| Shut the door and turn off the hall lights. | Shut the door. | apague las luces del pasillo |
omission | El perro duerme. | The dog is asleep. | The dog is asleep under the kitchen table. \
| | under the kitchen table
omission | Vendí leche, huevos y manzanas en la plaza. | I sold milk, eggs and apples in the square. \
| I sold milk and eggs. | manzanas en la plaza |
untranslated | Guarde el recibo. | Keep the receipt. | GUARDE EL RECIBO | GUARDE EL RECIBO | Guarde el recibo
"""


@pytest.mark.parametrize("row", CONTRASTS.strip().splitlines())
def test_a_broken_translation_gets_its_flag_and_a_faithful_one_none(row):
    flag, spanish, faithful, broken, *words = (field.strip() for field in row.split("|"))
    assert flags(spanish, faithful) == {}
    assert flags(spanish, broken) == {flag: tuple(words)}
    assert flags(broken, spanish) == {flag: tuple(words)}


@pytest.mark.parametrize(
    ("spanish", "english"),
    [
        ("No pudo terminar la carrera.", "He was unable to finish the race."),
        ("El gobierno no quiso firmar.", "The government refused to sign."),
        ("Este café no tiene azúcar.", "This coffee is sugar-free."),
        ("Sin embargo, llegó a tiempo.", "However, she arrived on time."),
        ("El Banco Central Europeo subió los tipos.", "The ECB raised rates."),
        ("EE. UU. firmó el acuerdo.", "The United States signed the agreement."),
        ("Gadafi habló en Trípoli.", "Gaddafi spoke in Tripoli."),
        ("La inflación alcanzó el 7,5 por ciento.", "Inflation hit 7.5%."),
        ("Murieron 12 soldados y 30 civiles.", "Thirty civilians and twelve soldiers died."),
        ("¿Cómo se financian las ergänzungsschulen?", "How are ergänzungsschulen funded?"),
        ("A man is playing a guitar.", "A man plays the guitar."),
    ],
)
def test_a_free_translation_gets_no_flag(spanish, english):
    assert flags(spanish, english) == {}


@pytest.mark.parametrize(
    "text",
    ["Banco de España", "Barack Obama", "1234", "https://example.com/la-casa", "{name}", "Hotel", "?!"],
)
def test_what_needs_no_translation_may_be_copied(text):
    assert flags(text, text) == {}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Cancelar", "Cancelar"),
        ("The cat sleeps.", "the cat sleeps"),
        ("Guarde el recibo y llame a la tienda mañana.", "Keep the recibo y llame a la tienda mañana."),
    ],
)
def test_short_english_and_partial_copies_are_untranslated(first, second):
    assert "untranslated" in flags(first, second)


def test_like_sentences_of_one_language_are_compared_not_called_copies():
    assert list(flags("The dog bit the man.", "The man bit the dog.")) == ["roles"]
    assert list(flags("Mi madre vive en Madrid.", "Mi madre vive en Sevilla.")) == ["name"]


@pytest.mark.parametrize(
    "text",
    [
        "Não tenho tempo para ir ao cinema.",
        "Els veïns volen més zones verdes.",
        "Le livre est sur la table.",
        "Heute ist es sehr kalt.",
        "这个多少钱？",
    ],
)
def test_a_third_language_is_flagged_on_its_own_side(text):
    for other in ("The book is on the table.", "El libro está sobre la mesa."):
        (marked,) = filter(None, flags(text, other, ["language"])["language"])
        assert marked.startswith(text[:2])


def test_an_empty_side_gets_that_flag_alone():
    assert flags("Tengo 3 gatos.", " \u200b") == flags("", "") == {"empty": ("", "")}
    assert flags("", "No.", ["negation"]) == {}


def test_only_the_flags_asked_for_are_raised():
    pair = "Ana no tiene 3 gatos.", "Eva has 4 cats."
    assert list(flags(*pair)) == ["number", "negation", "name"]
    assert list(flags(*pair, ["name", "number"])) == ["number", "name"]


def test_flags_are_named_in_any_order_and_a_wrong_name_is_refused():
    assert flag_names(["Name, number", "none"]) == ("number", "name")
    assert flag_names("all") == FLAGS
    with pytest.raises(InputError, match="no flag named 'numbers'"):
        flag_names(["numbers"])


def test_the_flags_that_filter_applies_need_no_learned_model():
    missing = Resources(dict.fromkeys(["encoder", "lexicon", "roles"], "missing"))
    names = ["untranslated", "language", "empty"]
    assert list(flags("Guarde el recibo.", "Guarde el recibo.", names, missing)) == ["untranslated"]
    assert list(flags("Hoy hace frío.", "Heute ist es sehr kalt.", names, missing)) == ["language"]


def test_an_error_is_found_among_several_sentences():
    spanish = "El tren salió de la estación. Los viajeros leían sus libros. " * 8 + "Llegó a Sevilla a las 9."
    english = "The train left the station. The travellers read their books. " * 8 + "It reached Seville at 9."
    assert flags(spanish, english) == {}
    assert flags(spanish, english.replace("Seville at 9", "Toledo at 7")) == {
        "number": ("9", "7"),
        "name": ("Sevilla", "Toledo"),
    }


WORDS = (
    "no not el the a la me te Ana Luis ONU vio saw by por fue was 3 dos , . ? - poco illegal legal I you ß İ"
)
TEXTS = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@given(TEXTS, TEXTS)
def test_any_pair_gets_the_same_flags_in_either_order(first, second):
    assert list(flags(first, second).items()) == list(flags(second, first).items())


@pytest.mark.parametrize(
    ("flag", "spanish", "english"),
    [
        ("name", "Lun", "Mon"),
        ("name", "Mostrar en Sistema de Archivos", "Show in FileSystem"),
        ("name", "Luego pulsa Intro.", "Then press Enter."),
        ("omission", "Importar copia de seguridad", "Import Backup"),
        ("negation", "Fallo al abrir la carpeta.", "Failed to open the folder."),
        ("number", "Atendemos a todas horas.", "We are open 24/7."),
        ("repetition", "Es muy muy bueno y casi casi perfecto.", "It is really good and almost perfect."),
    ],
)
def test_a_closer_look_clears_a_suspect(flag, spanish, english):
    (pair,) = analyse([(spanish, english)], RESOURCES, Expectation.of("es,en"))
    assert flag in [finding.flag for finding in find_suspects(pair)]
    assert find_flags(pair) == []


def test_a_risk_weighs_the_suspects_unless_its_model_names_the_confirmed_flags():
    cleared, missed = analyse(
        [("Atendemos a todas horas.", "We are open 24/7."), ("Elija al menos 3.", "Choose at most 3.")],
        RESOURCES,
    )

    def risks(rule):
        model = RiskModel(-50.0, {}, {rule: 0.5}, 1.0, {})
        return [risk for _, risk in verdicts([cleared, missed], [5.0, 5.0], FLAGS, model)]

    assert risks("number") == [0.5, 0.0]
    assert risks("confirmed_number") == [0.0, 0.5]
