"""Short clauses made from templates and labelled as the gold corpora would label them.

Newspapers and blogs seldom put an object first, and hardly ever write a caption. These clauses supply
such forms, and draw who does what at random, so that only the grammar tells agent from patient.
"""
# ruff: noqa: SIM905

import random
import re

from cnrc_sts.features.roles.frames import Filler, Frame
from cnrc_sts.features.roles.gold import GoldSentence, GoldWord, gold_sentence

# In a template, bars separate the parts. `0 `, `1 `, `2 ` and `M ` mark fillers and `V ` the predicate.
ROLE = {"0": "agent", "1": "patient", "2": "beneficiary", "M": "others"}
CONTRACTIONS = {"en": (r"\ba (?=[aeiou])", "an "), "es": (r"\ba el\b", "al")}

ENGLISH = {
    "0 {a}|V {past}|1 {b}": 6,
    "0 {a}|V {present}|1 {b}": 5,
    "0 {a}|is|V {ing}|1 {b}": 4,
    "0 {a}|V {ing}|1 {b}": 3,
    "0 {a}|has|V {done}|1 {b}": 1,
    "0 {a}|M will|V {base}|1 {b}": 1,
    "0 {a}|did|M not|V {base}|1 {b}": 1,
    "0 {many}|V {base}|1 {b}": 2,
    "0 {many}|are|V {ing}|1 {b}": 1,
    "0 {bare_a}|V {present}|1 {bare_b}": 3,
    "0 {bare_many}|V {base}|1 {bare_b}": 1,
    "0 {bare_a}|to|V {base}|1 {bare_b}": 1,
    "1 {b}|{be}|V {done}|0 by {a}": 7,
    "1 {b}|{be}|V {done}": 2,
    "1 {many}|were|V {done}|0 by {a}": 1,
    "1 {b}|being|V {done}|0 by {a}": 1,
    "1 {bare_b}|V {done}|0 by {bare_a}": 2,
    "0 {he}|V {past}|1 {me}": 1,
    "0 {a}|V {gave}|1 {thing}|2 to {c}": 1,
    "0 {a}|V {gave}|2 {c}|1 {thing}": 2,
}
SPANISH = {
    "0 {a}|V {finite}|1 {to_b}": 12,
    "0 {a}|{is}|V {ing}|1 {to_b}": 3,
    "0 {a}|V {ing}|1 {to_b}": 2,
    "0 {a}|{has}|V {done}|1 {to_b}": 2,
    "0 {a}|no|V {finite}|1 {to_b}": 1,
    "0 {a}|va a|V {base}|1 {to_b}": 1,
    "0 {a}|1 {me}|V {finite}": 1,
    "0 {he}|1 {me}|V {finite}": 1,
    "0 {he}|V {finite}|1 {to_b}": 1,
    "0 yo|V {i_did}|1 {to_b}": 1,
    "0 {many}|V {plural}|1 {to_b}": 2,
    "0 {bare_a}|V {present}|1 {to_bare_b}": 2,
    "V {finite}|1 {to_b}": 1,
    "V {plural}|1 {to_b}": 1,
    "V {we}|1 {to_b}": 2,
    "V {finite}|0 {a}|1 {to_b}": 1,
    "1 {to_b}|1 {him}|V {finite}|0 {a}": 5,
    "1 {to_b}|1 {him}|{has}|V {done}|0 {a}": 1,
    "1 {to_b}|1 {him}|V {plural}|0 {many}": 1,
    "1 {to_b}|1 {him}|V {plural}": 1,
    "1 {b}|{be}|V {passive}|0 por {a}": 7,
    "1 {b}|{be}|V {passive}": 2,
    "1 {bare_b}|V {passive}|0 por {a}": 1,
    "V {passive}|1 {b}|0 por {a}": 1,
    "0 {a}|V {gave}|1 {thing}|2 a {c}": 1,
    "0 {a}|2 le|V {gave}|1 {thing}|2 a {c}": 2,
}

