"""A request that comes with its reason: "the milk's boiling over, wait a minute"."""

from collections.abc import Callable, Iterator, Sequence

from voicegame.language.expectation import Expectation
from voicegame.language.intents.guess import Guess
from voicegame.language.intents.labels import TALK
from voicegame.language.normalise.words import Word

# The chance that the request needs by itself, and in the whole sentence. The whole is what shows
# that "slow down, Dad, there's a camera" is for somebody else.
_ALONE, _IN_THE_WHOLE = 0.8, 0.05
# In words, for the request and for its reason. Less may be only a name or an exclamation.
_SHORTEST = 3
_MOST_TRIES = 4


def without_reason(
    whole: Guess,
    said: Sequence[Word],
    expectation: Expectation,
    guess: Callable[[Sequence[Word]], Guess],
) -> Guess:
    """The guess at a clause, if that is plainly a request which the rest made seem like talk."""
    requests = {*expectation.commands, "roll"}
    likely = {label for label in requests if whole.chances.get(label, 0) >= _IN_THE_WHOLE}
    if whole.label != TALK:
        likely &= {whole.label} if whole.chance < _ALONE else set()
    if likely:
        for clause in [*_ends(said)][:_MOST_TRIES]:
            part = guess(clause)
            if part.label in likely and part.meaning and part.chance >= _ALONE:
                return part
    return whole


def _ends(said: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for at in range(_SHORTEST, len(said) - _SHORTEST + 1):
        if said[at].after_pause:
            yield from (said[:at], said[at:])
