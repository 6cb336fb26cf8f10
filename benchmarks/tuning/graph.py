"""The constants of recognition: the graph's costs, the weight of its scores, and accents."""

import os
from collections.abc import Sequence
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import giati
from benchmarks.harness import Bench, spread, table
from benchmarks.speech import Result, run
from benchmarks.speech_data import Utterance
from benchmarks.speech_sets import ENGLISH_MODEL, prompts
from benchmarks.tuning.dev_sets import english_speech
from benchmarks.tuning.search import Constant, Globals, Values, report
from giati.decoding import sources
from giati.model.settings import INPUT_WEIGHT
from giati.recognition.graph import grammar, subgrammars
from giati.recognition.pronunciation.accent import HEARD_IN_ENGLISH

# All that the benchmarks know of where these constants live.
GLOBALS = Globals(
    (grammar, "_LEAST_NOVELTY", 0.007),
    (grammar, "_WORD_REWARD", 0.5),
    (subgrammars, "_STAY", 0.2),
    (subgrammars, "_RETURN", 0.5),
    (sources, "WORD_BONUS", 0.2),
)


def graph(bench: Bench) -> str:
    dev_sets = {giati.Model.load(path): dev for path, dev in english_speech(bench).items()}

    def score(values: Values) -> float:
        with GLOBALS.set_to(values):
            return fmean(
                _run(giati.Translator(model, input_weight=values["INPUT_WEIGHT"]), dev).bleu
                for model, dev in dev_sets.items()
            )

    constants = GLOBALS.constants | {"INPUT_WEIGHT": Constant(INPUT_WEIGHT, 1)}
    return report(constants, score, "mean dev BLEU", bool(bench.sample))


def accents(bench: Bench) -> str:
    """A table fitted to every other prompt would help on just one of these two quarters."""
    tables = [
        dict(HEARD_IN_ENGLISH),
        {phoneme: choices.split()[0] for phoneme, choices in HEARD_IN_ENGLISH.items()},
        {},
    ]
    rows = []
    for name, (pairs, spoken) in {
        "2, 6, 10, ...": prompts(bench, "es", "en", "dev"),
        "3, 7, 11, ...": prompts(bench, "es", "en", "dev2"),
    }.items():
        translator = giati.Translator(giati.train(pairs, giati.Settings(source_lang="es")))
        dev, errors = spread(spoken, bench.sample), []
        for substitutes in tables:
            with patch.dict(HEARD_IN_ENGLISH, substitutes, clear=True):
                errors.append(_run(translator, dev).word_errors)
        rows.append([name, len(dev), *errors])
    return table(["lines", "prompts", "current table", "first choices only", "no table"], rows)


def _run(translator: giati.Translator, dev: Sequence[Utterance]) -> Result:
    """With a cache of its own, since a graph's key does not cover the constants."""
    with TemporaryDirectory() as cache, patch.dict(os.environ, GIATI_CACHE=cache):
        return run(translator, ENGLISH_MODEL, giati.Coupling(), dev)
