"""Models and streams that are not like the usual ones."""

import os
import shutil

import numpy as np
import pytest
import pywrapfst

import giati
from giati import Audio, Coupling, InputError, Recogniser, SpeechTranslator, Translator, read_audio
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.vosk.folder import VoskFolder
from giati.text.lemmas import lemmatiser
from tests.cli.running import run


def test_a_flat_model_obeys_the_pause_where_links_are_forbidden(
    vosk_model, speak, tmp_path, monkeypatch
):
    shutil.copytree(vosk_model / "ivector", tmp_path / "ivector")
    for file in vosk_model.rglob("*"):
        if file.is_file() and file.parent.name != "ivector" and file.name != "model.conf":
            (tmp_path / file.name).symlink_to(file.resolve())

    def forbidden(*_):
        raise PermissionError

    monkeypatch.setattr(os, "symlink", forbidden)
    monkeypatch.setattr(os, "link", forbidden)
    said = read_audio(speak("good morning"))
    twice = Audio(np.tile(said.samples, 2), said.rate)
    for pause, count in (0.3, 2), (4, 1):
        with Recogniser(tmp_path, pause=pause) as recogniser:
            assert len(list(recogniser.utterances(twice))) == count


def test_live_telephone_sound_is_heard_as_a_file_of_it_is(vosk_model, speak, monkeypatch):
    rates, choose = [], VoskFolder.listening_rate
    monkeypatch.setattr(
        VoskFolder, "listening_rate", lambda *given: rates.append(choose(*given)) or rates[-1]
    )
    wide = read_audio(speak("one two three")).resampled(16000)
    with Recogniser(vosk_model) as recogniser:
        for audio in wide, wide.resampled(8000).resampled(16000):
            with recogniser.listen(16000) as listener:
                packets = np.array_split(np.pad(audio.samples, (6 * 16000, 0)), 80)
                heard = [x for each in packets for x in listener.feed(Audio(each, 16000))]
                [utterance] = heard + listener.finish()
            assert (utterance.text, round(utterance.start * 2)) == ("one two three", 13)
    assert rates == [16000, 8000]


def test_words_get_the_input_labels_of_a_look_ahead_grammar(tmp_path):
    for name in "final.mdl", "HCLr.fst", "disambig_tid.int":
        (tmp_path / name).touch()
    (tmp_path / "words.txt").write_text("<eps> 0\nyes 1\nno 2\n#0 3\n")
    compiler = pywrapfst.Compiler()
    compiler.write("0 1 9 0 0.5\n1 1 2 1 1\n1 1 7 2 2\n1 4\n")
    pywrapfst.convert(compiler.compile(), "const").write(str(tmp_path / "Gr.fst"))
    acoustics = Acoustics(tmp_path)
    assert (acoustics.words, acoustics.general) == ({"yes": 2, "no": 7}, {"yes": -1, "no": -2})
    assert acoustics.language is None
    assert acoustics.is_native("xx", ["yes", "no"]) and not acoustics.is_native("xx", ["bai"])


@pytest.mark.parametrize("tag", ["EN", "en-US", "en_GB", "eng"])
def test_any_tag_of_the_models_language_is_native(vosk_model, tag):
    assert Acoustics(vosk_model).is_native(tag, [])


def test_the_chunker_and_lemmatiser_take_any_tag():
    assert lemmatiser("en-US")("rooms") == "room"
    settings = giati.Settings(kind="phrase", segments="linguistic", source_lang="ES-mx")
    assert (
        Translator(giati.train([("la casa", "the house")] * 3, settings)).translate("la casa").text
        == "the house"
    )


@pytest.mark.parametrize("lang", ["es", None])
def test_another_language_is_refused_if_no_graph_can_be_built(vosk_model, monkeypatch, lang):
    pairs = [("quisiera una habitación tranquila", "I would like a quiet room")] * 3
    translator = Translator(giati.train(pairs, giati.Settings(plain=True)))
    monkeypatch.setattr(VoskFolder, "has_lexicon", False)
    with pytest.raises(InputError, match="not of the corpus's language"):
        SpeechTranslator(translator, vosk_model, Coupling(lang=lang))


def test_the_encoding_applies_to_more_text_and_a_lexicon(
    greetings_model, vosk_model, speak, tmp_path
):
    (tmp_path / "text").write_text("good night café\n", "latin-1")
    (tmp_path / "lexicon").write_text("café k a f e\n", "latin-1")
    command = ["translate", greetings_model, "--asr", vosk_model, speak("good night")]
    command += ["--source-text", tmp_path / "text", "--lexicon", tmp_path / "lexicon"]
    assert "--encoding" in run(*command).stderr
    assert run(*command, "--encoding", "latin-1").stdout == "buenas noches\n"
