"""Spanish negation."""

import re
from collections.abc import Sequence

from cnrc_sts.languages.negation import Negations
from cnrc_sts.languages.tokens import word_set

_AFTER_COMPARATIVE = ("que nunca", "que nadie", "que nada")
_COMPARATIVES = word_set("más menos mejor peor mayor antes")
_COPULAS = word_set("es son era eran fue fueron parece resulta resultó muy")
_LACKING = word_set("carece carecen carecía carecían carecemos carezco")


class SpanishNegations(Negations):
    cues = word_set(
        "no ni nunca jamás jamas nadie nada ningún ningun ninguno ninguna ningunos ningunas tampoco sin"
    )
    idioms = (
        *("sin embargo", "no obstante", "no solo", "no sólo", "no solamente", "no únicamente", "sin duda"),
        *("sin lugar a dudas", "sin ninguna duda", "nada más", "nada menos", "de nada", "más que nada"),
        *("antes que nada", *_AFTER_COMPARATIVE, "como nunca", ", ¿ no ?", ", no ?"),
        *("no gubernamental", "no gubernamentales", "a no ser que", "o no", "hasta que no"),
    )
    agreeing = cues - {"no", "sin"}  # No dijo nada a nadie.
    clause_ends = Negations.clause_ends | word_set("pero sino aunque porque mientras y")
    prefixed = re.compile(
        r"(?:in|im(?=[pb])|i(?=l)|ir(?=r)|des|dis|a(?=normal|t[ií]pic|sim|sint|pol))(.{4,})"
    )
    implicit = re.compile(
        r"(carec|carent|falt|prohib|neg[aoóu]|nieg|rechaz|rehus|evit|imp[ie]d|ignor|fracas|fall[aoó]|ausen|exent"
        r"|exclu|dud[aoó]|dif[ií]cil|escas|dej[aoóeé]|ces[aoó]|err[oó]|equivoc|olvid|abst[eiu]).*"
        r"|apenas|s[oó]lo|solamente|únicamente|poc[oa]s?|menos|salvo|excepto|libres?|lejos|mal[oa]?s?|cero"
        r"|rar[oa]s?|raramente|igual|nul[oa]s?|contra|vez|lugar|sigue|siguen|pendientes?|fuera|anti.+"
    )
    mostly_in_idioms = word_set("duda")
    as_prefixes = word_set("no sin")

    def is_idiomatic(self, idiom: str, before: list[str], after: list[str]) -> bool:
        if idiom in _AFTER_COMPARATIVE:
            return not _COMPARATIVES.isdisjoint(before[-3:])
        if idiom == "de nada":
            return not before
        if idiom == "o no":
            return not "".join(after[:1]).isalpha() or "si" in before[-8:]
        return True

    def is_denying_word(self, words: Sequence[str], index: int, is_content: Sequence[bool]) -> bool:
        if words[index] == "poco":  # Poco probable, but not un poco cansado.
            return words[index - 1] in _COPULAS and any(is_content[index + 1 : index + 2])
        return words[index] in _LACKING
