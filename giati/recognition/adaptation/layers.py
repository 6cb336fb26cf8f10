"""nnet3's components as PyTorch modules, as they behave in recognition."""

import numpy as np
import torch
from torch import Tensor, nn

from giati.base.kernel import Array
from giati.recognition.adaptation.kaldi_file import Component, array_bytes

_AFFINE = {"NaturalGradientAffine", "Affine", "FixedAffine", "Linear", "Tdnn"}
_IDENTITY = {"NoOp", "GeneralDropout", "Dropout", "SpecAugmentTimeMask"}


class Affine(nn.Module):
    def __init__(self, component: Component) -> None:
        super().__init__()
        self._weights_field = "Params" if "Params" in component.fields else "LinearParams"
        bias = component.array("BiasParams") if "BiasParams" in component.fields else np.zeros(0)
        learns = not component.kind.startswith("Fixed")
        self.weight = nn.Parameter(torch.tensor(component.array(self._weights_field)), learns)
        self.bias = nn.Parameter(torch.tensor(bias), learns) if len(bias) else None

    def forward(self, values: Tensor) -> Tensor:
        return nn.functional.linear(values, self.weight, self.bias)

    def as_kaldi(self, old: Component) -> Component:
        return _with_arrays(old, {self._weights_field: self.weight, "BiasParams": self.bias})


class FactoredOutput(nn.Module):
    """A new last layer, in which a pdf's weights are the sum of those of its factors.

    So a rare letter starts from what it shares with others, such as its vowel or its tone.
    """

    factors: Tensor

    def __init__(self, factors: Array, width: int) -> None:
        super().__init__()
        self.register_buffer("factors", torch.tensor(factors, dtype=torch.float32))
        self.weight = nn.Parameter(torch.zeros(factors.shape[1], width))
        self.bias = nn.Parameter(torch.zeros(factors.shape[1]))

    def forward(self, values: Tensor) -> Tensor:
        with torch.autocast(values.device.type, enabled=False):
            return nn.functional.linear(values.float(), self.weight, self.bias) @ self.factors.T

    def as_kaldi(self, old: Component) -> Component:
        arrays = {
            "LinearParams": self.factors @ self.weight,
            "BiasParams": self.factors @ self.bias,
        }
        return _with_arrays(old, {**arrays})


class BatchNorm(nn.Module):
    scale: Tensor
    offset: Tensor

    def __init__(self, component: Component) -> None:
        super().__init__()
        mean, variance = component.array("StatsMean"), component.array("StatsVar").clip(0)
        scale = component.number("TargetRms") / np.sqrt(variance + component.number("Epsilon"))
        blocks = component.integers("Dim")[0] // len(mean)
        self.register_buffer("scale", torch.tensor(scale).repeat(blocks))
        self.register_buffer("offset", torch.tensor(-mean * scale).repeat(blocks))

    def forward(self, values: Tensor) -> Tensor:
        return torch.addcmul(self.offset.to(values.dtype), values, self.scale.to(values.dtype))


def layer_of(component: Component) -> nn.Module:
    kind = component.kind.removesuffix("Component")
    if kind in _AFFINE:
        return Affine(component)
    if kind == "BatchNorm":
        return BatchNorm(component)
    if kind == "RectifiedLinear":
        return nn.ReLU()
    if kind in _IDENTITY:
        return nn.Identity()
    raise ValueError(f"it has a {component.kind[:40]}, and only TDNNs can be trained")


def _with_arrays(old: Component, tensors: dict[str, Tensor | None]) -> Component:
    new = {
        key: array_bytes(each.numpy(force=True))
        for key, each in tensors.items()
        if each is not None
    }
    return Component(old.kind, old.fields | new)
