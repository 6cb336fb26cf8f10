"""What `giati adapt` adds to a Vosk folder: a description, and the text that it was trained on."""

import json
import math
from pathlib import Path
from typing import NamedTuple

from giati.base.errors import InputError

DESCRIPTION, TEXT = "giati.json", "text.txt"
_VERSION = 1


class GraphWeights(NamedTuple):
    """`scale` multiplies all of a graph's costs. Then each word and each spelt word costs more."""

    scale: float = 1.0
    word_cost: float = 0.0
    spelling_cost: float = 0.0


class Adapted(NamedTuple):
    """With no `letters`, the model has the phones and the words of its base."""

    lang: str
    letters: list[str]
    weights: GraphWeights = GraphWeights()

    def write(self, folder: Path) -> None:
        facts = {"format": _VERSION, **self._asdict(), "weights": self.weights._asdict()}
        (folder / DESCRIPTION).write_text(json.dumps(facts, ensure_ascii=False, indent=2), "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Adapted | None":
        if not (path := folder / DESCRIPTION).is_file():
            return None
        try:
            facts = json.loads(path.read_bytes())
            if facts["format"] != _VERSION:
                raise InputError(f"{path} is of format {facts['format']}; upgrade giati")
            weights = GraphWeights(**{name: float(x) for name, x in facts["weights"].items()})
            if not math.isfinite(sum(weights)) or not all(map(str.strip, facts["letters"])):
                raise ValueError("a weight or a letter is missing")
            return cls(facts["lang"].strip(), list(facts["letters"]), weights)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: damaged ({error})") from error
