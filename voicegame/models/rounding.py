"""Stores a Piper voice in a third of the space, and of the memory."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

_LARGE = 20_000


def round_voice(path: Path) -> None:
    model = onnx.load(path)
    round_weights(model.graph)
    onnx.save(model, path)


def round_weights(graph: onnx.GraphProto) -> None:
    """To 8 bits. Each is widened again only while it is in use, so the arithmetic is the same."""
    # The decoder is small, and its errors would be heard as hiss.
    for tensor in [one for one in graph.initializer if not one.name.startswith("dec.")]:
        weights = numpy_helper.to_array(tensor)
        if weights.ndim == 3 and weights.size >= _LARGE and weights.dtype == np.float32:
            name, scale = tensor.name, np.abs(weights).max(axis=(1, 2)) / 127 + np.float32(1e-12)
            rounded = np.round(weights / scale[:, None, None]).astype(np.int8)
            tensor.CopyFrom(numpy_helper.from_array(rounded, f"{name}.8"))
            graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
            node = helper.make_node("DequantizeLinear", [f"{name}.8", f"{name}.scale"], [name])
            node.attribute.append(helper.make_attribute("axis", 0))
            graph.node.insert(0, node)
