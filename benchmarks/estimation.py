"""How well `qe estimate` foretells sentence chrF, and what it costs."""

import time
from collections.abc import Sequence
from typing import Any

import soundfile

import giati
import qe
from benchmarks.estimates import JOBS, estimate_all, our_system, true_scores, word_auc
from benchmarks.harness import Bench, table
from benchmarks.speech_data import SPOKEN_EUTRANS, Utterance, noisy_eutrans
from benchmarks.speech_sets import ENGLISH_MODEL, prompts
from qe.evaluation.statistics import evaluate
from qe.presets import PRESETS
from qe.systems import System

_HEADER = ["estimate", "Pearson", "95% interval", "Spearman", "word AUC"]
_OURS: dict[str, dict[str, bool]] = {
    "default": {},
    "`--words`": {"words": True},
    "`--use-confidence`": {"use_confidence": True},
}
# The thesis's six best configurations as its code ran them, and their parts.
_PRESETS = [name for name in PRESETS if "resample" not in name and not name.endswith("-best")]
_WHISPER_PROMPTS, _WHISPER_SECONDS = 30, 6


def noisy(bench: Bench) -> str:
    utterances = noisy_eutrans(bench, "test")
    with our_system(bench, bench.model(SPOKEN_EUTRANS)) as system:
        rows = _rows(system, utterances, _OURS)
        presets = [
            _row(
                f"best preset: `{name}`",
                estimate_all(system, utterances, qe.preset(name)),
                utterances,
            )
            for name in _PRESETS
        ]
    return table(_HEADER, [*rows, max(presets, key=lambda row: row[1] or -1)])


def human(bench: Bench) -> str:
    pairs, utterances = prompts(bench, "en", "es")
    giati.train(pairs).save(model := bench.work / "prompts.giati")
    with our_system(bench, model) as system:
        return table(_HEADER, _rows(system, utterances, _OURS))


def whisper(bench: Bench) -> str:
    short = [u for u in prompts(bench, "es", "en")[1] if _seconds([u]) < _WHISPER_SECONDS]
    system = qe.WhisperSystem("openai/whisper-tiny", "es")
    return table(_HEADER, _rows(system, short[:_WHISPER_PROMPTS], {"default": {}}))


def cost(bench: Bench) -> str:
    utterances, spent = noisy_eutrans(bench, "test")[:60], []
    with qe.GiatiSystem(bench.model(SPOKEN_EUTRANS), ENGLISH_MODEL) as system:

        def timed(audio: giati.Audio) -> str:
            started, text = time.perf_counter(), system(audio)
            spent.append(time.perf_counter() - started)
            return text

        system(giati.read_audio(utterances[0].audio))
        started = time.perf_counter()
        estimate_all(system, utterances)
        middle = time.perf_counter()
        estimate_all(timed, utterances[:20], jobs=1)
        alone = time.perf_counter() - middle
    constant = estimate_all(lambda _: "Quiero una habitación doble, por favor.", utterances)
    rows = [
        [
            "wall time on two cores, over the audio's length",
            (middle - started) / _seconds(utterances),
        ],
        ["translations of each recording", len(spent) / 20],
        ["`qe`'s own time, as % of the system's", 100 * (alone / sum(spent) - 1)],
        ["highest score of a constant system", max(each.score for each in constant)],
    ]
    return table(["the default estimate", ""], rows)


def _rows(
    system: System, utterances: Sequence[Utterance], ways: dict[str, dict[str, bool]]
) -> list[list[Any]]:
    runs = {name: estimate_all(system, utterances, None, JOBS, **how) for name, how in ways.items()}
    runs["sequence probability"] = [
        qe.Estimate(each.translation, each.sequence_probability or 0) for each in runs["default"]
    ]
    return [_row(name, estimates, utterances) for name, estimates in runs.items()]


def _row(name: str, estimates: list[qe.Estimate], utterances: Sequence[Utterance]) -> list[Any]:
    found = evaluate([each.score for each in estimates], true_scores(estimates, utterances))
    area = word_auc(estimates, utterances)
    if not (pearson := found["pearson"]) or not (spearman := found["spearman"]):
        return [name, None, None, None, area]
    return [name, pearson.value, f"{pearson.low:.2f} to {pearson.high:.2f}", spearman.value, area]


def _seconds(utterances: Sequence[Utterance]) -> float:
    return float(sum(soundfile.info(each.audio).duration for each in utterances))