NAMES = (
    "Ana Lucía Carmen Laura Elena Sara Julia Marta Alice Emma Pablo Luis Carlos Diego Tom David Peter Jorge"
)
NAMES_FEMININE = 10  # The first so many.

EN_BEINGS = """man woman boy girl child baby teacher student doctor nurse patient driver soldier farmer thief
    officer lawyer judge king queen friend brother sister mother father neighbor waiter cook player coach
    singer actor pilot tourist hunter worker manager minister president suspect guard reporter cat horse
    lion bear wolf bird mouse monkey cow snake shark tiger rabbit fox team army company bank court""".split()
EN_THINGS = """ball car bus truck bike book letter door window guitar piano onion potato apple cake box table
    bottle phone picture song house boat bridge shirt fish egg toy key ticket plan law flag rope""".split()
EN_REGULAR = """attack follow kill help call visit push pull kick kiss watch arrest accuse chase rescue save
    invite hire defeat insult love hate admire protect threaten question greet scare punch lift wash paint
    examine interview capture injure wound blame praise ignore support betray defend kidnap criticize
    surprise touch scratch lick chop hug grab stab rob stop carry bury marry""".split()
EN_REGULAR_THINGS = "play slice peel cook open close clean fix pour move destroy use pack sign fold".split()
EN_IRREGULAR = "see/saw/seen hit/hit/hit catch/caught/caught find/found/found beat/beat/beaten hold/held/held"
EN_IRREGULAR += " feed/fed/fed shoot/shot/shot hear/heard/heard choose/chose/chosen eat/ate/eaten"
EN_IRREGULAR_THINGS = "cut/cut/cut ride/rode/ridden drive/drove/driven throw/threw/thrown buy/bought/bought"
EN_IRREGULAR_THINGS += " write/wrote/written break/broke/broken steal/stole/stolen read/read/read"
EN_GIVING = "gave gives sent sends sold sells lent showed shows handed offered offers passed".split()
EN_ADJECTIVES = "young,little,big,black,white,brown,tall,small,new,local,French".split(",")
EN_ADJUNCTS = """yesterday,today,last night,on Monday,in the park,in the street,at home,on the beach,quickly,\
again,near the river,in the kitchen,after dinner,in Madrid,during the match,this morning""".split(",")

ES_MASCULINE = """hombre niño chico bebé profesor alumno médico paciente conductor soldado granjero ladrón
    policía abogado juez rey amigo hermano padre vecino camarero cocinero jugador entrenador cantante actor
    piloto turista cazador ministro presidente sospechoso gato caballo león oso lobo pájaro ratón mono tigre
    tiburón conejo zorro equipo ejército banco tribunal balón coche autobús camión libro piano pastel tomate
    teléfono cuadro barco puente huevo juguete billete plan""".split()
ES_FEMININE = """mujer niña chica profesora alumna doctora enfermera abogada reina amiga hermana madre vecina
    camarera cantante actriz ministra periodista abuela hija gata vaca serpiente policía empresa pelota
    bicicleta carta puerta ventana guitarra cebolla patata manzana caja mesa botella canción casa""".split()
ES_THINGS = {*ES_MASCULINE[ES_MASCULINE.index("balón") :], *ES_FEMININE[ES_FEMININE.index("pelota") :]}
ES_REGULAR = """atacar matar ayudar llamar visitar empujar golpear besar mirar arrestar acusar rescatar salvar
    invitar contratar derrotar insultar amar odiar admirar proteger amenazar interrogar saludar asustar
    levantar lavar pintar examinar entrevistar capturar culpar elogiar ignorar apoyar traicionar secuestrar
    criticar sorprender tocar arañar lamer abrazar agarrar apuñalar atrapar vencer atropellar buscar
    esperar escuchar alimentar recibir engañar castigar denunciar abandonar peinar coger""".split()
ES_REGULAR_THINGS = """cortar pelar cocinar limpiar arreglar usar firmar doblar montar lanzar comprar robar
    comer vender tocar llevar sujetar preparar""".split()
