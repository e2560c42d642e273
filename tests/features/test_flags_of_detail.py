"""What the rules find, or clear, when they look closer. None of it needs a network."""

# ruff: noqa: E501

import pytest

from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import FLAGS, RULES, find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation

RESOURCES = Resources(threads=1)
OF_FORM = [flag for flag in FLAGS if not RULES[flag].uses_encoder]

# The flag, a language, an English text, a sound translation, a broken one, and the words of that to point at.
CONTRASTS = """
number ¦ ja ¦ She was born in 1975. ¦ 彼女は昭和50年に生まれた。 ¦ 彼女は昭和75年に生まれた。 ¦ 75
number ¦ ja ¦ The shop opened in 2019. ¦ 店は令和元年に開いた。 ¦ 店は令和19年に開いた。 ¦ 19
number ¦ zh ¦ The school closed in 2015. ¦ 學校於民國一〇四年關閉。 ¦ 學校於民國15年關閉。 ¦ 15
number ¦ th ¦ The road was built in 2005. ¦ ถนนสร้างขึ้นเมื่อปี ๒๕๔๘ ¦ ถนนสร้างขึ้นเมื่อปี 2538 ¦ 2538
number ¦ fa ¦ He left on 5 June 2021. ¦ او در ۱۵ خرداد ۱۴۰۰ رفت. ¦ او در ۱۵ خرداد ۱۳۹۰ رفت. ¦ ۱۳۹۰
number ¦ ar ¦ The book was printed in 1980. ¦ طبع الكتاب سنة 1400هـ. ¦ طبع الكتاب سنة 1420هـ. ¦ 1420هـ
number ¦ he ¦ It was sold in 2016. ¦ הוא נמכר בשנת תשע"ו. ¦ הוא נמכר בשנת 5770. ¦ 5770
number ¦ ko ¦ It began in 1961. ¦ 단기 4294년에 시작되었다. ¦ 단기 4274년에 시작되었다. ¦ 4274년에
number ¦ zh ¦ Members get 20% off. ¦ 会员享八折优惠。 ¦ 会员享2折优惠。 ¦ 2折
number ¦ ja ¦ Sales fell by 40%. ¦ 売上は四割減った。 ¦ 売上は6割減った。 ¦ 6割
number ¦ zh ¦ It has 1.52 billion users. ¦ 它有十五点二亿用户。 ¦ 它有152多万用户。 ¦ 152多万
number ¦ sv ¦ The deal is worth 6 billion. ¦ Affären är värd 6 md. ¦ Affären är värd 6 mn. ¦ 6 mn
number ¦ pt ¦ They raised 2.5 million. ¦ Arrecadaram 2,5 mi. ¦ Arrecadaram 2,5 bi. ¦ 2,5 bi
number ¦ fr ¦ The debt is €3 billion. ¦ La dette est de 3 Mds€. ¦ La dette est de 3 M€. ¦ 3 M
number ¦ uk ¦ About 1,500 people came. ¦ Прийшло близько 1,5 тис. людей. ¦ Прийшло близько 1,5 млн людей. ¦ 1,5 млн
number ¦ pl ¦ It costs 4 trillion. ¦ To kosztuje 4 bln. ¦ To kosztuje 4 mld. ¦ 4 mld
number ¦ ru ¦ It has 2.3 million readers. ¦ У него 2 млн 300 тыс. читателей. ¦ У него 2,3 тыс. читателей. ¦ 2,3 тыс
number ¦ es ¦ Help is there 24/7 from 3 May. ¦ Hay ayuda a todas horas desde el 3 de mayo. ¦ Hay ayuda a todas horas desde el 4 de mayo. ¦ 4
number ¦ es ¦ Call 912 345 678. ¦ Llame al 91 234 56 78. ¦ Llame al 912 345 679. ¦ 912 345 679
number ¦ fr ¦ Call +33 1 4523 6789. ¦ Appelez le 01 45 23 67 89. ¦ Appelez le +33 1 4523 6788. ¦ 33 1 4523 6788
number ¦ es ¦ We open at 10:30. ¦ Abrimos a las 10 : 30. ¦ Abrimos a las 10 : 45. ¦ 10 : 45
number ¦ de ¦ The train leaves at 11:30. ¦ Der Zug fährt um 11:30. ¦ Der Zug fährt um 10:30. ¦ 10:30
number ¦ it ¦ It closes at 6.55 p.m. ¦ Chiude alle 18.55. ¦ Chiude alle 19.55. ¦ 19.55
number ¦ fr ¦ It opens at 5.30pm. ¦ Il ouvre à 17 h 30. ¦ Il ouvre à 18 h 30. ¦ 18 h 30
number ¦ de ¦ The child weighs 14.5 kg. ¦ Das Kind wiegt 14,5 kg. ¦ Das Kind wiegt 13,5 kg. ¦ 13,5
number ¦ fr ¦ Give 0.5 mg at night. ¦ Donnez 0,5 mg le soir. ¦ Donnez 5 mg le soir. ¦ 5
number ¦ sv ¦ It is rated 4.6 out of 5. ¦ Den har betyget 4,6 av 5. ¦ Den har betyget 4,5 av 5. ¦ 4,5
number ¦ de ¦ It leaves at 7:40 p.m. ¦ Er fährt um 19:40 ab. ¦ Er fährt um 07:40 ab. ¦ 07:40
number ¦ fr ¦ Open 2-6pm. ¦ Ouvert de 14h à 18h. ¦ Ouvert de 15h à 18h. ¦ 15h
number ¦ ko ¦ It starts at 7:30. ¦ 7시 반에 시작합니다. ¦ 8시 반에 시작합니다. ¦ 8시
number ¦ de ¦ It ends on November 5, 2025. ¦ Es endet am 05.11.2025. ¦ Es endet am 11.05.2025. ¦ 11.05.2025
number ¦ ru ¦ Store at −18 °C. ¦ Храните при −18 °C. ¦ Храните при +18 °C. ¦ 18
number ¦ fr ¦ It must not be more than €10. ¦ Il ne doit pas être supérieur à 10 €. ¦ Il ne doit pas être inférieur à 10 €. ¦ inférieur
number ¦ fr ¦ Can't share more than 5 files ¦ Impossible de partager plus de 5 fichiers ¦ Impossible de partager plus de 6 fichiers ¦ 6
number ¦ fr ¦ Children under 12 go free. ¦ Gratuit pour les moins de 12 ans. ¦ Gratuit pour les plus de 12 ans. ¦ plus de
number ¦ de ¦ We meet at 7:30. ¦ Wir treffen uns um halb 8. ¦ Wir treffen uns um halb 10. ¦ 10
number ¦ de ¦ Inject 2 ml/kg. ¦ Injizieren Sie 2 ml pro Kilogramm. ¦ Injizieren Sie 2 ml. ¦ 2 ml
number ¦ pt ¦ It moves at 30 km/h. ¦ Move-se a 30 km por hora. ¦ Move-se a 30 km/s. ¦ 30 km/s
number ¦ ru ¦ The level is 4 g/l. ¦ Уровень равен 4 г/л. ¦ Уровень равен 4 г/мл. ¦ 4 г/мл
number ¦ de ¦ Expires in {n} days ¦ Läuft in {n} Tagen ab ¦ Läuft in {n} Stunden ab ¦ {n} Stunden
number ¦ ko ¦ %d minutes left ¦ %d분 남음 ¦ %d초 남음 ¦ %d초
number ¦ ru ¦ Up to %s GB ¦ До %s ГБ ¦ До %s МБ ¦ %s МБ
number ¦ pl ¦ Pay {sum} euros ¦ Zapłać {sum} euro ¦ Zapłać {sum} dolarów ¦ {sum} dolarów
number ¦ zh ¦ Try again in {0} seconds ¦ 请在 {0} 秒后重试 ¦ 请在 {0} 分钟后重试 ¦ {0} 分钟
number ¦ fi ¦ We move in January. ¦ Muutamme tammikuussa. ¦ Muutamme kesäkuussa. ¦ kesäkuussa
number ¦ cs ¦ It ends in October. ¦ Končí v říjnu. ¦ Končí v listopadu. ¦ listopadu
number ¦ ru ¦ Come on Friday. ¦ Приходите в пятницу. ¦ Приходите в среду. ¦ среду
number ¦ ja ¦ It is closed on Mondays. ¦ 月曜日は休みです。 ¦ 火曜日は休みです。 ¦ 火曜日
number ¦ zh ¦ It starts in November. ¦ 十一月开始。 ¦ 一月开始。 ¦ 一月
number ¦ de ¦ Tue ¦ Di. ¦ Do. ¦ Do
number ¦ nl ¦ Enter at least {n} digits. ¦ Voer minstens {n} cijfers in. ¦ Voer maximaal {n} cijfers in. ¦ maximaal
number ¦ ja ¦ Minimum width ¦ 最小の幅 ¦ 最大の幅 ¦ 最大
number ¦ es ¦ It must be less than %d. ¦ No puede ser mayor que %d. ¦ Debe ser mayor o igual que %d. ¦ mayor o igual
number ¦ pt ¦ Pick a day after {day}. ¦ Escolha um dia posterior a {day}. ¦ Escolha um dia anterior a {day}. ¦ anterior
number ¦ de ¦ At least {a} and at most {b} ¦ Höchstens {b} und mindestens {a} ¦ Mindestens {b} und höchstens {a} ¦ Mindestens
placeholder ¦ de ¦ Add --force to overwrite it. ¦ Überschreiben Sie es mit --force. ¦ Überschreiben Sie es mit --erzwingen. ¦ --erzwingen
placeholder ¦ es ¦ Edit ~/.config/app and/or quit. ¦ Edite ~/.config/app y/o salga. ¦ Edite ~/.config/aplicación y/o salga. ¦ ~/.config/aplicación
placeholder ¦ ru ¦ Check that API_KEY is set. ¦ Проверьте, что задан API_KEY. ¦ Проверьте, что задан КЛЮЧ_API. ¦ КЛЮЧ_API
placeholder ¦ fr ¦ Open settings.json first. ¦ Ouvrez d'abord settings.json. ¦ Ouvrez d'abord paramètres.json. ¦ paramètres.json
placeholder ¦ de ¦ Call close() last. ¦ Rufen Sie zuletzt close() auf. ¦ Rufen Sie zuletzt schließen() auf. ¦ schließen()
placeholder ¦ pt ¦ Type "npm install" there. ¦ Digite "npm install" ali. ¦ Digite "npm instalar" ali. ¦ "npm instalar"
placeholder ¦ de ¦ Save with Ctrl+Shift+S. ¦ Speichern Sie mit Strg+Umschalt+S. ¦ Speichern Sie mit Strg+Alt+S. ¦ Strg+Alt+S
placeholder ¦ zh ¦ Press Ctrl+C to copy. ¦ 按Ctrl+C复制。 ¦ 按Ctrl+V复制。 ¦ Ctrl+V
placeholder ¦ fr ¦ Press Enter to confirm. ¦ Appuyez sur Entrée pour valider. ¦ Appuyez sur Échap pour valider. ¦ Échap
placeholder ¦ de ¦ Moved from {old} to {new} ¦ Von {old} nach {new} verschoben ¦ Von {new} nach {old} verschoben ¦ {new},{old}
placeholder ¦ it ¦ Page %1$d of %2$d ¦ Su %2$d pagine, la %1$d ¦ Pagina %2$d di %1$d ¦ %2$d,%1$d
placeholder ¦ fi ¦ No value for '%s'. ¦ Ei arvoa '%s':lle. ¦ Ei arvoa '%d':lle. ¦ %d
untranslated ¦ de ¦ Your changes have been saved. ¦ Ihre Änderungen wurden gespeichert. ¦ Ihre Änderungen wurden saved. ¦ saved
untranslated ¦ ja ¦ Open the door and accept the cookie. ¦ ドアを開けて cookie を受け入れます。 ¦ doorを開けてクッキーを受け入れます。 ¦ door
untranslated ¦ nl ¦ One of the files and a link ¦ Een bestand of een link ¦ Een van de bestanden and een link ¦ and
untranslated ¦ es ¦ The Sunday Times is out on Sunday. ¦ El Sunday Times sale el domingo. ¦ El Sunday Times sale el Sunday. ¦ Sunday
untranslated ¦ de ¦ {n, plural, one {# new file found} other {# new files found}} ¦ {n, plural, one {# neue Datei} other {# neue Dateien}} ¦ {n, plural, one {# new file found} other {# neue Dateien}} ¦ one
plural ¦ cs ¦ {n, plural, one {# week} other {# weeks}} ¦ {n, plural, one {týden} few {# týdny} other {# týdnů}} ¦ {n, plural, one {týden} few { } other {# týdnů}} ¦ few
language ¦ sk ¦ Close all windows ¦ Zavrieť všetky okná ¦ Zavřít všechna okna ¦ Zavřít všechna okna
language ¦ ru ¦ Edit the profile ¦ Изменить профиль ¦ Змінити профіль ¦ Змінити профіль
language ¦ zh-HK ¦ Open the door ¦ 打開門 ¦ 打开门 ¦ 开,门
language ¦ sr-Cyrl ¦ Your message was sent. ¦ Ваша порука је послата. ¦ Vaša poruka je poslata. ¦ Vaša,poruka,poslata
repetition ¦ id ¦ The children are playing slowly. ¦ Anak-anak bermain pelan-pelan. ¦ Mereka bermain bermain bermain bermain. ¦ bermain bermain bermain
repetition ¦ zh ¦ Let us rest and think. ¦ 我们休息休息，考虑考虑。 ¦ 我们休息休息休息休息。 ¦ 休息休息休息
"""


