"""What the sentence model takes a reply to mean at one prompt."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.language.expectation import ASKING, Expectation, Meaning
from voicegame.language.learnt.details import OPENS, TAGS, changes, values, with_details
from voicegame.language.learnt.inputs import Inputs, Option, options
from voicegame.language.learnt.labels import (
    CHOOSE,
    GIVE,
    GIVING,
    NAME,
    OFFER,
    OTHER,
    PLACES,
    RULE_OUT,
    STRAY,
    TALK,
    UNDECIDED,
    Guess,
)
from voicegame.language.normalise.words import Word, words
from voicegame.language.understanding.understand import written
from voicegame.ports import Assets

_MOST_WORDS = 60
_UNLIKELY = 0.005


class Classifier:
    def __init__(self, assets: Assets) -> None:
        self._model = assets.model("model.onnx")
        self._about = json.loads(assets.path("about.json").read_bytes())
        vocabulary = assets.path("vocab.txt").read_text("utf-8").splitlines()
        self._inputs = Inputs(vocabulary, self._about["scenes"])
        self.labels: list[str] = self._about["labels"]

    def guess(
        self, text: str, said: Sequence[Word], expectation: Expectation, addressed: bool
    ) -> list[Guess]:
        """Likeliest first. `said` is the words of `text`, without the host's name."""
        if not 0 < len(said) <= _MOST_WORDS:
            return [Guess(TALK, 1.0)]
        listed = options(said, expectation, {*self.labels, *GIVING})
        chances, tags = self._read(said, listed, expectation, addressed)
        choices = {choice.name: choice for choice in expectation.choices if not choice.phrases}
        places = {option.place: option.meaning for option in listed if option.place is not None}

        def meant(label: str, chance: float) -> Guess:
            giving = next((name for name in (GIVE, "give_points") if name in choices), None)
            if giving and label in (GIVE, *GIVING) and any(word.number for word in said):
                found = changes(said, [TAGS[at] for at in tags.argmax(axis=1)], expectation.slots)
                meaning = Meaning(giving, (("changes", json.dumps(found)),), _worded(found))
                # One word tagged wrongly is a wrong score.
                sure = float(tags.max(axis=1).min())
                return Guess(GIVE, chance * sure, meaning) if found else Guess(GIVE, chance)
            if choice := choices.get(label) or choices.get(f"request:{label}"):
                return Guess(choice.name, chance, with_details(choice, said, expectation.slots))
            if label in PLACES:
                fits = (
                    len(places) == 3 if label == "=middle" else len(places) > max(PLACES[label], 1)
                )
                place = places[PLACES[label] % len(places)] if fits else None
                return Guess(CHOOSE if place else UNDECIDED, chance, place)
            if label == RULE_OUT:
                # At a question, this may be only thinking aloud.
                left = [o.meaning for o in listed if o.place is not None and not o.named]
                last = (
                    replace(left[0], exact=not expectation.changeable) if len(left) == 1 else None
                )
                return Guess(label, chance, last)
            if label in (OFFER, STRAY):
                return Guess(OFFER, chance, _offer(text, said, tags), stray=label == STRAY)
            if label == NAME:
                whole = Meaning(None, words=written(text, said))
                return Guess(label, chance, whole, names=_names(text, said, tags))
            if label == "other" or label.startswith(ASKING):
                label = OTHER if label == "other" else label
                slot = "word" if label == "ask:word" else "player"
                slots = tuple((slot, one[2]) for one in values(slot, said, expectation.slots)[:1])
                return Guess(label, chance, Meaning(label, slots, written(text, said)))
            # A reply to some other kind of prompt is only talk at this one.
            return Guess(label if label == UNDECIDED else TALK, chance)

        guesses = [
            meant(*each) for each in zip(self.labels, chances, strict=False) if each[1] > _UNLIKELY
        ]
        for option, chance in zip(listed, chances[len(self.labels) :], strict=True):
            # To the model, five is much like six.
            counted = any(word.number for word in words(option.meaning.words))
            if counted and not option.echoed and any(word.number for word in said):
                guesses.append(Guess(UNDECIDED, chance))
            else:
                guesses.append(Guess(CHOOSE, chance, option.meaning, not option.echoed))
        pooled: dict[Guess, float] = {}
        for each in guesses:
            key = replace(each, chance=0)
            pooled[key] = pooled.get(key, 0) + each.chance
        ranked = sorted(pooled, key=lambda key: -pooled[key])
        return [replace(key, chance=pooled[key]) for key in ranked]

    def _read(
        self, said: Sequence[Word], listed: Sequence[Option], expected: Expectation, addressed: bool
    ) -> tuple[list[float], NDArray[Any]]:
        """The chance of each label and then of each option, and of each tag for each word."""
        feed, mean = self._inputs.of(said, listed, expected, addressed)
        out = self._model.run(feed)
        labels, choose = mean["texts"][0] @ out["labels"], self.labels.index(CHOOSE)
        vectors = mean["texts"] @ out["states"]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        pointed = mean["texts"][1:] @ out["pointers"][:, 0] + mean["named"] @ out["pointers"][:, 1]
        pointed += labels[choose] + self._about["likeness"] * (vectors[1:] @ vectors[0])
        labels[choose] = -np.inf
        chances = _softmax(np.concatenate([labels, pointed]) / self._about["temperature"])
        return chances.tolist(), _softmax(mean["words"] @ out["tags"])


def _softmax(scores: NDArray[Any]) -> NDArray[Any]:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _worded(found: Sequence[Sequence[str]]) -> str:
    """As they were understood, so that a check is of that and not of the words."""
    signs = {"+": "plus", ">": "plus", "-": "minus", "=": "on"}
    each = (f"{who} {signs[amount[0]]} {amount[1:]} {column}" for who, column, amount in found)
    return ", and ".join(change.strip() for change in each)


def _offer(text: str, said: Sequence[Word], tags: NDArray[Any]) -> Meaning:
    """The likeliest run of words. It is exact if no word outside it may be the answer instead."""
    inside = tags[:, TAGS.index("answer")].clip(1e-6, 1 - 1e-6)
    sums = np.cumsum([0, *np.log(inside / (1 - inside))])
    runs = ((start, end) for end in range(len(said) + 1) for start in range(end))
    start, end = max(runs, key=lambda run: sums[run[1]] - sums[run[0]])
    # "A fifth" is not "fifth", nor "eight am" "eight".
    start -= bool(start and said[start - 1].text in ("a", "an"))
    end += bool(said[end:] and said[end - 1].number and said[end].text in ("am", "pm"))
    exact = inside[start:end].max() > 0.8 and max([0, *inside[:start], *inside[end:]]) < 0.5
    return Meaning(None, words=written(text, said[start:end]), exact=bool(exact))


def _names(text: str, said: Sequence[Word], tags: NDArray[Any]) -> tuple[str, ...]:
    runs: list[list[Word]] = []
    before = ""
    for word, tag in zip(said, (TAGS[at] for at in tags.argmax(axis=1)), strict=True):
        if tag == NAME and before.endswith(NAME) and not word.after_pause:
            runs[-1].append(word)
        elif tag in (NAME, OPENS + NAME):
            runs.append([word])
        before = tag
    return tuple(written(text, run).removesuffix("'s") for run in runs)