# Infinitive, present, preterite, gerund, participle.
ES_IRREGULAR = """ver/ve/vio/viendo/visto perseguir/persigue/persiguió/persiguiendo/perseguido
    seguir/sigue/siguió/siguiendo/seguido detener/detiene/detuvo/deteniendo/detenido
    herir/hiere/hirió/hiriendo/herido encontrar/encuentra/encontró/encontrando/encontrado
    defender/defiende/defendió/defendiendo/defendido elegir/elige/eligió/eligiendo/elegido
    despertar/despierta/despertó/despertando/despertado oír/oye/oyó/oyendo/oído""".split()
ES_GIVING = "dio da envió envía vendió vende prestó mostró muestra entregó ofreció ofrece regaló".split()
ES_ADJECTIVES = "joven,pequeñ@,grande,negr@,blanc@,marrón,alt@,nuev@,local,italian@,de rojo".split(",")
ES_ADJUNCTS = """ayer,hoy,anoche,el lunes,en el parque,en la calle,en casa,en la playa,rápidamente,otra vez,\
cerca del río,en la cocina,por la mañana,en Madrid,durante el partido,esta mañana,por error""".split(",")


def everyday_clauses(count: int, seed: int) -> list[GoldSentence]:
    """So many clauses in each language."""
    chance, clauses = random.Random(seed), []
    for _ in range(count):
        clauses.append(_clause("en", ENGLISH, _english(chance), chance.choice(EN_ADJUNCTS), chance))
        clauses.append(_clause("es", SPANISH, _spanish(chance), chance.choice(ES_ADJUNCTS), chance))
    return clauses


def _clause(language, templates, slots, adjunct, chance):
    parts = chance.choices(list(templates), list(templates.values()))[0].format(**slots).split("|")
    if chance.random() < 0.45:
        parts.insert(chance.choice([0, len(parts), len(parts), len(parts)]), f"M {adjunct}")
    texts, fillers, predicate = [], [], 0
    for index, part in enumerate(parts):
        mark, text = re.fullmatch(r"(?:([012MV]) )?(.*)", part).groups()
        texts.append(re.sub(*CONTRACTIONS[language], text))
        if mark == "V":
            predicate = index
        elif mark:
            fillers.append(Filler(ROLE[mark], index, index + 1))
    texts[0] = texts[0][0].upper() + texts[0][1:]
    words = [GoldWord(text, "") for text in [*texts, "."]]
    return gold_sentence(language, words, [Frame(predicate, tuple(fillers))])


def _english(chance):
    def phrase(noun):
        if noun in EN_BEINGS and chance.random() < 0.18:
            return chance.choice(NAMES.split())
        adjective = f"{chance.choice(EN_ADJECTIVES)} " if chance.random() < 0.25 else ""
        return f"{chance.choice(['the', 'the', 'the', 'a', 'a', 'my', 'her', 'his'])} {adjective}{noun}"

    on_thing = chance.random() < 0.3
    verbs = EN_REGULAR_THINGS + EN_IRREGULAR_THINGS.split() if on_thing else EN_REGULAR + EN_IRREGULAR.split()
    base, *irregular = chance.choice(verbs).split("/")
    stem = base + base[-1] if re.fullmatch(r"[^aeiou]+[aeiou][bgpt]", base) else base
    past, done = irregular or [re.sub("(?<=r)y$", "i", stem).removesuffix("e") + "ed"] * 2
    a, c = chance.sample(EN_BEINGS, 2)
    b = chance.choice(EN_THINGS if on_thing else EN_BEINGS)
    many = chance.choice([noun for noun in EN_BEINGS if noun.endswith(("r", "t", "l"))]) + "s"
    if chance.random() < 0.08:
        a = chance.choice(EN_THINGS)
    return {
        "a": phrase(a),
        "b": phrase(b),
        "c": phrase(c),
        "bare_a": a,
        "bare_b": b,
        "thing": phrase(chance.choice(EN_THINGS)),
        "many": f"{chance.choice(['the', 'two', 'some', 'three'])} {many}",
        "bare_many": many,
        "he": chance.choice(["he", "she", "they", "we", "I", "you"]),
        "me": chance.choice(["him", "her", "them", "us", "me", "it"]),
        "base": base,
        "present": re.sub("(?<=r)y$", "ie", base) + ("es" if base.endswith(("s", "sh", "ch", "x")) else "s"),
        "past": past,
        "done": done,
        "ing": re.sub("(?<!e)e$", "", stem) + "ing",
        "be": chance.choice(["was", "was", "was", "is", "is being", "has been", "got"]),
        "gave": chance.choice(EN_GIVING),
    }


