"""Runs models on onnxruntime."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from voicegame.devices.worker import release_memory
from voicegame.ports import Table, Tensors


class Cancelled(Exception):
    """The run was given up at `cancel`."""


class Onnx:
    """A `Model`. A `voice` is run for a long while at a time, and anything else briefly."""

    def __init__(self, graph: Path | bytes, voice: bool = False, lean: bool = False) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # The other cores belong to the voice and the sound card.
        options.intra_op_num_threads = min(os.cpu_count() or 1, 4) if voice else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Shapes differ at every call, so an arena would only grow.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        # Without this, 8-bit products overflow on x86 processors that lack VNNI.
        options.add_session_config_entry("session.x64quantprecision", "1")
        # Packing the weights keeps memory, to save a millisecond.
        options.add_session_config_entry("session.disable_prepacking", str(int(lean)))
        if voice:
            # Optimising its graph triples the time to load, and renders no faster.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._outputs = [output.name for output in self._session.get_outputs()]
        self._run = onnxruntime.RunOptions()
        # A cancelled run is no error, so it is not to be logged as one.
        self._run.log_severity_level = 4
        release_memory()

    def run(self, inputs: Mapping[str, Any]) -> Tensors:
        self._run.terminate = False
        try:
            return dict(zip(self._outputs, self._session.run(None, inputs, self._run), strict=True))
        except Exception:
            if self._run.terminate:
                raise Cancelled from None
            raise

    def cancel(self) -> None:
        self._run.terminate = True


@dataclass(frozen=True)
class Folder:
    """`Assets` on disk."""

    folder: Path
    lean: bool = False

    def path(self, name: str) -> Path:
        return self.folder / name

    def model(self, name: str) -> Onnx:
        return Onnx(self.folder / name, lean=self.lean)

    def table(self, name: str) -> Table:
        return _Rows(self.folder / name)


class _Rows:
    """Mapped afresh for each look, since a lasting map would come to hold the whole file."""

    def __init__(self, path: Path) -> None:
        import numpy as np

        whole = np.load(path, mmap_mode="r")
        self._map = partial(np.memmap, path, whole.dtype, "r", whole.offset, whole.shape)

    def __getitem__(self, rows: list[int]) -> Any:
        return self._map()[rows]
