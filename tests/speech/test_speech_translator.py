import logging
import shutil

import numpy as np
import pytest

import giati
from corpora.speech import espeak
from giati import Audio, Coupling, InputError, SpeechTranslator, Translator, read_audio
from giati.base.cache import cache_folder
from giati.recognition.acoustics.model import Acoustics
from recipes.acoustic_model import MODEL as SMALL_MODEL

HOTEL = [
    ("Good morning.", "Buenos días."),
    ("Where is room 12?", "¿Dónde está la habitación 12?"),
    ("Where is room 305?", "¿Dónde está la habitación 305?"),
    ("I want room 7, please.", "Quiero la habitación 7, por favor."),
    ("I want the key, please.", "Quiero la llave, por favor."),
    ("I live in Zumarraga.", "Vivo en Zumarraga."),
]


@pytest.fixture(scope="module")
def hotel():
    return Translator(giati.train(HOTEL * 3))


@pytest.fixture(scope="module")
def translator(hotel, vosk_model):
    with SpeechTranslator(hotel, vosk_model) as translator:
        yield translator


def test_speech_is_translated_from_a_file_or_from_memory(translator, speak):
    path = speak("good morning")
    translation = translator.translate(path)
    assert (translation.source, translation.text) == ("good morning", "Buenos días.")
    assert translator.translate(read_audio(path)) == translation
    assert translator.nbest(path, 3)[0] == translation


@pytest.fixture(scope="module")
def spanish():
    return Translator(
        giati.train([(es, en) for en, es in HOTEL * 3], giati.Settings(source_lang="es"))
    )


@pytest.mark.parametrize("coupling", [Coupling("integrated"), Coupling("decoupled", hypotheses=1)])
def test_bare_words_meet_a_model_of_written_text(spanish, coupling):
    with SpeechTranslator(spanish, SMALL_MODEL, coupling) as translator:
        translation = translator.translate(espeak("¿Dónde está la habitación 48?", "es"))
    assert translation.source == "dónde está la habitación cuarenta y ocho"
    assert translation.text == "Where is room 48?"


def test_the_stock_graph_s_words_are_written_too(hotel, vosk_model):
    with SpeechTranslator(hotel, vosk_model, Coupling(stock_lm=True)) as translator:
        assert (
            translator.draft("where is room twenty three").text == "¿Dónde está la habitación 23?"
        )


def test_a_name_that_vosk_lacks_is_heard(translator, vosk_model, speak):
    assert "zumarraga" not in Acoustics(vosk_model).words
    assert translator.translate(speak("I live in Zumarraga")).text == "Vivo en Zumarraga."


def test_words_outside_the_domain_are_heard_and_marked(translator, speak):
    translation = translator.translate(speak("thank you very much"))
    assert translation.unknown[:2] == ("thank", "you")
    assert "thank" in translation.text.lower()


def test_silence_is_an_empty_translation(translator):
    assert translator.translate(Audio(np.zeros(16000), 16000)).text == ""


@pytest.mark.parametrize("pause", [0, 1.5])
def test_no_word_of_a_long_recording_is_lost_or_repeated(spanish, pause):
    audio = espeak("Quiero la llave por favor", "es")
    samples = np.pad(np.trim_zeros(audio.samples), (0, round(pause * audio.rate)))
    recording = Audio(np.tile(samples, 16), audio.rate)
    with SpeechTranslator(spanish, SMALL_MODEL) as translator:
        segments = list(translator.segments(recording))
    assert len(segments) == (16 if pause else 2)
    heard = " ".join(segment.translations[0].source for segment in segments)
    assert heard == " ".join(["quiero la llave por favor"] * 16)
    assert segments[-1].heard.end == pytest.approx(recording.seconds - pause, abs=0.5)


def test_the_size_of_packets_changes_nothing(translator, speak):
    audio = read_audio(speak("where is room twelve")).resampled(16000)
    with translator.recogniser.listen(audio.rate) as listener:
        packets = np.array_split(audio.samples, 400)
        live = [each for packet in packets for each in listener.feed(Audio(packet, audio.rate))]
        live += listener.finish()
    assert live == list(translator.recogniser.utterances(audio)) != []


def test_a_graph_is_built_once(translator, hotel, vosk_model, caplog):
    before = sorted(cache_folder().rglob("*"))
    with caplog.at_level(logging.INFO), SpeechTranslator(hotel, vosk_model):
        assert sorted(cache_folder().rglob("*")) == before
    assert "Building" not in caplog.text


def test_without_phones_the_own_vocabulary_serves(vosk_model, speak, monkeypatch, caplog):
    monkeypatch.setattr(Acoustics, "phones", None)
    with SpeechTranslator(Translator(giati.train(HOTEL * 2)), vosk_model) as translator:
        assert translator.translate(speak("I want the key please")).text == HOTEL[4][1]
    assert "cannot be heard, such as zumarraga" in caplog.text


def test_a_model_with_a_fixed_graph_cannot_be_integrated(hotel, vosk_model, tmp_path):
    fixed = shutil.copytree(vosk_model, tmp_path / "m", ignore=shutil.ignore_patterns("*r.fst"))
    with pytest.raises(InputError, match="fixed graph"):
        SpeechTranslator(hotel, fixed, Coupling("integrated"))


def test_basque_runs_on_english_acoustics_once_it_is_named(vosk_model):
    pairs = [("Bihar euria egingo du.", "Mañana lloverá."), ("Gaur hotz dago.", "Hoy hace frío.")]
    basque = Translator(giati.train(pairs))
    with pytest.raises(InputError, match="`source_lang=`"):
        SpeechTranslator(basque, vosk_model)
    with SpeechTranslator(basque, vosk_model, Coupling(lang="eu")) as translator:
        assert [translator.translate(espeak(eu, "eu")).text for eu, _ in pairs] == [
            es for _, es in pairs
        ]
