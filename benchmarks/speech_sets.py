"""Speech in other domains: human telephone prompts, and synthetic weather forecasts."""

from typing import Literal

import giati
from benchmarks.harness import Bench, Pairs, Task
from benchmarks.speech_data import CACHE, Utterance
from corpora.asterisk import recordings
from corpora.parallel import wording
from corpora.speech import record
from corpora.weather.splits import draw_splits
from recipes.acoustic_model import HELD_OUT

ENGLISH_MODEL = CACHE.parent / "vosk-model-small-en-us"
_FIRST_PROMPT = {"test": 0, "dev": 1, "dev2": 2}


def prompts(
    bench: Bench, source: str, target: str, split: Literal["test", "dev", "dev2"] = "test"
) -> tuple[Pairs, list[Utterance]]:
    """The training pairs, and every fourth prompt, whose texts are kept from training.

    A dev split holds nothing of the test split, not even for training.
    """
    spoken = _all_prompts(bench, source, target)
    pairs = [(each.source, each.reference) for each in spoken]
    held = spoken[_FIRST_PROMPT[split] :: 4]
    if split != "test":
        tested = {wording(each.source) for each in spoken[_FIRST_PROMPT["test"] :: 4]}
        pairs = [pair for pair in pairs if wording(pair[0]) not in tested]
        held = [each for each in held if wording(each.source) not in tested]
    texts = {each.source.lower() for each in held}
    return [pair for pair in pairs if pair[0].lower() not in texts], held


def training_prompts(bench: Bench, source: str, target: str) -> list[Utterance]:
    """The recordings of the training pairs."""
    pairs = set(prompts(bench, source, target)[0])
    return [u for u in _all_prompts(bench, source, target) if (u.source, u.reference) in pairs]


def _all_prompts(bench: Bench, source: str, target: str) -> list[Utterance]:
    task = Task("asterisk-es-en", source, target)
    pairs = bench.pairs(task, "test")
    files = recordings(source, giati.read_lines(bench.data / task.corpus / "test.id"))
    return [Utterance(f, *pair, "human") for f, pair in zip(files, pairs, strict=True)]


def weather_pairs(source: str, target: str) -> dict[str, Pairs]:
    """The splits of the weather corpus, and as `spoken` the start of its second test set."""
    splits = {
        name: [(getattr(pair, source), getattr(pair, target)) for pair in pairs]
        for name, pairs in draw_splits(0).items()
    }
    return splits | {"spoken": splits["test2"][:100]}


def weather(source: str, target: str) -> tuple[Pairs, list[Utterance]]:
    """The training pairs, and 100 sentences of the second test set in clean espeak-ng voices."""
    splits = weather_pairs(source, target)
    train, test = splits["train"], splits["spoken"]
    voices = [f"{source}+{variant}" for variant in HELD_OUT[:4]] * 25
    files = record([text for text, _ in test], CACHE / f"weather-{source}", voices)
    return train, [Utterance(f, *pair, v) for f, pair, v in zip(files, test, voices, strict=True)]