def pair_of(translation, english, language):
    return analyse([(translation, english)], RESOURCES, Expectation.of(f"{language},en"))[0]


def found(translation, english, language, flags=OF_FORM):
    pair = pair_of(translation, english, language)
    texts = [side.prepared for side in pair.in_input_order(pair.source, pair.target)]
    return {each.flag: ",".join(each.words(texts)[0]) for each in find_flags(pair, flags)}


@pytest.mark.parametrize("row", CONTRASTS.strip().splitlines())
def test_a_closer_look_tells_the_broken_from_the_sound(row):
    flag, language, english, sound, broken, words = (cell.strip() for cell in row.split("¦"))
    assert found(sound, english, language) == {}
    assert found(broken, english, language) == {flag: words}


@pytest.mark.parametrize(
    ("language", "translation", "english"),
    [
        ("de", "%A, %d. %B", "%A, %B %-d"),
        ("ja", "%Y年%m月%d日 %H:%M", "%b %d, %Y %I:%M %p"),
        ("es", "EEEE, d 'de' MMMM 'de' y", "EEEE, MMMM d, y"),
        ("fr", "dd/MM/yyyy HH:mm", "MM/dd/yyyy h:mm a"),
        ("es", "Tiene unos 40 años.", "He is in his 40s."),
        ("de", "Er kam in der Nacht zum Dienstag.", "He came on Monday night."),
        ("de", "Wir kauften 3 Bio-Äpfel.", "We bought 3 organic apples."),
        ("vi", "Hồng Kông", "Hong Kong"),
        (
            "pt",
            "Execute agora o comando: wsl.exe --install --no-distribution",
            "Now run this: wsl.exe --install --no-distribution",
        ),
        ("de", "Datei{n, plural, one {} other {en}}", "{n, plural, one {File} other {Files}}"),
        ("de", "In {album} wurde {song} gelegt", "Added {song} to {album}"),
        ("it", "Sposta di {n} a destra", "Move {n} days to the right"),
        ("sw", "Subiri dakika %d", "Wait %d minutes"),
    ],
)
def test_a_sound_translation_gets_no_flag(language, translation, english):
    assert found(translation, english, language) == {}


