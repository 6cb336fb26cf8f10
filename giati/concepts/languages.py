"""The language of a folder's examples or answers, which nobody tells us."""

from collections import Counter
from collections.abc import Iterable

from giati.text.identification import language_of_words
from giati.text.negation import NEGATION_LANGUAGES

# A few dozen short requests lack the words by which running text is known, but have these.
_EVERYDAY = {
    "ca": "el la els un una de si us plau vull meu meva què on és amb per gràcies no aquí puc",
    "de": "der die das den ein eine ich sie mein meine bitte ist wo wie was zu um danke nicht hier",
    "en": "the a i you my your me us is to for at please what where how it thank not here can want",
    "es": "el la los un una de por favor quiero mi su me qué dónde es está para gracias no aquí y",
    "eu": "da dut dago duzu nahi nire zure mesedez non zer bat eta eskerrik ez hemen al behar dira",
    "fr": "le la les un une de je vous mon ma votre plaît est où à pour merci pas voici veux et",
    "gl": "o a os un unha de por favor quero meu miña onde é está para grazas non aquí e",
    "it": "il la lo un una di per favore voglio vorrei mio mia dove è che grazie non ecco e mi",
    "nl": "de het een ik u je mijn uw alstublieft is waar wat hoe om voor dank niet hier wil",
    "pl": "proszę chcę jest gdzie co jak mój moja się na do w dziękuję nie tutaj czy to",
    "pt": "o a os um uma de por favor quero meu minha onde é está para obrigado não aqui e eu",
    "ru": "я вы мой мне пожалуйста хочу где что как в на спасибо не вот это и",
    "sv": "en ett jag du min mitt är var vad hur till för tack inte här vill kan och",
}


def languages_of(sentences: Iterable[list[str]]) -> tuple[str, ...]:
    """The likeliest for sentences of folded words: several, if the words do not tell them apart."""
    counts = Counter(word for words in sentences for word in words)
    if known := language_of_words(word for word, _ in counts.most_common()):
        return (known,)
    common = {word for word, _ in counts.most_common(300)}
    hits = {x: len(common.intersection(_EVERYDAY.get(x, "").split())) for x in NEGATION_LANGUAGES}
    return tuple(lang for lang, count in hits.items() if count == max(hits.values()))
