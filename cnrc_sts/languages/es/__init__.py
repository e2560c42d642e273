"""Spanish."""

import re

from cnrc_sts.languages.es.grammar import SpanishGrammar
from cnrc_sts.languages.es.names import EXONYMS
from cnrc_sts.languages.es.negation import SpanishNegations
from cnrc_sts.languages.es.neighbours import NEIGHBOURS
from cnrc_sts.languages.es.numbers import NUMBERS
from cnrc_sts.languages.es.phrases import ENGLISH_NEEDS, SPANISH_NEEDS
from cnrc_sts.languages.names import Names
from cnrc_sts.languages.pack import LanguagePack
from cnrc_sts.languages.tokens import word_set

PACK = LanguagePack(
    "es",
    function_words=word_set(
        """el la los las lo un una unos unas al del de a en con por para sobre entre desde hasta hacia tras
        ante según y e o u ni pero sino que qué como cómo si sí porque pues cual cuales quien quienes cuyo
        cuya se le les me te nos os yo tú él ella ello ellos ellas usted ustedes nosotros nosotras vosotros
        mí ti mi mis tu tus su sus nuestro nuestra nuestros nuestras este esta esto estos estas ese esa eso
        esos esas aquel aquella aquellos éste ésta es son era eran fue fueron ser sido siendo sea sean será
        serán sería soy eres somos está están estaba estaban estar estoy estás estamos estuvo ha han he has
        hemos había habían haber hay haya hubo habrá habría hubiera va van voy vas vamos no ya muy más tan
        también así"""
    ),
    ending=re.compile(
        r"(?<=...)(?:a?mente|[ai]d[oa]s?|ando|iendo|aron|ieron|aban?|ian?|[aei]r(?:an?|ian?|se|l[oae]s?|e)?"
        r"|[aei]mos|io|[ae]n|[aeo]s?|s)$"
    ),
    relative_length=1.08,
    number_words=NUMBERS,
    negations=SpanishNegations(),
    names=Names(EXONYMS),
    grammar=SpanishGrammar(),
    neighbours=NEIGHBOURS,
    phrase_needs=(SPANISH_NEEDS, ENGLISH_NEEDS),
)
