"""Word errors on held-out recordings, and the graph's weights that give the fewest."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from giati.audio.sound import Audio
from giati.base.workers import ordered_map
from giati.recognition.acoustics.adapted import GraphWeights
from giati.recognition.graph.compiler import Compiler
from giati.recognition.vosk.recogniser import WHOLE_PATHS, Recogniser

_STEPS = {"scale": 0.25, "spelling_cost": 2.0, "word_cost": 1.0}
_MOST_STEPS = 3
_LEAST_SCALE = 0.5  # a few easy recordings can favour next to no language model


class HeldOut(NamedTuple):
    clips: Sequence[Audio]
    transcripts: Sequence[Sequence[str]]

    def word_errors(
        self, model: Path, compiler: Compiler | None, weights: GraphWeights | None = None
    ) -> float:
        """For each hundred words. Without a `compiler`, the model's own graph is searched."""
        with TemporaryDirectory(prefix="giati-graph-") as graph:
            if compiler:
                compiler.write(Path(graph), weights)
            with Recogniser(model, Path(graph) if compiler else None, WHOLE_PATHS) as recogniser:
                heard = list(ordered_map(recogniser.recognise, self.clips, os.cpu_count() or 1))
        errors = sum(map(Levenshtein.distance, map(str.split, heard), self.transcripts))
        return 100 * errors / sum(map(len, self.transcripts))

    def tune(
        self, model: Path, compiler: Compiler, start: GraphWeights
    ) -> tuple[GraphWeights, float]:
        """Move one weight at a time, for as long as that helps. Also gives the word errors."""
        errors = cache(lambda weights: self.word_errors(model, compiler, weights))
        best = start
        for name, step in _STEPS.items():
            if name == "spelling_cost" and not compiler.spells:
                continue
            for signed in step, -step:
                origin = best
                for _ in range(_MOST_STEPS):
                    trial = best._replace(**{name: getattr(best, name) + signed})
                    if trial.scale < _LEAST_SCALE or errors(trial) >= errors(best):
                        break
                    best = trial
                if best != origin:
                    break
        return best, errors(best)
