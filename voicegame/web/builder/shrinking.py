"""Makes the models small enough for a phone."""

import io
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import onnxruntime
from onnx import helper
from onnx.external_data_helper import set_external_data

from voicegame.models.rounding import round_weights
from voicegame.web.builder.casts import without_casts

_LARGE = 20_000
_ENGLISH = re.compile(r"/(phon\w+|intonations|en_dict|lang/gmw/en[^/]*)$")


def model_file(path: Path) -> dict[str, bytes]:
    if path.suffix == ".onnx":
        return _apart(path.name, without_casts(onnx.load(path)))
    read = {"embeddings.npy": _table, "tokenizer.json": _vocabulary}.get(path.name, Path.read_bytes)
    return {path.name: read(path)}


def _apart(name: str, model: onnx.ModelProto) -> dict[str, bytes]:
    """Weights that are inside their graph's file take three times their size to load."""
    weights = bytearray()
    for tensor in model.graph.initializer:
        if len(data := tensor.raw_data) >= _LARGE:
            set_external_data(tensor, "weights", len(weights), len(data))
            tensor.ClearField("raw_data")
            weights += data
    return {name: model.SerializeToString(), f"{name}.weights": bytes(weights)}


def _vocabulary(path: Path) -> bytes:
    """The game does not read the list of merges."""
    listed = json.loads(path.read_bytes())
    return json.dumps(listed | {"model": {"vocab": listed["model"]["vocab"]}}).encode()


def _table(path: Path) -> bytes:
    """Whisper's embeddings hold under 256 different values, so a byte each loses nothing."""
    bits, file = np.load(path).view(np.uint16), io.BytesIO()
    present = np.bincount(bits.ravel()) > 0
    np.save(file, np.flatnonzero(present).astype(np.uint16).view(np.float16))
    np.save(file, np.array(bits.shape))
    assert present.sum() <= 256
    return file.getvalue() + bytes((present.cumsum() - 1).astype(np.uint8)[bits])


def voice(path: Path) -> dict[str, bytes]:
    """Piper in two halves, so that the second can be run on a little of a clause at a time."""
    with TemporaryDirectory() as folder:
        # Folding its constants here spares the phone two thirds of the time to load it.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = f"{folder}/folded.onnx"
        onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        model = onnx.load(options.optimized_model_filepath)
    graph = model.graph
    cut = next(node for node in graph.node if "dec.conv_pre.weight" in node.input).input[0]
    graph.value_info.append(helper.make_tensor_value_info(cut, onnx.TensorProto.FLOAT, None))
    halves = onnx.utils.Extractor(model)
    first = without_casts(halves.extract_model([one.name for one in graph.input], [cut]))
    round_weights(first.graph)
    second = halves.extract_model([cut], [graph.output[0].name])
    return _apart("frames.onnx", first) | _apart("sound.onnx", second)


def espeak(folder: Path) -> dict[str, bytes]:
    """Without the 23 MB that are for other languages. Its script says where each file lies."""
    whole, kept = (folder / "espeak-ng.data").read_bytes(), bytearray()

    def move(entry: re.Match[str]) -> str:
        start = len(kept)
        kept.extend(whole[int(entry[2]) : int(entry[3])] if _ENGLISH.search(entry[1]) else b"")
        return f'filename:"{entry[1]}",start:{start},end:{len(kept)}'

    script = (folder / "espeak-ng.js").read_text("utf-8")
    script = re.sub(r'filename:"([^"]+)",start:(\d+),end:(\d+)', move, script)
    return {"espeak-ng.js": script.encode(), "data/espeak": bytes(kept)}
