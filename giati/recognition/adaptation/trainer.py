"""The training loop. A seed settles every step, so a run that is resumed ends as any other."""

import logging
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from giati.base.console import progress
from giati.base.files import replacing
from giati.recognition.adaptation.augmentation import Augmenter, Timing
from giati.recognition.adaptation.batches import CHUNK_FRAMES, lay_out, pack
from giati.recognition.adaptation.descriptors import SUBSAMPLING
from giati.recognition.adaptation.examples import Example, FeatureFile
from giati.recognition.adaptation.layers import FactoredOutput
from giati.recognition.adaptation.mmi import mmi_loss
from giati.recognition.adaptation.network import Network
from giati.recognition.adaptation.supervision import Supervision

log = logging.getLogger(__name__)

Batch: TypeAlias = list[tuple[Example, Timing]]

_BATCHES_A_STEP = 2  # each has a thread of its own
_NEW_LAYER_RATE = 0.003
_WARM_UP = 0.06
_OUTPUT_DECAY = 5e-5  # MMI leaves the outputs' level free, so this holds it
_SAVING_SECONDS = 30


@dataclass
class Trainer:
    """`rate` is the largest step of a weight, as a share of its tensor's standard deviation."""

    network: Network
    supervision: Supervision
    file: FeatureFile
    words_of: Callable[[Example], Sequence[str]]
    augmenter: Augmenter
    rate: float
    seed: int

    def __post_init__(self) -> None:
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        features = torch.cpu.get_capabilities()
        self._halves = self._device == "cpu" and bool(features.get("avx512_bf16"))
        self._weights = [w for w in self.network.to(self._device).parameters() if w.requires_grad]
        new = self.network.output_layer
        fresh = set(new.parameters()) if isinstance(new, FactoredOutput) else set()
        self._peaks = [
            _NEW_LAYER_RATE if each in fresh else self.rate * each.std().item()
            for each in self._weights
        ]
        groups = [{"params": [each]} for each in self._weights]
        self._optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)
        self._done = 0.0

    def train(self, examples: Sequence[Example], epochs: range, total: int, state: Path) -> None:
        """Run these of `total` epochs, except what the checkpoint `state` has already done."""
        if state.exists():
            saved = torch.load(state, self._device, weights_only=True)
            self.network.load_state_dict(saved["network"])
            self._optimiser.load_state_dict(saved["optimiser"])
            self._done = saved["done"]
        for epoch in epochs[max(int(self._done) - epochs.start, 0) :]:
            rng = np.random.default_rng([self.seed, epoch])
            shuffled = [examples[at] for at in rng.permutation(len(examples))]
            parts = self._batches([(each, Timing.draw(each.frames, rng)) for each in shuffled])
            steps = [
                parts[at : at + _BATCHES_A_STEP] for at in range(0, len(parts), _BATCHES_A_STEP)
            ]
            losses, saved_at = [], time.monotonic()
            for number, step in enumerate(progress(steps, f"Epoch {epoch + 1}", len(steps)), 1):
                if (done := epoch + number / len(steps)) > self._done:
                    losses += self._step(step, epoch, done / (total + 1 / len(steps)))
                    self._done = done
                if number == len(steps) or time.monotonic() - saved_at > _SAVING_SECONDS:
                    self._save(state)
                    saved_at = time.monotonic()
            log.info("Epoch %d of %d: loss %.3f", epoch + 1, total, np.median(losses))

    def losses(self, examples: Sequence[Example]) -> list[float]:
        """Each one's loss for each output frame, as it was recorded."""
        parts = self._batches([(each, Timing(0, each.frames, 0)) for each in examples])
        found = _threads().map(lambda batch: self._run(batch, None)[0], parts)
        order = (example for part in parts for example, _ in part)
        losses = dict(zip(order, chain.from_iterable(found), strict=True))
        return [losses[example] for example in examples]

    def _batches(self, timed: Batch) -> list[Batch]:
        lengths, context = (
            [sum(timing) for _, timing in timed],
            self.network.left + self.network.right,
        )
        return [[timed[place] for place in places] for places in pack(lengths, context)]

    def _step(self, step: list[Batch], epoch: int, share: float) -> list[float]:
        results = list(_threads().map(lambda batch: self._run(batch, epoch), step))
        for weights, first, *others in zip(
            self._weights, *(each for _, each in results), strict=True
        ):
            weights.grad = sum(others, first)
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        for group, peak in zip(self._optimiser.param_groups, self._peaks, strict=True):
            group["lr"] = peak * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
        self._optimiser.step()
        return [loss for losses, _ in results for loss in losses]

    def _run(self, batch: Batch, epoch: int | None) -> tuple[list[float], Sequence[Tensor]]:
        """Each example's loss and, within an epoch of training, the weights' gradients."""
        utterances = [self.file.read(example) for example, _ in batch]
        if epoch is not None:
            rng = np.random.default_rng([self.seed, epoch, batch[0][0].recording])
            timings = (timing for _, timing in batch)
            utterances = list(map(partial(self.augmenter.vary, rng=rng), utterances, timings))
        chunks, outputs = lay_out(utterances, self.network.left, self.network.right)
        with torch.autocast("cpu", enabled=self._halves), torch.set_grad_enabled(epoch is not None):
            inputs = (torch.from_numpy(chunk).to(self._device) for chunk in chunks)
            scores = torch.cat(list(map(self.network, inputs))).float()
        values, losses = scores.numpy(force=True), []
        gradient = np.zeros_like(values)
        for (example, _), rows in zip(batch, outputs, strict=True):
            numerator = self.supervision.numerator(self.words_of(example))
            loss, slope = mmi_loss(values[rows], numerator, self.supervision.denominator)
            gradient[rows] = slope + _OUTPUT_DECAY * values[rows]
            losses.append(loss / len(slope))
        if epoch is None:
            return losses, ()
        slopes = torch.from_numpy(gradient * SUBSAMPLING / CHUNK_FRAMES).to(self._device)
        return losses, torch.autograd.grad(scores, self._weights, slopes)

    def _save(self, state: Path) -> None:
        parts = {"network": self.network.state_dict(), "optimiser": self._optimiser.state_dict()}
        with replacing(state) as scratch:
            torch.save({**parts, "done": self._done}, scratch)


@cache
def _threads() -> ThreadPoolExecutor:
    """Made once, as PyTorch never frees what it keeps for a thread. They share out the cores."""
    cores = max((os.cpu_count() or 1) // _BATCHES_A_STEP, 1)
    return ThreadPoolExecutor(_BATCHES_A_STEP, initializer=torch.set_num_threads, initargs=(cores,))
