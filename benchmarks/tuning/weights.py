"""The log-linear weights that a model has before it is tuned."""

from dataclasses import replace
from statistics import fmean

import numpy as np

import giati
from benchmarks.harness import TASKS, Bench, Pairs, bleu, spread
from benchmarks.tuning.search import Constant, Values, report
from giati.model.assembly import weigh
from giati.training.estimation.weights import DEFAULT_WEIGHTS


def weights(bench: Bench) -> str:
    dev_sets = {
        giati.Model.load(bench.model(task, tune=False)): spread(
            bench.pairs(task, "dev"), bench.sample
        )
        for task in TASKS
        if bench.files(task, "dev")[0].exists()
    }
    used = {name for model in dev_sets for name in model.feature_names}
    constants = {name: Constant(w, 0.1) for name, w in DEFAULT_WEIGHTS.items() if name in used}

    def score(values: Values) -> float:
        return fmean(_bleu(model, values, dev) for model, dev in dev_sets.items())

    return report(constants, score, "mean dev BLEU", bool(bench.sample))


def _bleu(model: giati.Model, values: Values, dev: Pairs) -> float:
    transducer = weigh(model.transducer, np.array([values[name] for name in model.feature_names]))
    sources, references = zip(*dev, strict=True)
    outputs = giati.Translator(replace(model, transducer=transducer)).translate_all(sources)
    return bleu([each.text for each in outputs], references)
