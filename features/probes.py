"""A user's feature's values on some fixed pairs, by which a model notices that the feature has changed.

The pairs are ours, so that a saved model holds none of the user's text.
"""

import dis
import inspect
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from types import CodeType

from cnrc_sts.base.storage import fingerprint
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.resources import Probes, Resources
from cnrc_sts.languages.expectation import Expectation, LanguagePair

Compute = Callable[[Sequence[Pair]], Iterable[float]]

# Saved models hold values for these, so a pair may be added at the end but never changed.
_PAIRS = (
    ("El gato duerme en el sofá.", "The cat is asleep on the sofa."),
    ("¿Dónde está la estación?", "Where is the station?"),
    ("¿Vienes mañana?", "You are coming tomorrow."),
    ("Nadie sabe la respuesta.", "Does anybody know the answer?"),
    ("¡Qué día tan bonito!", "It is raining again."),
    ("Cierra la puerta", "Shut the door, please!"),
    ("No me gusta el café.", "I like coffee very much."),
    ("Ella nunca llega tarde.", "She isn't late, and never was."),
    ("La empresa vendió 300 coches en 2019.", "The company sold 30 cars in 2019."),
    ("Cuesta 1.250,50 € (un 15 % más).", "It costs $1,250.50 - up by two thirds."),
    ("María López visitó Londres con Pedro.", "Peter visited Paris with Maria Lopez."),
    ("LA ONU PIDE UN ALTO EL FUEGO", "UN calls for cease-fire; NATO doesn't"),
    ('Dijo: "Volveré pronto"...', "He said that he would be back soon"),
    ("Sí", "Yes"),
    ("hotel", "hotel"),
    ("El perro mordió al cartero.", "The postman was bitten by a big, big dog."),
    ("Un hombre toca la guitarra.", "A woman is slicing an onion."),
    ("Escribe a ana@example.org, %s :)", "See <b>https://example.org</b> & #help @ana 🙂"),
    (
        "Aunque el Gobierno anunció el lunes nuevas medidas contra la inflación, los precios siguieron "
        "subiendo. Los sindicatos, que habían pedido aumentos salariales, convocaron una huelga general.",
        "Prices kept rising.",
    ),
    (
        "Los niños juegan.",
        "When the bell rang at noon, the children ran out into the yard, where they played until their "
        "teacher, Mr. Brown, called them back in; nobody wanted to go, because the sun was shining.",
    ),
)
# A network's values move with the kind of processor, and now and then that tips a label.
_ROUGH_TOLERANCE, _ROUGH_MISSES = 0.1, 2  # The first is a share of the spread of the values.


def code_checksum(function: Callable[..., object]) -> str:
    """This Python's tag, and a checksum of the function's instructions. Comments and layout are no part."""

    def plain(value: object) -> object:
        if isinstance(value, CodeType):
            return [
                (each.opname, plain(each.argval))
                for each in dis.get_instructions(value)
                if each.opname != "NOP"
            ]
        return sorted(map(repr, value)) if isinstance(value, frozenset) else repr(value)

    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{sys.implementation.cache_tag} {fingerprint(plain(code))[:16]}"


def still_hold(probes: Probes, compute: Compute, code: str, resources: Resources) -> bool:
    """Whether a feature, whose `code_checksum` is now `code`, still gives the values of its probes."""
    if probes.code.split()[:1] == code.split()[:1] and probes.code != code:
        return False
    known = [value for value in probes.values if value is not None]
    spread = max(known, default=0) - min(known, default=0)
    tolerance, allowed = (0.0, 0) if probes.is_exact else (_ROUGH_TOLERANCE * spread, _ROUGH_MISSES)
    now = probe(compute, resources, probes.languages)
    misses = (not _is_close(*both, tolerance) for both in zip(probes.values, now.values, strict=False))
    return sum(misses) <= allowed


def probe(compute: Compute, resources: Resources, languages: LanguagePair) -> Probes:
    """Work out a feature on the fixed pairs."""
    pairs = analyse(_PAIRS, resources, Expectation(languages, is_ordered=True, is_stated=True))
    values = [_value(compute, pair) for pair in pairs]
    return Probes(languages, values, is_exact=not pairs[0].source.batch.has_encoded)


def _value(compute: Compute, pair: Pair) -> float | None:
    try:
        (value,) = compute([pair])
        return float(value) if math.isfinite(value) else None
    except Exception:  # The user's code may know only the user's own pairs.
        return None


def _is_close(then: float | None, now: float | None, tolerance: float) -> bool:
    if then is None or now is None:
        return then is now
    return math.isclose(then, now, rel_tol=1e-6, abs_tol=tolerance + 1e-12)
