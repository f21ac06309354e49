"""Fits the network to the sayings."""

import time
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.sentences.network import Network, padded
from training.sentences.sayings import Saying, Sayings
from voicegame.language.learnt.details import TAGS
from voicegame.language.learnt.inputs import Inputs
from voicegame.language.learnt.labels import GIVE, GIVING, NAME, OFFER, STRAY
from voicegame.ports import Tensors

Batch = dict[str, Tensor]

_BATCH, _RATE, _WARM_UP = 48, 1e-3, 0.04
_GENTLY = 0.2
# Sayings are sorted by length in pools of this many batches, so that little is padding.
_POOL = 40


def _row(saying: Saying, inputs: Inputs, labels: Sequence[str]) -> Tensors:
    feed, means = inputs.of(saying.said, saying.listed, saying.expected, saying.addressed)
    target = labels.index(saying.label) if saying.option is None else len(labels) + saying.option
    tagged = saying.label in (OFFER, STRAY, NAME, GIVE) or (
        saying.label in GIVING and any(saying.tags)
    )
    tags = [TAGS.index(tag) if tagged else -1 for tag in saying.tags]
    row = feed | {name: mean.astype(np.float32) for name, mean in means.items()}
    return row | {"target": np.array([target]), "tags": np.array(tags)}


def batches(
    said: list[Saying], inputs: Inputs, labels: Sequence[str], chance: Random
) -> Iterator[Batch]:
    chance.shuffle(said)
    for start in range(0, len(said), _BATCH * _POOL):
        rows = [_row(saying, inputs, labels) for saying in said[start : start + _BATCH * _POOL]]
        rows.sort(key=lambda row: len(row["ids"]))
        starts = range(0, len(rows), _BATCH)
        yield from (padded(rows[at : at + _BATCH]) for at in chance.sample(starts, len(starts)))


@torch.no_grad()
def _start_from_means(network: Network, some: Iterator[Batch]) -> None:
    """Each label begins as the mean of its examples, which rare ones would be slow to find."""
    sums = torch.zeros_like(network.labels.weight)
    for batch in some:
        vectors = (batch["texts"] @ network.states(batch))[:, 0]
        labelled = batch["target"][:, 0] < len(sums)
        sums.index_add_(0, batch["target"][labelled, 0], functional.normalize(vectors[labelled]))
    means = functional.normalize(sums)
    network.labels.weight.copy_(
        2 * functional.normalize(means - means.mean(0)) * means.any(1, True)
    )


def learn(
    network: Network,
    sayings: Sayings,
    inputs: Inputs,
    rounds: int,
    chance: Random,
    earlier: Tensors | None = None,
) -> None:
    """From `earlier` weights it goes gently, so as to change little but what is new."""
    if earlier:
        network.resume(earlier, sayings.labels)
    _start_from_means(network, batches(sayings.round(chance)[::8], inputs, sayings.labels, chance))
    if earlier:
        network.resume(earlier, sayings.labels)
    rate = _RATE * (_GENTLY if earlier else 1)
    rates = {"relations": 10.0, "likeness": 10.0, "marks": 0.5, "tags": 2.0}
    groups = [
        {
            "params": [value],
            "lr": rate * rates.get(name.split(".")[0], 1),
            "weight_decay": 0.05 * name.startswith(("up", "down")),
        }
        for name, value in network.named_parameters()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    peaks, started = [group["lr"] for group in optimiser.param_groups], time.monotonic()
    for number in range(rounds):
        said, losses = sayings.round(chance), []
        for step, batch in enumerate(batches(said, inputs, sayings.labels, chance)):
            done = (number + step * _BATCH / len(said)) / rounds
            for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                group["lr"] = peak * max(0.01, min(done / _WARM_UP, 1, (1 - done) / 0.8))
            scores, tags = network(batch)
            loss = functional.cross_entropy(scores, batch["target"][:, 0], reduction="sum")
            tagging = functional.cross_entropy(
                tags.mT, batch["tags"], ignore_index=-1, reduction="sum"
            )
            ((loss + tagging / 2) / _BATCH).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            losses.append((loss.item() / _BATCH, tagging.item() / _BATCH))
        label, tag = np.mean(losses, axis=0)
        seconds = time.monotonic() - started
        print(
            f"Round {number + 1}, {seconds:.0f} s: loss {label:.3f}, and {tag:.3f} on tags",
            flush=True,
        )


@torch.no_grad()
def temperature(network: Network, held_out: Iterator[Batch]) -> float:
    """What to divide the scores by, for the chances to hold on examples that were not learnt."""
    network.eval()
    scored = [(network(batch)[0], batch["target"][:, 0]) for batch in held_out]

    def loss(by: float) -> float:
        return sum(float(functional.cross_entropy(s / by, t, reduction="sum")) for s, t in scored)

    return min((step / 20 for step in range(16, 50)), key=loss)
