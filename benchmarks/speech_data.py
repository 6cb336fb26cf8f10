"""Synthetic English speech for the benchmarks: EuTrans sentences in white noise."""

import random
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.harness import Bench, Pairs, Task, spread
from corpora.parallel import wording
from corpora.speech import PIPER_VOICES, record
from giati.text.tokens import detokenise

CACHE = Path(__file__).parent.parent / ".cache" / "speech"
SPOKEN_EUTRANS = Task("eutrans", "en", "es")
SNR_RANGE = (0, 20)

LJSPEECH, JOHN, CORI = PIPER_VOICES
ESPEAK_VOICES = ["en-us", "en-us+m3", "en-us+f2", "en-us+m7", "en-us+f4"]


class Utterance(NamedTuple):
    """`source` and `reference` are the corpus's own tokenised lines."""

    audio: Path
    source: str
    reference: str
    voice: str


def noisy_eutrans(
    bench: Bench, split: Literal["dev", "test"], most: int | None = None
) -> list[Utterance]:
    """300 utterances, or `most` of them, recorded on first use. The splits share no voice."""
    if split == "dev":
        # The corpus has only 100 dev sentences, so each is heard three times, in fresh noise.
        pairs = bench.pairs(SPOKEN_EUTRANS, "dev")
        voices = [LJSPEECH] * 2 * len(pairs) + ESPEAK_VOICES * (len(pairs) // len(ESPEAK_VOICES))
        pairs, seed = pairs * 3, 0
    else:
        pairs = eutrans_test_pairs(bench)
        voices, seed = [JOHN, JOHN, JOHN, JOHN, CORI] * (len(pairs) // 5), 1
    pairs, voices = spread(pairs, most), spread(voices, most)
    # A sample has a folder of its own, as recording clears out what it does not list.
    folder = CACHE / (f"eutrans-{split}-{most}" if most else f"eutrans-{split}")
    sentences = [detokenise(source.split()) for source, _ in pairs]
    files = record(sentences, folder, voices, SNR_RANGE, seed)
    return [
        Utterance(file, *pair, voice)
        for file, pair, voice in zip(files, pairs, voices, strict=True)
    ]


def eutrans_test_pairs(bench: Bench) -> Pairs:
    """300 test pairs whose sources differ from each other and from all in training."""
    seen = {wording(source) for source, _ in bench.pairs(SPOKEN_EUTRANS, "train")}
    distinct = {wording(pair[0]): pair for pair in bench.pairs(SPOKEN_EUTRANS, "test")}
    return random.Random(1).sample([pair for key, pair in distinct.items() if key not in seen], 300)
