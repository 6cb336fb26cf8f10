"""The words made of sound that is not speech, and what keeping them out costs real speech."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import giati
from benchmarks.adapted import ADAPTED
from benchmarks.harness import Bench, Pairs, spread, table, wer
from benchmarks.sounds import non_speech as sounds
from benchmarks.speech import bare
from benchmarks.speech_data import SPOKEN_EUTRANS, Utterance, noisy_eutrans
from benchmarks.speech_sets import ENGLISH_MODEL, prompts, weather
from giati.recognition.labels import words_of_labels
from giati.recognition.vosk.listener import Listener
from recipes.acoustic_model import MODEL as SMALL_MODEL

_LIVE_SECONDS = 0.1


def non_speech(bench: Bench) -> str:
    english, spanish = prompts(bench, "en", "es"), prompts(bench, "es", "en")
    eutrans = bench.pairs(SPOKEN_EUTRANS, "train"), spread(noisy_eutrans(bench, "test"), 100)
    cases = [
        ("native", ENGLISH_MODEL, "en", "human English", english),
        ("native", ENGLISH_MODEL, "en", "synthetic English in noise", eutrans),
        ("borrowed", ENGLISH_MODEL, "es", "human Spanish", spanish),
        ("ours", SMALL_MODEL, "eu", "synthetic Basque", weather("eu", "es")),
    ]
    if (adapted := ADAPTED / "prompts-es").is_dir():  # left by the benchmark adapt-prompts
        cases.append(("adapted", adapted, "es", "human Spanish", spanish))
    clips = sounds("test")
    header = ["acoustics", "false words", "false drafts", "speech", "word errors", "at 0 dB"]
    return table(header, [row(clips, *case) for case in cases])


def row(
    clips: Sequence[giati.Audio],
    acoustics: str,
    asr: Path,
    lang: str,
    name: str,
    corpus: tuple[Pairs, list[Utterance]],
) -> list[Any]:
    """Each figure is that of Vosk's own words, then that of the words which are kept."""
    pairs, test = corpus
    text = giati.Translator(giati.train(pairs, giati.Settings(source_lang=lang)))
    said = [(giati.read_audio(each.audio), each.source) for each in test]
    random = np.random.default_rng(0)
    drowned = [(_at_0_db(audio, random), source) for audio, source in spread(said, 40)]
    with giati.SpeechTranslator(text, asr) as speech:
        with _unfiltered() as heard:
            kept, drafts = zip(*(_live(speech.recogniser, clip) for clip in clips), strict=True)
        words = " → ".join(str(len(" ".join(texts).split())) for texts in (heard, kept))
        errors = [_word_errors(speech.recogniser, each, lang) for each in (said, drowned)]
    return [acoustics, words, sum(drafts), name, *errors]


def _live(recogniser: giati.Recogniser, clip: giati.Audio) -> tuple[str, bool]:
    """The words heard, and whether any partial result was shown."""
    utterances, was_drafted = [], False
    with recogniser.listen(clip.rate) as listener:
        for samples in np.array_split(clip.samples, round(clip.seconds / _LIVE_SECONDS)):
            utterances += listener.feed(giati.Audio(samples, clip.rate), peek=True)
            was_drafted |= bool(listener.partial)
        return " ".join(each.text for each in utterances + listener.finish()), was_drafted


def _word_errors(
    recogniser: giati.Recogniser, said: Sequence[tuple[giati.Audio, str]], lang: str
) -> str:
    before, after = [], []
    for audio, _ in said:
        with _unfiltered() as heard:
            after.append(bare(recogniser.recognise(audio), lang))
        before.append(bare(" ".join(heard), lang))
    references = [bare(source, lang) for _, source in said]
    return f"{wer(before, references):.2f} → {wer(after, references):.2f}"


def _at_0_db(audio: giati.Audio, random: np.random.Generator) -> giati.Audio:
    noise = random.normal(0, audio.samples.std(), len(audio.samples))
    return giati.Audio(np.asarray((audio.samples + noise) / 2, np.float32), audio.rate)


@contextmanager
def _unfiltered() -> Iterator[list[str]]:
    """Collects each utterance as Vosk gives it, so that one run measures before and after."""
    heard, spoken = [], Listener._spoken

    def spy(listener: Listener, alternatives: Any) -> Any:
        heard.append(words_of_labels(" ".join(word[0] for word in alternatives[0][1])))
        return spoken(listener, alternatives)

    with patch.object(Listener, "_spoken", spy):
        yield heard
