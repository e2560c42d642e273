"""Names that English writes otherwise, and that a lexicon may lack."""

EXONYMS = """
amberes:antwerp aquisgran:aachen argel:algiers atenas:athens avinon:avignon basilea:basel belen:bethlehem
belgrado:belgrade berna:bern bolonia:bologna brujas:bruges bruselas:brussels burdeos:bordeaux
colonia:cologne cracovia:krakow damasco:damascus dresde:dresden edimburgo:edinburgh esmirna:izmir
estambul:istanbul estocolmo:stockholm estrasburgo:strasbourg filadelfia:philadelphia florencia:florence
francfort:frankfurt gante:ghent genova:genoa ginebra:geneva gotemburgo:gothenburg habana:havana haya:hague
jartum:khartoum kiev:kyiv lieja:liege lisboa:lisbon londres:london lovaina:leuven lovaina:louvain
maguncia:mainz marsella:marseille meca:mecca moscu:moscow napoles:naples niza:nice oporto:porto
pekin:beijing pekin:peking praga:prague roma:rome tesalonica:thessaloniki tunez:tunis varsovia:warsaw
venecia:venice bombay:mumbai calcuta:kolkata canton:guangzhou cabo:cape cabo:town baviera:bavaria
borgona:burgundy bretana:brittany bretana:britain bretana:uk cerdena:sardinia corcega:corsica
cornualles:cornwall escocia:scotland gales:wales inglaterra:england flandes:flanders sajonia:saxony
toscana:tuscany cataluna:catalonia vasco:basque cisjordania:west cisjordania:bank cachemira:kashmir
malvinas:falklands malvinas:falkland terranova:newfoundland holanda:holland holanda:netherlands
holanda:dutch birmania:burma birmania:myanmar bajos:holland reino:britain reino:british unido:uk reino:uk
ee:us ee:usa ee:united ee:america ee:american uu:us uu:usa uu:states uu:america uu:american eeuu:us eeuu:usa
eeuu:united eeuu:states eeuu:america eeuu:american estados:us estados:usa estados:america estados:american
eua:usa eua:us onu:un onu:nations tamesis:thames rin:rhine rodano:rhone sena:seine tajo:tagus nilo:nile
amazonas:amazon mancha:channel pirineos:pyrenees alpes:alps marte:mars oriente:east alberto:albert
alejandro:alexander andres:andrew ana:anne antonio:anthony benedicto:benedict carlos:charles
carlomagno:charlemagne catalina:catherine colon:columbus cristobal:christopher cristo:christ eduardo:edward
enrique:henry esteban:stephen federico:frederick felipe:philip fernando:ferdinand francisco:francis
guillermo:william isabel:elizabeth isabel:isabella jacobo:james jaime:james santiago:james jorge:george
jose:joseph juan:john juana:joan luis:louis lucas:luke lutero:luther magallanes:magellan mahoma:muhammad
marcos:mark maria:mary mateo:matthew miguel:michael miguel:michelangelo moises:moses noe:noah pablo:paul
pedro:peter ricardo:richard tomas:thomas ulises:ulysses ulises:odysseus
"""
