#include "core/analysis/python_templates.h"

namespace normscope {
namespace {

constexpr PythonTemplates numpy{.header = R"(import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]
)",
                                .pad = R"(def pad(x: Array, radius: int, border: str) -> Array:
    widths = [(radius, radius), (radius, radius), (0, 0)]
    if border == "zero":
        return np.pad(x, widths)
    return np.pad(x, widths, "reflect" if border == "reflect" else "edge")
)",
                                .resize = R"(def resize(x: Array) -> Array:
    """Area averaging to shrink, bilinear to enlarge."""
    for axis, new in enumerate(RESIZE[::-1]):
        old = x.shape[axis]
        step, i, j = old / new, np.arange(old), np.arange(new)[:, None]
        if new < old:
            weights = (np.minimum(i + 1, (j + 1) * step) - np.maximum(i, j * step)) / step
        else:
            weights = 1 - abs(i - ((j + 0.5) * step - 0.5).clip(0, old - 1))
        x = np.moveaxis(np.tensordot(weights.clip(0), x, (1, axis)), 0, axis)
    return x
)",
                                .gabor = R"(def gabor(x: Array) -> Array:
    """Rectified edge responses: two wavelengths, two signs, eight orientations."""
    maps = []
    for wavelength in (4, 8):
        radius = wavelength * 3 // 4
        v, u = np.mgrid[-radius : radius + 1, -radius : radius + 1][..., None]
        angle = np.arange(8) * np.pi / 8
        wave = np.sin(2 * np.pi * (u * np.cos(angle) + v * np.sin(angle)) / wavelength)
        filters = wave * np.exp(-0.5 * (u * u + v * v) / (0.35 * wavelength) ** 2)
        patches = np.lib.stride_tricks.sliding_window_view(pad(x, radius, "reflect")[..., 0], filters.shape[:2])
        response = np.einsum("hwij,ijo->hwo", patches, 2 * filters / abs(filters).sum((0, 1)))
        maps += [response.clip(0), (-response).clip(0)]
    return np.concatenate(maps, 2)
)",
                                .gray = "x = x.mean(2, keepdims=True)",
                                .entry = R"(def normalize(image: npt.ArrayLike@signature@) -> npt.NDArray[np.float32]:
    """Takes an (H, W, C) array of stored values."""
    x = np.atleast_3d(np.asarray(image, np.float64))
@steps@    return x.astype(np.float32)
)",
                                .indent = "    ",
                                .table = "TABLE",
                                .sample = "normalize(sample)"};

constexpr PythonTemplates pytorch{
    .header = R"(import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
)",
    .pad = R"(def pad(x: Tensor, radius: int, border: str) -> Tensor:
    if border == "zero":
        return F.pad(x, [radius] * 4)
    for axis in (2, 3):  # By index, because F.pad cannot reflect further than the image is wide.
        last = x.shape[axis] - 1
        index = torch.arange(-radius, last + radius + 1, device=x.device)
        if border == "reflect" and last > 0:
            index = last - (index % (2 * last) - last).abs()
        x = x.index_select(axis, index.clamp(0, last))
    return x
)",
    .resize = R"(def resize(x: Tensor) -> Tensor:
    """Area averaging to shrink, bilinear to enlarge."""
    for new in RESIZE:
        old = x.shape[3]
        step, i, j = old / new, torch.arange(old).double()[:, None], torch.arange(new).double()
        if new < old:
            weights = (torch.minimum(i + 1, (j + 1) * step) - torch.maximum(i, j * step)) / step
        else:
            weights = 1 - (i - ((j + 0.5) * step - 0.5).clamp(0, old - 1)).abs()
        x = (x @ weights.clamp(min=0).to(x)).transpose(2, 3)
    return x
)",
    .gabor = R"(def gabor(x: Tensor) -> Tensor:
    """Rectified edge responses: two wavelengths, two signs, eight orientations."""
    maps = []
    for wavelength in (4, 8):
        radius = wavelength * 3 // 4
        u = torch.arange(-radius, radius + 1).to(x)
        v, angle = u[:, None], torch.arange(8).to(x).reshape(8, 1, 1, 1) * torch.pi / 8
        wave = torch.sin(2 * torch.pi * (u * angle.cos() + v * angle.sin()) / wavelength)
        filters = wave * torch.exp(-0.5 * (u * u + v * v) / (0.35 * wavelength) ** 2)
        response = F.conv2d(pad(x, radius, "reflect"), 2 * filters / filters.abs().sum((2, 3), keepdim=True))
        maps += [response.relu(), (-response).relu()]
    return torch.cat(maps, 1)
)",
    .gray = "x = x.mean(1, keepdim=True)",
    .entry = R"(class Normalize(nn.Module):
    """Takes an (N, C, H, W) tensor of stored values. It works in float32, or in float64 if it is given that."""

    def __init__(self@signature@) -> None:
        super().__init__()
@members@
    def forward(self, x: Tensor) -> Tensor:
        x = x if x.dtype == torch.float64 else x.float()
@steps@        return x
)",
    .indent = "        ",
    .table = "self.table.to(x)",
    .sample = "Normalize()(torch.from_numpy(sample).permute(2, 0, 1)[None])[0].permute(1, 2, 0).numpy()"};

} // namespace

const PythonTemplates& pythonTemplatesOf(Target target) {
    return target == Target::NumPy ? numpy : pytorch;
}

} // namespace normscope
