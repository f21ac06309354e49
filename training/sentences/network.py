"""MiniLM in PyTorch, with a low-rank change to each linear layer. It mirrors sentence_graph.py."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from voicegame.language.learnt.details import TAGS
from voicegame.language.learnt.inputs import HIDDEN, KIND, LINKED, TOGETHER
from voicegame.models.sentence_graph import HEAD, LAYERS, WORDS
from voicegame.ports import Tensors

WIDTH, RANK = 384, 32
_DROPOUT = 0.15
# Its value for hidden pairs still fits in 16 bits.
_NEVER = -1e4
# The texts start almost apart, as the published model knows them, but for words that they share.
_ACROSS, _LINKED = -2.5, 0.5
_LINEAR = (
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)


def padded(rows: Sequence[Tensors]) -> dict[str, Tensor]:
    batch = {}
    for name in rows[0]:
        shape = np.max([row[name].shape for row in rows], axis=0)
        fill = {"relations": HIDDEN, "tags": -1}.get(name, 0)
        block = np.full((len(rows), *shape), fill, rows[0][name].dtype)
        for at, row in enumerate(rows):
            block[at][tuple(slice(size) for size in row[name].shape)] = row[name]
        batch[name] = torch.from_numpy(block)
    return batch


class Network(nn.Module):
    def __init__(
        self, weights: Mapping[str, NDArray[Any]], labels: int, scenes: int, choose: int, half: bool
    ) -> None:
        super().__init__()
        self._type, self._choose = torch.bfloat16 if half else torch.float32, choose
        self._fixed = {
            name: torch.tensor(array)
            .contiguous()
            .to(torch.float32 if "embeddings" in name else self._type)
            for name, array in weights.items()
            if name.endswith((".weight", ".bias"))
        }
        self._names = [f"encoder.layer.{at}.{name}" for at in range(LAYERS) for name in _LINEAR]
        shapes = [weights[f"{name}.weight"].shape for name in self._names]
        self.up = nn.ParameterList(torch.zeros(rows, RANK) for rows, _ in shapes)
        self.down = nn.ParameterList(torch.randn(RANK, n) * n**-0.5 for _, n in shapes)
        self.marks = nn.Parameter(torch.zeros(KIND + scenes, WIDTH))
        relations = torch.full((LAYERS, WIDTH // HEAD, HIDDEN), _ACROSS)
        relations[..., TOGETHER], relations[..., LINKED] = 0, _LINKED
        self.relations = nn.Parameter(relations)
        self.labels, self.pointers = nn.Linear(WIDTH, labels), nn.Linear(WIDTH, 2)
        self.tags = nn.Linear(WIDTH, len(TAGS))
        self.likeness = nn.Parameter(torch.tensor(12.0))

    def states(self, batch: Mapping[str, Tensor]) -> Tensor:
        fixed = self._fixed
        x = fixed[WORDS][batch["ids"]] + fixed["embeddings.token_type_embeddings.weight"][0]
        x = x + fixed["embeddings.position_embeddings.weight"][batch["positions"]]
        marked = functional.one_hot(batch["marks"], len(self.marks)).sum(2).float()
        x = self._norm(x + marked[..., 1:] @ self.marks[1:], "embeddings.LayerNorm").to(self._type)
        x = functional.dropout(x, _DROPOUT, self.training)
        related = functional.one_hot(batch["relations"], HIDDEN + 1).float().flatten(1, 2).mT
        size, length = batch["ids"].shape
        for index, table in enumerate(self._biases()):
            layer = f"encoder.layer.{index}"
            query, key, value = (
                self._linear(x, f"{layer}.{name}")
                .view(size, length, -1, HEAD)
                .transpose(1, 2)
                .float()
                for name in _LINEAR[:3]
            )
            scores = (query * HEAD**-0.5) @ key.mT + (table @ related).view(
                size, -1, length, length
            )
            mixed = (scores.softmax(-1) @ value).to(self._type).transpose(1, 2).flatten(2)
            x = self._added(x, mixed, f"{layer}.attention.output")
            wide = functional.gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._added(x, wide, f"{layer}.output")
        return x.float()

    def forward(self, batch: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The scores of the labels and then the options, and of each word's tags."""
        states = self.states(batch)
        texts = batch["texts"] @ states
        labels = self.labels(functional.dropout(texts[:, 0], _DROPOUT, self.training))
        vectors = functional.normalize(texts, dim=-1)
        pointed = self.pointers(texts[:, 1:])[..., 0]
        pointed = pointed + (batch["named"] @ self.pointers(states))[..., 1]
        likeness = (vectors[:, 1:] * vectors[:, :1]).sum(-1)
        pointed = pointed + labels[:, self._choose, None] + self.likeness * likeness
        pointed = pointed.masked_fill(batch["texts"][:, 1:].sum(-1) == 0, _NEVER)
        labels = labels.index_fill(1, torch.tensor(self._choose), _NEVER)
        return torch.cat([labels, pointed], 1), self.tags(batch["words"] @ states)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """All that was learnt."""
        found = {"marks": self.marks, "relations": self._biases()}
        for name, up, down in zip(self._names, self.up, self.down, strict=True):
            found |= {f"{name}.up": up, f"{name}.down": down}
        for name in ("labels", "pointers", "tags"):
            found |= dict(getattr(self, name).named_parameters(name))
        return {name: value.detach().numpy().astype(np.float16) for name, value in found.items()}

    @torch.no_grad()
    def resume(self, arrays: Mapping[str, NDArray[Any]], labels: Sequence[str]) -> None:
        """From what `arrays` once gave. A label that is new since then keeps its own start."""
        about = json.loads(arrays["about"].tobytes())
        found = {name: torch.tensor(arrays[name]) for name in arrays}
        for name, up, down in zip(self._names, self.up, self.down, strict=True):
            up.copy_(found[f"{name}.up"])
            down.copy_(found[f"{name}.down"])
        self.marks[: len(found["marks"])] = found["marks"]
        self.relations.copy_(found["relations"][..., :-1])
        self.likeness.fill_(about["likeness"])
        for name in ("pointers", "tags"):
            for key, value in getattr(self, name).named_parameters(name):
                value.copy_(found[key])
        for old, label in enumerate(about["labels"]):
            for key, value in self.labels.named_parameters("labels") if label in labels else ():
                value[labels.index(label)] = found[key][old]

    def _biases(self) -> Tensor:
        return functional.pad(self.relations, (0, 1), value=_NEVER)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        at, flat = self._names.index(name), x.flatten(0, 1)
        y = functional.linear(flat, self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"])
        narrow = functional.linear(flat, self.down[at].to(self._type))
        return y.addmm_(narrow, self.up[at].to(self._type).T).view(*x.shape[:2], -1)

    def _norm(self, x: Tensor, name: str) -> Tensor:
        gain, bias = self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
        return functional.layer_norm(x, (WIDTH,), gain, bias)

    def _added(self, x: Tensor, y: Tensor, name: str) -> Tensor:
        return self._norm(x + self._linear(y, f"{name}.dense"), f"{name}.LayerNorm")
