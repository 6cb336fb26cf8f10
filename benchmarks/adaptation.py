"""Recognisers adapted to human speech, beside the base model and beside Whisper."""

import random
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

import giati
import qe
from benchmarks import mboshi
from benchmarks.adapted import adapted, seconds
from benchmarks.harness import Bench, Pairs, Skipped, bleu, chrf, cpu_time, table, wer
from benchmarks.speech import bare, translate_timed
from benchmarks.speech_data import Utterance
from benchmarks.speech_sets import ENGLISH_MODEL, prompts, training_prompts
from corpora.mboshi import as_scored

HOUR = 3600
_SCORES = ["word errors", "letter errors", "BLEU", "chrF", "real-time factor"]
_LEARNT = "adapted, and its errors learnt"
_WHISPER = "openai/whisper-small"


def mboshi_speech(bench: Bench) -> str:
    train, test = mboshi.splits(bench)
    asr, cost = adapted(bench, "mboshi", "mdw", train)
    text, length = mboshi.translator(train), seconds(train)
    learnt = mboshi.translator(train, _recognised(train, asr, "mdw"))
    rows = [
        ["adapted", *_scores(text, asr, test)],
        [_LEARNT, *_scores(learnt, asr, test)],
        _from_true_text(text, test),
    ]
    costs = [length / HOUR, *map(round, cost), f"{cost.cpu_seconds / length:.3f}"]
    header = ["hours", "CPU seconds", "wall seconds", "peak MB", "CPU time over their length"]
    return f"{table(['recogniser', *_SCORES], rows)}\n\n{table(header, [costs])}"


def hours(bench: Bench) -> str:
    train, test = mboshi.splits(bench)
    text = mboshi.translator(train)
    speakers = sorted({each.voice for each in train})
    rarest = min(speakers, key=lambda name: seconds([u for u in train if u.voice == name]))
    own, others = [u for u in test if u.voice == rarest], [u for u in train if u.voice != rarest]
    rows = []
    for name, label, training, tested in [
        ("mboshi-10-minutes", "all speakers", _sample(train, HOUR / 6), test),
        ("mboshi-1-hour", "all speakers", _sample(train, HOUR), test),
        ("mboshi", "all speakers", train, test),
        ("mboshi-1-hour", f"{rarest}, heard in training", _sample(train, HOUR), own),
        ("mboshi-left-out", f"{rarest}, left out", _sample(others, HOUR), own),
    ]:
        asr, cost = adapted(bench, name, "mdw", training)
        errors = _scores(text, asr, tested)[:2]
        rows.append([seconds(training) / HOUR, label, len(tested), *errors, *map(round, cost)])
    header = ["hours", "tested on", "utterances", *_SCORES[:2]]
    return table([*header, "CPU seconds", "wall seconds", "peak MB"], rows)


def telephone_prompts(bench: Bench) -> str:
    rows = []
    for speech, source, target in ("Spanish", "es", "en"), ("English", "en", "es"):
        text, asr, test = _adapted_to_prompts(bench, source, target)
        pairs, spoken = prompts(bench, source, target)[0], training_prompts(bench, source, target)
        model = giati.train(pairs, text.model.settings, recognised=_recognised(spoken, asr, source))
        rows += [
            [speech, "not adapted", *_scores(text, ENGLISH_MODEL, test)],
            [speech, "adapted", *_scores(text, asr, test)],
            [speech, _LEARNT, *_scores(giati.Translator(model), asr, test)],
            [speech, *_from_true_text(text, test)],
        ]
    return table(["speech", "recogniser", *_SCORES], rows)


def whisper(bench: Bench) -> str:
    try:
        system = qe.WhisperSystem(_WHISPER, "es")
    except giati.InputError as error:
        raise Skipped(error) from error
    import_module("torch").set_num_threads(1)  # idle threads would count against it
    text, asr, test = _adapted_to_prompts(bench, "es", "en")
    outputs, ours = translate_timed(text, asr, giati.Coupling(), test)
    sounds, said, factors = [giati.read_audio(each.audio) for each in test], {}, {}
    for system.task in "transcribe", "translate":
        said[system.task], spent = cpu_time(lambda: list(map(system, sounds)))
        factors[system.task] = spent / seconds(test)
    rows = [
        ["whisper-small, transcribing", *_errors(said["transcribe"], test, "es"), None, None],
        ["whisper-small, translating", None, None, *_quality(said["translate"], test)],
        ["giati, adapted", *_both(outputs, test, "es")],
    ]
    for row, factor in zip(rows, [*factors.values(), ours], strict=True):
        row += [f"{factor:.3f}", factors["translate"] / factor]
    return table(["system", *_SCORES, "times the speed of Whisper's translating"], rows)


def _adapted_to_prompts(
    bench: Bench, source: str, target: str
) -> tuple[giati.Translator, Path, list[Utterance]]:
    pairs, test = prompts(bench, source, target)
    asr, _ = adapted(bench, f"prompts-{source}", source, training_prompts(bench, source, target))
    return giati.Translator(giati.train(pairs, giati.Settings(source_lang=source))), asr, test


def _recognised(train: Sequence[Utterance], asr: Path, lang: str) -> Pairs:
    pairs = [(each.source, each.reference) for each in train]
    return giati.recognised_pairs(pairs, [each.audio for each in train], asr, lang)


def _sample(utterances: Sequence[Utterance], length: float) -> list[Utterance]:
    """So many seconds at random. A longer sample holds every shorter one."""
    drawn = random.Random(0).sample(utterances, len(utterances))
    return drawn[: bisect_right(list(accumulate(seconds([each]) for each in drawn)), length)]


def _scores(text: giati.Translator, asr: Path, test: Sequence[Utterance]) -> list[Any]:
    outputs, factor = translate_timed(text, asr, giati.Coupling(), test)
    return [*_both(outputs, test, text.model.settings.source_lang), f"{factor:.3f}"]


def _from_true_text(text: giati.Translator, test: Sequence[Utterance]) -> list[Any]:
    outputs = [each.text for each in text.translate_all(each.source for each in test)]
    return ["none: the true transcript", None, None, *_quality(outputs, test), None]


def _both(
    outputs: Sequence[giati.Translation], test: Sequence[Utterance], lang: str | None
) -> list[Any]:
    transcripts, translations = [o.source for o in outputs], [o.text for o in outputs]
    return [*_errors(transcripts, test, lang), *_quality(translations, test)]


def _errors(transcripts: Sequence[str], test: Sequence[Utterance], lang: str | None) -> list[Any]:
    """In words and in letters, of which the space is one. The prompts' texts have digits."""
    plain: Callable[[str], str] = as_scored if lang == "mdw" else partial(bare, lang=lang)
    heard, said = list(map(plain, transcripts)), [plain(each.source) for each in test]
    letters = sum(map(Levenshtein.distance, heard, said)) / sum(map(len, said))
    return [wer(heard, said), 100 * letters]


def _quality(translations: Sequence[str], test: Sequence[Utterance]) -> list[Any]:
    outputs, references = list(map(as_scored, translations)), [as_scored(u.reference) for u in test]
    return [bleu(outputs, references), chrf(outputs, references)]
