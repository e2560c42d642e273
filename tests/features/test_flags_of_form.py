"""The flags that need no network."""

# ruff: noqa: E501

import pytest

from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources

RESOURCES = Resources(threads=1)

# The flag, a text, a sound partner, a broken one, and the words that the flag points at on each side.
CONTRASTS = """
placeholder ¦ Hola, %(name)s. ¦ Hello, %(name)s. ¦ Hello, %(nombre)s. ¦ %(name)s ¦ %(nombre)s
placeholder ¦ %s tiene %d libros ¦ %2$d books belong to %1$s ¦ %d books belong to %s ¦ %s,%d ¦ %d,%s
placeholder ¦ Quedan {{ n }} días ¦ There are {{n}} days left ¦ There are days left ¦ {{ n }} ¦
placeholder ¦ Pulse <b><i>aquí</i></b> ¦ Click <b><i>here</i></b> ¦ Click <b><i>here</b></i> ¦ ¦ </b>
placeholder ¦ Vea <a href="/a" title="Más">esto</a> ¦ See <a title='More' href='/a'>this</a> ¦ See <a href="/a">this</a> ¦ <a href="/a" title="Más"> ¦ <a href="/a">
placeholder ¦ Visite http://a.org/x. ¦ Go to http://a.org/x now ¦ Go to http://a.org/y now ¦ http://a.org/x ¦ http://a.org/y
placeholder ¦ Use ``len`` aquí ¦ Use ``len`` here ¦ Use ``size`` here ¦ ``len`` ¦ ``size``
placeholder ¦ Use ``open(archivo)`` ¦ Use ``open(file)`` ¦ Use ``read(file)`` ¦ ``open(archivo)`` ¦ ``read(file)``
placeholder ¦ Lea el ``docstring`` ¦ Read the docstring ¦ Read the text ¦ ``docstring`` ¦
placeholder ¦ Use `os.ruta` aquí ¦ Use `os.ruta` here ¦ Use `os.path` here ¦ `os.ruta` ¦ `os.path`
repetition ¦ Vio el error, que era grave. ¦ He saw the error. The error was grave. ¦ He saw the error the error was grave. ¦ ¦ the error
number ¦ Escriba dos puntos tras el nombre. ¦ Type a colon after the name. ¦ Type three dots after the name. ¦ dos ¦ three
placeholder ¦ {n, plural, one {# vez} other {# veces}} ¦ {n, plural, other {{n} times}} ¦ {n, plural, other {times}} ¦ # ¦
placeholder ¦ {n, plural, one {día en {x}} other {días en {x}}} ¦ {n, plural, other {days in {x}}} ¦ {n, plural, one {day in {y}} other {days in {x}}} ¦ ¦ {y}
placeholder ¦ {n, plural, one {<b>un día</b>} other {<b>días</b>}} ¦ {n, plural, other {<b>days</b>}} ¦ {n, plural, several {<b>days</b>}} ¦ ¦ several
placeholder ¦ {g, select, male {Su hijo} other {Su hija}} ¦ {g, select, male {His son} other {Her son}} ¦ {g, select, man {His son} other {Her son}} ¦ male ¦ man
placeholder ¦ 第%1页，共%2页 ¦ Page %1 of %2 ¦ Page %1 ¦ %2 ¦
placeholder ¦ Queda el %d %% ¦ There is %d%% left ¦ There is %d% left ¦ %d ¦ %d
placeholder ¦ Hola, {name} ¦ Hello, {name} ¦ Hello, {name}} ¦ {name} ¦ {name}
placeholder ¦ El campo :attribute falta ¦ The :attribute field is missing ¦ The :atributo field is missing ¦ :attribute ¦ :atributo
placeholder ¦ Hola, $USER$ ¦ Hello, $USER$ ¦ Hello, $USUARIO$ ¦ $USER$ ¦ $USUARIO$
placeholder ¦ Vea <img alt="Foto de {a}"> ¦ See <img alt="Photo of {a}"> ¦ See <img alt="Photo of {b}"> ¦ <img alt="Foto de {a}"> ¦ <img alt="Photo of {b}">
placeholder ¦ Sa_lir ¦ _Quit ¦ Quit ¦ _ ¦
placeholder ¦ _Guardar como ¦ Save a_s ¦ Save as ¦ _ ¦
number ¦ Guárdelo a 20 °C. ¦ Keep it at 20 degrees Celsius. ¦ Keep it at 20 °F. ¦ 20 ° ¦ 20 °
number ¦ Espere 500 ms. ¦ Wait 500 milliseconds. ¦ Wait 500 s. ¦ 500 ms ¦ 500 s
number ¦ Su saldo es de $45. ¦ Your balance is $45. ¦ Your balance is -$45. ¦ 45 ¦ $45
repetition ¦ No, no, no puedo ir. ¦ No, no, I cannot go. ¦ I cannot go go go go go go go. ¦ ¦ go go go go go go
repetition ¦ La tienda está cerrada. ¦ The shop is very, very shut. ¦ The shop is shut. The shop is shut. ¦ ¦ The shop is shut
encoding ¦ Ella no comió. ¦ She didn’t eat. ¦ She didnâ€™t eat. ¦ ¦ didnâ€™t
encoding ¦ Tomó un café. ¦ He had a café. ¦ He had a caf\ufffd ¦ ¦ caf\ufffd
untranslated ¦ Cierre la puerta y apague las luces de la oficina. ¦ Close the door and turn off the office lights. ¦ Close the door y apague las luces de la oficina. ¦ y apague las luces de la oficina ¦ y apague las luces de la oficina
language ¦ I want to buy a new car. ¦ Quiero comprar un carro nuevo. ¦ Quero comprar um carro novo. ¦ ¦ Quero comprar um carro novo
number ¦ Tome 5 mg al día. ¦ Take 5 milligrams a day. ¦ Take 5 g a day. ¦ 5 mg ¦ 5 g
number ¦ Tiene 2 años. ¦ She is 24 months old. ¦ She is 24 years old. ¦ 2 años ¦ 24 years
number ¦ Pagó 3 millones de libras. ¦ He paid £3 million. ¦ He paid €3 million. ¦ 3 millones de ¦ €3 million
number ¦ El saldo es -300. ¦ The balance is minus 300. ¦ The balance is 300. ¦ -300 ¦ 300
number ¦ Vinieron todos -12 en total- ayer. ¦ All 12 came yesterday. ¦ All 12 12 came yesterday. ¦ ¦ 12 12
number ¦ Vale 4'25 euros. ¦ It costs €4.25. ¦ It costs €4.35. ¦ 4'25 ¦ 4.35
number ¦ Vale seis euros con diez. ¦ It costs 6.10 euros. ¦ It costs 6.20 euros. ¦ seis euros con diez ¦ 6.20
"""


def found(flag, first, second):
    (pair,) = analyse([(first, second)], RESOURCES)
    sides = pair.in_input_order(pair.source, pair.target)
    return [
        ",".join(side.prepared.original[start:end] for start, end in spans)
        for each in find_flags(pair, [flag])
        for side, spans in zip(sides, (each.first, each.second), strict=True)
    ]


@pytest.mark.parametrize("row", CONTRASTS.strip().splitlines())
def test_a_flag_tells_the_broken_from_the_sound(row):
    flag, text, sound, broken, *words = (cell.strip() for cell in row.split("¦"))
    assert found(flag, text, sound) == []
    assert found(flag, text, broken) == words


def test_a_quotation_may_stay_in_its_language():
    english, spanish = (
        'He said "we will not give up the fight" and left.',
        'Dijo "we will not give up the fight" y se fue.',
    )
    assert found("untranslated", spanish, english) == []


def test_markup_alone_needs_no_translating():
    assert found("untranslated", ":ref:`string-methods`", ":ref:`string-methods`") == []


def test_an_imperative_is_no_name():
    assert found("name", "Adjunte una imagen válida.", "Upload a valid image.") == []
