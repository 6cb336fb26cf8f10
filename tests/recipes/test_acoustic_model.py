import pytest
from rapidfuzz.distance import Levenshtein

from corpora.speech import espeak, padded
from giati import Recogniser
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.pronunciation.espeak import phonemise
from recipes.acoustic_model import HELD_OUT, MODEL, TRAINING_VOICES

SENTENCES = {
    "es": "mañana las temperaturas bajarán en la costa",
    "eu": "bizkaiko hegoaldean ekaitz zaparradak izango dira",
}


@pytest.mark.parametrize("lang", SENTENCES)
def test_the_committed_model_hears_held_out_voices(lang):
    assert not set(HELD_OUT) & set(TRAINING_VOICES)
    speech = [padded(espeak(SENTENCES[lang], lang, voice), 0.25) for voice in HELD_OUT]
    with Recogniser(MODEL) as recogniser:
        heard = " ".join(map(recogniser.recognise, speech)).split()
    said = SENTENCES[lang].split() * len(HELD_OUT)
    assert Levenshtein.distance(heard, said) <= 0.1 * len(said)


def test_its_phones_are_espeaks_phonemes():
    phones = Acoustics(MODEL).phones
    (stock,) = phones.lexicon["zaparradak"]
    names = tuple(phones.names[sound] for sound in phones.sounds(stock))
    assert [names] == phonemise(["zaparradak"], "eu")
