"""What a phrase and its translation must agree in."""

# A phrase with one of the first words needs one of the second on the other side.
SPANISH_NEEDS = {
    "no": "not n't no cannot never nor neither none nothing nobody non without unless unable fail failed "
    "fails failing failure lack lacks nevertheless nonetheless however",
}
ENGLISH_NEEDS = {
    "not n't cannot": "no ni nunca jamás sin nada nadie ningún ninguna ninguno tampoco",
    "$": "$ dólar dólares usd",
    "€": "€ euro euros",
    "billion": "mil miles millardo millardos billón billones",
}