@pytest.mark.parametrize(
    ("language", "translation", "remark"),
    [
        ("de", "Hier ist die Übersetzung: Der Laden öffnet bald.", "Hier ist die Übersetzung:"),
        ("fr", "French: Le magasin ouvre bientôt.", "French:"),
        ("it", "Il negozio apre presto. I hope that this helps you!", "I hope that this helps you!"),
        ("zh", "商店即将开门。（注：此处为意译。）", "（注：此处为意译。）"),
        (
            "pt",
            "A loja abre em breve. (Note: I used the formal register.)",
            "(Note: I used the formal register.)",
        ),
        ("it", "Attenzione: il negozio apre presto. Davvero.", None),
    ],
)
def test_a_remark_of_the_translators_is_an_addition(language, translation, remark):
    assert found(translation, "The shop opens soon.", language, ["omission"]).get("omission") == remark


def test_a_text_about_translation_is_no_remark():
    assert found("Übersetzung: fertig", "The translation is done", "de", ["omission"]) == {}


def test_the_script_is_checked_on_either_side_and_only_where_a_tag_states_it():
    def flags(languages):
        (pair,) = analyse([("Open the door", "打开门")], RESOURCES, Expectation.of(languages))
        return [(each.flag, bool(each.first), bool(each.second)) for each in find_flags(pair, OF_FORM)]

    assert flags("en,zh-TW") == flags("zh_Hant+en") == [("language", False, True)]
    assert flags("en,zh") == flags("en,zh-CN") == []


@pytest.mark.parametrize("run", ["0", "000 ", "0,", "a", "-", "/a", "A_", "一"])
def test_a_long_run_that_both_sides_have_hides_no_wrong_number(run):
    text = run * (4000 // len(run))
    assert "number" in found(f"Noch 17 Tage: {text}", f"Only 19 days: {text}", "de")
