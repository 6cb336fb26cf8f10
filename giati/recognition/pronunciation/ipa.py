"""How far apart the sounds of the International Phonetic Alphabet are."""

import unicodedata

# Rows from close to open; in each, front, central and back, unrounded and then rounded.
_VOWEL_CHART = ("iyɨʉɯu", "ɪʏᵻᵿ-ʊ", "eøɘɵɤo", "--ə---", "ɛœɜɞʌɔ", "æ-ɐ---", "-ɶa-ɑɒ")
# In each row, voiceless and then voiced, at: the lips, lip and teeth, the teeth, the ridge, behind
# it, retroflex, the palate, the velum, the uvula, the pharynx and the glottis.
_CONSONANT_CHART = {
    "stop": "pb----td--ʈɖcɟkɡqɢ--ʔ-",
    "fricative": "ɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦ",
    "approximant": "ʍw-ʋ---ɹ---ɻ-j-ɰ------",
    "tap": "---ⱱ---ɾ---ɽ----------",
    "trill": "-ʙ-----r---------ʀ----",
    "lateral": "------ɬl---ɭ-ʎ-ʟ------",
    "nasal": "-m-ɱ---n---ɳ-ɲ-ŋ-ɴ----",
}
_VOWELS = {
    letter: (height, *divmod(column, 2))
    for height, row in enumerate(_VOWEL_CHART)
    for column, letter in enumerate(row)
    if letter != "-"
}
_CONSONANTS = {
    letter: (manner, *divmod(column, 2))
    for manner, row in enumerate(_CONSONANT_CHART.values())
    for column, letter in enumerate(row)
    if letter != "-"
}
# Letters outside the charts, as letters within them.
_RESPELT = str.maketrans(
    {"g": "ɡ", "ɚ": "əɹ", "ɝ": "ɜɹ", "ɫ": "l", "ɮ": "l", "ɺ": "ɾ", "ɕ": "ʃ", "ʑ": "ʒ", "ɧ": "ʃ"}
    | {"ɥ": "j", "ɓ": "b", "ɗ": "d", "ʄ": "ɟ", "ɠ": "ɡ", "ʛ": "ɢ"}
    | {"ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tʃ", "ʥ": "dʒ"}
)
_VOWEL_TO_CONSONANT = 20.0


def letters(phoneme: str) -> str:
    """A phoneme's sounds, without its marks of length, tone and finer articulation."""
    bare = (
        letter if letter == "ç" else unicodedata.normalize("NFD", letter)[0] for letter in phoneme
    )
    respelt = "".join(bare).translate(_RESPELT)
    return "".join(letter for letter in respelt if letter in _VOWELS or letter in _CONSONANTS)


def distance(first: str, second: str) -> float:
    """Between two letters of the charts."""
    for chart, weights in (_VOWELS, (1.0, 1.4, 1.1)), (_CONSONANTS, (2.0, 0.9, 1.5)):
        if first in chart and second in chart:
            features = zip(weights, chart[first], chart[second], strict=True)
            return sum(weight * abs(one - other) for weight, one, other in features)
    return _VOWEL_TO_CONSONANT
