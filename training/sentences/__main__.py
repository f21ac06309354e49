"""Fits the sentence model to prompts/, and writes models/minilm.npz.

    python -m training.sentences [--resume] [--rounds N] [--seed N]

It needs the `adaptation` extra, and takes about 7 minutes a round on one core that has bfloat16.
"""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np
import torch

from training.sentences.installing import ROOT, WEIGHTS, classifier, published_folder
from training.sentences.learning import batches, learn, temperature
from training.sentences.network import Network
from training.sentences.report import report
from training.sentences.sayings import Sayings
from training.sentences.scenes import SCENES
from voicegame.language.learnt.inputs import Inputs
from voicegame.language.learnt.labels import CHOOSE
from voicegame.models.sentence_graph import published


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="0 only reports on the weights")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--box", type=Path, default=ROOT / "prompts" / "box")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--float32", action="store_true", help="faster where bfloat16 is emulated")
    parser.add_argument("--misses", action="store_true", help="print held-out sayings that fail")
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(given.seed)
    source = published_folder()
    sayings = Sayings(ROOT / "prompts" / "examples", given.box)
    held_out = [each for seed in (0, 1) for each in sayings.round(Random(seed), held_out=True)]
    if given.rounds:
        chance, labels, scenes = Random(given.seed), sayings.labels, [*SCENES]
        inputs = Inputs((source / "vocab.txt").read_text("utf-8").splitlines(), scenes)
        network = Network(
            published(source), len(labels), len(scenes), labels.index(CHOOSE), not given.float32
        )
        earlier = dict(np.load(given.weights)) if given.resume else None
        learn(network, sayings, inputs, given.rounds, chance, earlier)
        about = {
            "labels": labels,
            "scenes": scenes,
            "likeness": network.likeness.item(),
            "temperature": temperature(network, batches([*held_out], inputs, labels, chance)),
        }
        arrays = network.arrays() | {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)}
        np.savez_compressed(given.weights, allow_pickle=False, **arrays)
    report(classifier(source, given.weights), held_out, given.misses)


if __name__ == "__main__":
    main()
