"""Speech translation with our graphs, beside stock Vosk followed by our text translation."""

import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import soundfile

import giati
from benchmarks.harness import GIATI, Bench, bleu, table, wer
from benchmarks.speech_data import SPOKEN_EUTRANS, Utterance, noisy_eutrans
from benchmarks.speech_sets import ENGLISH_MODEL, prompts, weather
from giati.text.spoken.numbers import Numbers
from recipes.acoustic_model import MODEL as SMALL_MODEL

COUPLINGS = {
    "`--stock-lm`": giati.Coupling(stock_lm=True),
    "decoupled, best hypothesis": giati.Coupling("decoupled", hypotheses=1),
    "decoupled, n-best": giati.Coupling("decoupled"),
    "integrated": giati.Coupling("integrated"),
}


class Result(NamedTuple):
    word_errors: float
    bleu: float
    real_time_factor: float


def speech(bench: Bench) -> str:
    model = giati.Model.load(bench.model(SPOKEN_EUTRANS))
    return _beside_stock(model, noisy_eutrans(bench, "test"))


def human_speech(bench: Bench) -> str:
    pairs, test = prompts(bench, "en", "es")
    return _beside_stock(giati.train(pairs, giati.Settings(source_lang="en")), test)


def other_languages(bench: Bench) -> str:
    (pairs, spanish), (forecasts, basque) = prompts(bench, "es", "en"), weather("eu", "es")
    unseen = _unseen(pairs, spanish, "es")
    rows = []
    for name, lang, asr, corpus, test in [
        ("human Spanish", "es", ENGLISH_MODEL, pairs, spanish),
        ("human Spanish", "es", ENGLISH_MODEL, pairs + [(word, word) for word in unseen], spanish),
        ("synthetic Basque", "eu", ENGLISH_MODEL, forecasts, basque),
        ("synthetic Basque", "eu", SMALL_MODEL, forecasts, basque),
    ]:
        model = giati.train(corpus, giati.Settings(source_lang=lang))
        errors, score, _ = run(giati.Translator(model), asr, giati.Coupling(), test)
        acoustics = "English" if asr == ENGLISH_MODEL else "ours"
        share = _unseen_share(corpus, test, lang)
        rows.append([name, acoustics, share, errors, score, _from_text(model, test)])
    header = ["speech", "acoustics", "% words unseen", "word errors", "BLEU", "BLEU from the text"]
    return table(header, rows)


def long_files(bench: Bench) -> str:
    utterances, peaks = noisy_eutrans(bench, "test"), {}
    command: list[Any] = [*GIATI, "translate", bench.model(SPOKEN_EUTRANS), "--asr", ENGLISH_MODEL]
    peak_memory([*command, utterances[0].audio])  # builds the graph
    for minutes in 5, 60:
        path = bench.work / "long.wav"
        with soundfile.SoundFile(path, "w", 16_000, 1) as file:
            for utterance in cycle(utterances):
                file.write(giati.read_audio(utterance.audio).samples)
                if file.frames >= minutes * 60 * file.samplerate:
                    break
        peaks[minutes] = peak_memory([*command, path])
    rows = [[minutes, round(peak / 1e6), peak / peaks[5]] for minutes, peak in peaks.items()]
    return table(["minutes", "peak MB", "times the first"], rows)


def run(
    text: giati.Translator, asr: Path, coupling: giati.Coupling, utterances: Sequence[Utterance]
) -> Result:
    lang = text.model.settings.source_lang
    outputs, real_time_factor = translate_timed(text, asr, coupling, utterances)
    return Result(
        wer(
            [bare(each.source, lang) for each in outputs],
            [bare(u.source, lang) for u in utterances],
        ),
        bleu([each.text for each in outputs], [each.reference for each in utterances]),
        real_time_factor,
    )


def translate_timed(
    text: giati.Translator, asr: Path, coupling: giati.Coupling, utterances: Sequence[Utterance]
) -> tuple[list[giati.Translation], float]:
    """With the real-time factor: CPU time, of this process and Vosk's, once all is loaded."""

    def now() -> float:
        children = psutil.Process().children()
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)

    with giati.SpeechTranslator(text, asr, coupling) as translator:
        translator.translate(utterances[0].audio)
        started = now()
        outputs = [translator.translate(each.audio) for each in utterances]
        seconds = now() - started
    return outputs, seconds / sum(soundfile.info(each.audio).duration for each in utterances)


def bare(text: str, lang: str | None) -> str:
    """Lower-case words, with digits spelt out."""
    words = re.findall(r"\w+(?:'\w+)*", text.lower())
    spell = Numbers(lang).spell
    return " ".join(" ".join(spell(word)[0]) if word.isdigit() else word for word in words)


def _beside_stock(model: giati.Model, utterances: Sequence[Utterance]) -> str:
    text = giati.Translator(model)
    results = {name: run(text, ENGLISH_MODEL, way, utterances) for name, way in COUPLINGS.items()}
    stock = next(iter(results.values())).real_time_factor
    rows = [
        [name, errors, score, f"{factor:.3f}", stock / factor]
        for name, (errors, score, factor) in results.items()
    ]
    header = ["coupling", "word errors", "BLEU", "real-time factor", "times stock's speed"]
    return table(
        header, [*rows, ["the true text", None, _from_text(model, utterances), None, None]]
    )


def _from_text(model: giati.Model, utterances: Sequence[Utterance]) -> float:
    outputs = giati.Translator(model).translate_all(each.source for each in utterances)
    return bleu([each.text for each in outputs], [each.reference for each in utterances])


def _unseen(pairs: list[tuple[str, str]], test: Sequence[Utterance], lang: str) -> list[str]:
    seen = {word for source, _ in pairs for word in bare(source, lang).split()}
    return [word for each in test for word in bare(each.source, lang).split() if word not in seen]


def _unseen_share(pairs: list[tuple[str, str]], test: Sequence[Utterance], lang: str) -> float:
    return 100 * len(_unseen(pairs, test, lang)) / len(_unseen([], test, lang))


def peak_memory(command: list[Any]) -> int:
    """The most resident bytes that a command and its children hold at once."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=sys.stderr), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