def _spanish(chance):
    def phrase(thing):
        feminine = chance.random() < 0.45
        noun = chance.choice(
            [n for n in (ES_FEMININE if feminine else ES_MASCULINE) if (n in ES_THINGS) == thing]
        )
        if not thing and chance.random() < 0.2:
            names = NAMES.split()
            name = chance.choice(names[:NAMES_FEMININE] if feminine else names[NAMES_FEMININE:])
            return name, name, feminine
        article = chance.choice([*(["la", "la", "una"] if feminine else ["el", "el", "un"]) * 2, "su", "mi"])
        adjective = f" {chance.choice(ES_ADJECTIVES)}" if chance.random() < 0.2 else ""
        return f"{article} {noun}{adjective.replace('@', 'oa'[feminine])}", noun, feminine

    on_thing = chance.random() < 0.3
    base, *irregular = chance.choice(ES_REGULAR_THINGS if on_thing else ES_REGULAR + ES_IRREGULAR).split("/")
    stem, first = base[:-2], base.endswith("ar")
    endings = ("a", "ó", "ando", "ado") if first else ("e", "ió", "iendo", "ido")
    present, past, gerund, done = irregular or [stem + ending for ending in endings]
    imperfect = stem + ("aba" if first else "ía")
    (a, bare_a, _), (b, bare_b, feminine) = phrase(chance.random() < 0.08), phrase(on_thing)
    to = "" if on_thing else "a "
    return {
        "a": a,
        "b": b,
        "c": phrase(False)[0],
        "to_b": to + b,
        "bare_a": bare_a,
        "bare_b": bare_b,
        "to_bare_b": to + bare_b,
        "he": chance.choice(["él", "ella", "ella", "usted", "alguien"]),
        "me": chance.choice(["lo", "la", "los", "me", "te", "nos"]),
        "i_did": _i_did(base),
        "him": "la" if feminine else "lo",
        "thing": phrase(True)[0],
        "many": chance.choice(["los", "dos", "unos", "tres"])
        + f" {chance.choice([noun for noun in ES_MASCULINE[:40] if noun[-1] in 'oe'])}s",
        "base": base,
        "present": present,
        "finite": chance.choice(
            [past, past, past, present, present, imperfect, base.replace("í", "i") + "á"]
        ),
        "plural": chance.choice([present + "n", stem + "aron" if first else imperfect + "n"]),
        "we": chance.choice([base[:-1] + "mos", stem + ("aste" if first else "iste"), _i_did(base)]),
        "ing": gerund,
        "done": done,
        "passive": done[:-1] + "oa"[feminine],
        "is": chance.choice(["está", "está", "estaba"]),
        "has": chance.choice(["ha", "ha", "había"]),
        "be": chance.choice(["fue", "fue", "fue", "es", "ha sido", "está siendo", "será", "era"]),
        "gave": chance.choice(ES_GIVING),
    }


def _i_did(base):
    if not base.endswith("ar"):
        return {"ver": "vi", "detener": "detuve"}.get(base, base[:-2] + "í")
    return re.sub("z$", "c", re.sub("g$", "gu", re.sub("c$", "qu", base[:-2]))) + "é"
