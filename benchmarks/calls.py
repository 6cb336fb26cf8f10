"""Two-channel calls of human prompts that overlap, beside each channel heard alone."""

import numpy as np
import soundfile

import giati
from benchmarks.harness import Bench, table, wer
from benchmarks.speech import bare
from benchmarks.speech_sets import ENGLISH_MODEL, prompts

_PROMPTS, _LONGEST_SECONDS, _RATE = 40, 8, 8000
_CROSSTALK_GAIN, _CROSSTALK_DELAY = 0.1, 40  # -20 dB, 5 ms


def calls(bench: Bench) -> str:
    pairs, test = prompts(bench, "en", "es")
    spoken = [(giati.read_audio(each.audio).resampled(_RATE), each.source) for each in test]
    spoken = [each for each in spoken if each[0].seconds <= _LONGEST_SECONDS][:_PROMPTS]
    sides = spoken[::2], spoken[1::2]
    call = _call([[audio for audio, _ in side] for side in sides])
    said = [bare(" ".join(text for _, text in side), "en") for side in sides]
    crosstalk = call + _CROSSTALK_GAIN * np.roll(call[:, ::-1], _CROSSTALK_DELAY, axis=0)
    translator = giati.Translator(giati.train(pairs, giati.Settings(source_lang="en")))
    with giati.SpeechTranslator(translator, ENGLISH_MODEL) as speech:
        alone = [speech.recogniser.recognise(giati.Audio(side, _RATE)) for side in call.T]
        heard = {"each channel alone": alone}
        for name, samples in ("the call", call), ("with crosstalk at -20 dB", crosstalk):
            soundfile.write(path := bench.work / "call.wav", samples, _RATE)
            turns = list(speech.recogniser.utterances(path))
            heard[name] = [" ".join(x.text for x in turns if x.channel == k) for k in (1, 2)]
    rows = [
        [name, *(wer([bare(text, "en")], [truth]) for text, truth in zip(texts, said, strict=True))]
        for name, texts in heard.items()
    ]
    return table(["heard as", "word errors, channel 1", "channel 2"], rows)


def _call(sides: list[list[giati.Audio]]) -> np.ndarray:
    """Each answer starts halfway through the prompt before it."""
    exchanges = []
    for first, second in zip(*sides, strict=True):
        start = len(first.samples) // 2
        exchange = np.zeros((max(len(first.samples), start + len(second.samples)) + _RATE, 2))
        exchange[: len(first.samples), 0] = first.samples
        exchange[start : start + len(second.samples), 1] = second.samples
        exchanges.append(exchange)
    return np.concatenate(exchanges)
