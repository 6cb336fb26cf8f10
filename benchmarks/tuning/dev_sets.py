"""The speech that constants are tuned on. No benchmark scores it."""

from pathlib import Path

import giati
from benchmarks.harness import Bench, spread
from benchmarks.speech_data import SPOKEN_EUTRANS, Utterance, noisy_eutrans
from benchmarks.speech_sets import prompts


def english_speech(bench: Bench) -> dict[Path, list[Utterance]]:
    """A narrow domain in noise and an open one from a human, each by its model's file."""
    pairs, human = prompts(bench, "en", "es", "dev")
    model = bench.work / "dev-prompts.giati"
    giati.train(pairs, giati.Settings(source_lang="en")).save(model)
    return {
        bench.model(SPOKEN_EUTRANS): noisy_eutrans(bench, "dev", bench.sample),
        model: spread(human, bench.sample),
    }
