"""On synthetic speech and synthetic sounds."""

import numpy as np
import pytest

from benchmarks import sounds
from giati import Audio, Recogniser
from giati.audio.voice import Voice
from giati.base.workers import ordered_map
from giati.recognition.voice_activity import WINDOW_SECONDS, has_speech, speech_span
from giati.recognition.vosk.listener import Listener

RATE = sounds.RATE


def sound(make, seconds=sounds.SECONDS):
    samples = make(np.random.default_rng(7))[: seconds * RATE]
    return 0.05 * samples / samples.std()


def said(text):
    return np.pad(Voice("en-us", 140).say(text).samples, RATE // 2)


@pytest.mark.parametrize("rate", [8000, RATE])
@pytest.mark.parametrize("make", sounds.SYNTHETIC)
def test_other_sound_is_no_speech(make, rate):
    assert speech_span(Audio(sound(make), RATE).resampled(rate)) is None


@pytest.mark.parametrize("rate", [8000, RATE])
@pytest.mark.parametrize("word", ["yes", "no", "two"])
def test_a_short_word_is_speech_when_quiet_offset_or_drowned(word, rate):
    clean = said(word)
    noise = np.random.default_rng(0).normal(0, clean[RATE // 2 : -RATE // 2].std(), len(clean))
    for samples in clean, clean * 0.01, clean * 0.1 + 0.3, clean + noise:
        assert has_speech(Audio(samples, RATE).resampled(rate))


def test_speech_is_found_among_notes_by_any_thread():
    notes, words = sound(sounds.plucked, 8), said("good morning")
    audio = Audio(np.concatenate([notes, words, notes]), RATE)
    start, end = span = speech_span(audio)
    assert 8.5 - WINDOW_SECONDS < start < 8.5
    assert audio.seconds - 8.5 < end < audio.seconds - 8.5 + WINDOW_SECONDS
    assert set(ordered_map(speech_span, [audio] * 8, jobs=4)) == {span}


class Hallucinating:
    """Stands for Vosk: it hears a word each second, and ends the utterance only with the audio."""

    def __init__(self):
        self.seconds = 0

    def ask(self, name, settings, pcm, step):
        self.seconds += len(pcm) / 2 / RATE
        words = [(str(second), second, second + 1) for second in range(int(self.seconds))]
        return ([[(0.0, words)]], "") if step == "last" else ([], "draft")


def listen(samples):
    """The seconds at which a draft showed, and the utterances."""
    listener, drafts = Listener(Hallucinating(), RATE, RATE, 1), []
    for start in range(0, len(samples), RATE // 2):
        listener.feed(Audio(samples[start : start + RATE // 2], RATE), peek=True)
        drafts += [start / RATE] * bool(listener.partial)
    return drafts, listener.finish()


def test_words_and_drafts_made_of_notes_are_dropped():
    assert listen(sound(sounds.plucked, 8)) == ([], [])


def test_an_utterance_begins_near_its_speech():
    drafts, [utterance] = listen(np.append(sound(sounds.plucked, 8), said("good morning")))
    assert drafts == [8.5, 9, 9.5, 10][: max(len(drafts), 3)]
    assert 7.5 - WINDOW_SECONDS <= utterance.start <= 8
    assert utterance.text.endswith("8 9")


def test_a_word_after_more_sound_than_is_remembered_is_heard(vosk_model):
    silence = np.zeros(RATE)
    with Recogniser(vosk_model) as recogniser, recogniser.listen(RATE) as listener:
        heard = [each for _ in range(62) for each in listener.feed(Audio(silence, RATE))]
        heard += listener.finish(Audio(said("good morning"), RATE))
    assert [(each.text, int(each.start)) for each in heard] == [("good morning", 62)]
