"""A Kaldi TDNN in PyTorch, computed at just the frames that its outputs need.

The i-vector is zero, which is the average speaker's, and batch normalisation keeps its statistics.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from graphlib import TopologicalSorter

import torch
from torch import Tensor, nn

from giati.base.kernel import Array
from giati.recognition.adaptation.descriptors import (
    SUBSAMPLING,
    Descriptor,
    Frames,
    needed_frames,
    parse,
    reads,
)
from giati.recognition.adaptation.kaldi_file import AcousticModel, Component
from giati.recognition.adaptation.layers import Affine, FactoredOutput, layer_of

_IVECTOR = re.compile(r"(?:ReplaceIndex|Round)\(ivector,[^()]*\)")


class Network(nn.Module):
    """With `factors`, the last layer is a new one: see `FactoredOutput`."""

    def __init__(self, model: AcousticModel, factors: Array | None = None) -> None:
        super().__init__()
        self._model = model = _without_ivector(model)
        self._inputs = {name: _input_of(model, name) for name in _ancestry(model)}
        self._order = list(self._inputs)
        del self._inputs["input"]
        self._frames = needed_frames(self._inputs, self._order)
        self._layers = {
            name: layer_of(model.components[node["component"]])
            for name in self._order
            if "component" in (node := model.nodes[name])
        }
        self._last = model.nodes["output"]["input"]
        if not isinstance(last := self._layers.get(self._last), Affine):
            raise ValueError("its last layer is not affine, as a chain model's is")
        if factors is not None:
            self._layers[self._last] = FactoredOutput(factors, last.weight.shape[1])
        self.layers = nn.ModuleList(self._layers.values())
        self.left, self.right = -self._frames["input"].first, self._frames["input"].last

    @property
    def output_layer(self) -> nn.Module:
        return self._layers[self._last]

    def forward(self, features: Tensor) -> Tensor:
        """Output `k` is for frame `left + 3k`, for as long as there is context on the right."""
        count = (len(features) - self.left - self.right - 1) // SUBSAMPLING + 1
        values = {"input": features[:: self._frames["input"].step]}
        for name, descriptor in self._inputs.items():
            value = self._read(descriptor, self._frames[name], count, values)
            if "dim-offset" in (node := self._model.nodes[name]):
                value = value.narrow(1, int(node["dim-offset"]), int(node["dim"]))
            values[name] = self._layers[name](value) if name in self._layers else value
        return values["output"]

    def _read(
        self, descriptor: Descriptor, frames: Frames, count: int, values: dict[str, Tensor]
    ) -> Tensor:
        read = partial(self._read, frames=frames, count=count, values=values)
        match descriptor:
            case str():
                if frames == (held := self._frames[descriptor]):
                    return values[descriptor]
                first, step = (frames.first - held.first) // held.step, frames.step // held.step
                return values[descriptor][first : first + step * frames.size(count) : step]
            case ("Offset", inner, shift, *_):
                return read(inner, frames=frames.shifted(shift))
            case ("Sum", ("Scale", scale, bypass), other):  # in one pass, for speed
                return torch.add(read(other), read(bypass), alpha=scale)
            case ("Scale", scale, inner):
                return read(inner) * float(scale)
            case ("Sum", *parts):
                return reduce(torch.add, map(read, parts))
            case ("Append", *parts):
                return torch.cat(list(map(read, parts)), 1)
            case ("Const", value, width):
                return values["input"].new_full((frames.size(count), width), value)
        raise ValueError(f"it uses {descriptor[0]} on more than the i-vector")

    def as_kaldi(self) -> AcousticModel:
        """With its present weights, and only the nodes that the output needs."""
        nodes = {name: self._model.nodes[name] for name in self._order}
        components: dict[str, Component] = {}
        for name, layer in self._layers.items():
            old = self._model.components[key := nodes[name]["component"]]
            components[key] = (
                layer.as_kaldi(old) if isinstance(layer, Affine | FactoredOutput) else old
            )
        return replace(self._model, nodes=nodes, components=components)


def _without_ivector(model: AcousticModel) -> AcousticModel:
    """Vosk then needs no extractor, and saves its time."""
    if "ivector" not in model.nodes:
        return model
    zero = f"Const(0.0, {model.nodes['ivector']['dim']})"
    nodes = {
        name: {key: _IVECTOR.sub(zero, value) for key, value in node.items()}
        for name, node in model.nodes.items()
        if name != "ivector"
    }
    return replace(model, nodes=nodes)


def _input_of(model: AcousticModel, name: str) -> Descriptor:
    """A TDNN component splices frames by itself; here its descriptor does."""
    node = model.nodes[name]
    descriptor = parse(node.get("input") or node.get("input-node") or "Const(0, 0)")
    component = model.components.get(node.get("component", ""))
    if component and len(offsets := _time_offsets(component)) > 1:
        return ("Append", *(("Offset", descriptor, offset) for offset in offsets))
    return ("Offset", descriptor, offsets[0]) if component else descriptor


def _time_offsets(component: Component) -> list[int]:
    return component.integers("TimeOffsets") if "TimeOffsets" in component.fields else [0]


def _ancestry(model: AcousticModel) -> Iterator[str]:
    """The nodes that the output needs, each after those that it reads."""
    sources: dict[str, list[str]] = {}
    waiting = ["output"]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = list(dict.fromkeys(other for other, _ in reads(_input_of(model, name))))
            waiting += sources[name]
    return iter(TopologicalSorter(sources).static_order())
