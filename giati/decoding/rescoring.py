"""Rescoring translations with a user's own KenLM model of the target language."""

import math
from collections.abc import Sequence
from pathlib import Path

from giati.base.errors import InputError
from giati.decoding.translation import Translation, add_score
from giati.model.settings import LM_WEIGHT
from giati.text.reading import PathLike
from giati.text.tokens import GLUE, tokenise


class TargetLM:
    """An ARPA or binary model of tokenised text, cased or not."""

    def __init__(self, path: PathLike, weight: float = LM_WEIGHT) -> None:
        try:
            import kenlm
        except ImportError as error:
            raise InputError("`target_lm=` needs kenlm: install giati's extra `kenlm`") from error
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        Path(path).stat()
        try:
            self._model = kenlm.Model(str(path), config)
        except (OSError, UnicodeError) as error:
            raise InputError(f"{path} is not a language model that KenLM can read") from error
        self.weight = weight

    def rescore(self, translations: Sequence[Translation]) -> None:
        """Add the feature `target_lm` to the n-best list of one source.

        Each word gets back what an average one costs, or the shortest translation would win.
        """
        sentences = [self._words(translation.text) for translation in translations]
        scores = [self._model.score(" ".join(words)) * math.log(10) for words in sentences]
        mean = sum(scores) / sum(len(words) + 1 for words in sentences)
        for translation, words, score in zip(translations, sentences, scores, strict=True):
            add_score(translation, "target_lm", self.weight * (score - mean * (len(words) + 1)))

    def _words(self, text: str) -> list[str]:
        tokens = (token.strip(GLUE) for token in tokenise(text))
        return [token if token in self._model else token.lower() for token in tokens]
