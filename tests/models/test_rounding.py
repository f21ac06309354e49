import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from voicegame.devices.onnx import Onnx
from voicegame.models.rounding import round_voice


def test_a_rounded_voice_is_smaller_and_gives_nearly_the_same(tmp_path):
    chance, path = np.random.default_rng(0), tmp_path / "voice.onnx"
    weights = {"flow": (192, 192, 5), "dec.last": (32, 192, 5)}
    weights = {name: chance.normal(size=size).astype(np.float32) for name, size in weights.items()}
    graph = helper.make_graph(
        [
            helper.make_node("Conv", ["in", "flow"], ["x"]),
            helper.make_node("Conv", ["x", "dec.last"], ["out"]),
        ],
        "voice",
        *([helper.make_tensor_value_info(end, TensorProto.FLOAT, None)] for end in ("in", "out")),
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    opsets = [helper.make_opsetid("", 15)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)
    given = {"in": chance.normal(size=(1, 192, 40)).astype(np.float32)}
    size, before = path.stat().st_size, Onnx(path, voice=True).run(given)["out"]

    round_voice(path)

    after = Onnx(path, voice=True).run(given)["out"]
    assert path.stat().st_size < 0.4 * size
    assert np.linalg.norm(after - before) < 0.02 * np.linalg.norm(before)
    kept = {one.name: numpy_helper.to_array(one) for one in onnx.load(path).graph.initializer}
    assert np.array_equal(kept["dec.last"], weights["dec.last"])
