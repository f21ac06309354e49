"""A host to talk to in the test's own process."""

import math
from copy import copy
from functools import cache

from voicegame import folders
from voicegame.conversation.host import Host
from voicegame.conversation.lobby import Lobby, Opening
from voicegame.conversation.prompt import Reply
from voicegame.conversation.state import Household
from voicegame.devices.recognizers import open_interpreter
from voicegame.games.catalogue import all_games
from voicegame.games.common.game import Options, PackSource
from voicegame.games.common.state import Driver, Length, Mode, Rules, figure
from voicegame.hearing.events import Heard
from voicegame.language.expectation import Acoustics, Hypotheses, Hypothesis
from voicegame.models.choosing import find_encoder
from voicegame.packs.dealer import Dealer
from voicegame.prompts import load_prompts
from voicegame.turns.events import Failed, Saved, Show, Signal, Tapped, Typed
from voicegame.turns.turns import Session, Turns


@cache
def prompts():
    return load_prompts(*folders.prompts())


@cache
def box_dealer():
    return Dealer(prompts().box)


@cache
def interpreter():
    return open_interpreter(find_encoder(print))


def typed(text, expectation):
    return interpreter().read(Hypotheses.typed(text), expectation)


def transcribed(text, sure=True):
    """What a recogniser gives when it has the words right, and is sure of them or not."""
    hypothesis = Hypothesis(text, math.log(0.95 if sure else 0.3), len(text.split()) + 1)
    return Hypotheses((hypothesis,), Acoustics(0, 1, 20, calibrated=True))


def heard(text, expectation, sure=True):
    return interpreter().read(transcribed(text, sure), expectation)


def unsaved(wanted):
    return Saved(True)


def raise_bugs(effect):
    if isinstance(effect, Failed):
        raise effect.error


class Talk:
    """`response` is the latest, and `said` all that the host has said."""

    def __init__(
        self,
        players="Ann,Bob",
        seed=1,
        length=Length.STANDARD,
        mode=Mode.RACE,
        household=None,
        saved=None,
        packs=(),
        pack=None,
        rules=Rules.CLASSIC,
        minutes=None,
        opened=True,
        **opening,
    ):
        dealers = {None: box_dealer()} | {pack.name: Dealer(prompts().box, pack) for pack in packs}
        source = PackSource(dealers.get, lambda: tuple(pack.name for pack in packs))
        drivers = tuple(Driver(name) for name in players.split(",") if name)
        games = all_games(source, Options(drivers, length, pack, rules, minutes))
        opening = Opening("test", seed, mode, **{"seeded": True, **opening})
        host = Host(
            prompts(), household or Household(), Lobby(games, opening, saved, self._archive)
        )
        self._stored = {}
        self.turns = Turns(host, interpreter())
        self.host.context.voices = ("john", "cori")
        self.said = []
        if opened:
            self.handle(Signal.OPEN)

    def fork(self):
        twin = copy(self)
        twin.turns, twin.said = Turns(self.host.fork(), interpreter()), [*self.said]
        twin.turns.response, twin._stored = self.response, dict(self._stored)
        twin.host.lobby.archive = twin._archive
        return twin

    @property
    def host(self):
        return self.turns.host

    @property
    def response(self):
        return self.turns.response

    @property
    def ask(self):
        return self.response.ask

    @property
    def state(self):
        return copy(self.host.context.saved.state)

    @property
    def game(self):
        return self.state.engine

    @property
    def settings(self):
        return self.host.context.household.settings

    def note(self, response):
        if response is None:
            return None
        self.turns.response = response
        self.said.append(response.say)
        return response.say

    def _save(self, wanted):
        for game in wanted.games:
            self._stored.pop(game.id, None)
            self._stored[game.id] = game.copy()
        return Saved(True)

    def _archive(self, name, mode):
        return reversed(self._stored.values())

    def handle(self, event):
        """Gives what the host says, or None if it takes no notice."""
        session = Session(self.turns, self._save, lambda: 0.0)
        session.drivers.append(raise_bugs)
        shown = [effect for effect in session.handle(event) if isinstance(effect, Show)]
        return self.note(shown[-1].response) if shown else None

    def type(self, *texts):
        return [self.handle(Typed(text)) for text in texts][-1]

    def tap(self, text, ask_id=None, player=None):
        return self.handle(Tapped(text, ask_id, player))

    def say(self, text, sure=True):
        """As if heard."""
        return self.handle(Heard(self.ask.id, heard(text, self.response.expectation, sure)))

    def mumble(self, text):
        """As if heard, with the recogniser in doubt about every word."""
        (best,), sound, _ = transcribed(text)
        unclear = Hypotheses((best._replace(score=-0.5 * (best.tokens + 1)),), sound)
        meaning = interpreter().read(unclear, self.response.expectation)
        return self.handle(Heard(self.ask.id, meaning))

    def reply(self, text):
        """For a host that is driven by hand."""
        return Reply(typed(text, self.response.expectation))

    def wait(self):
        return self.note(self.host.silence())

    def answer(self, right):
        """The right answer to the card in play, or a wrong one."""
        hand = self.state.hand
        if self.ask.kind == "number":
            return figure(hand.card.answer if right else hand.card.answer * 2 + 7)
        answer, *_ = hand.face.answers or hand.options
        others = (one for one in hand.options or hand.face.decoys if one != answer)
        return answer if right else next(others, "a banana")

    def plain_reply(self, right=True):
        if self.ask.kind in ("answer", "cool_wall", "number"):
            return self.answer(right)
        return self.ask.options[0]

    def play_until(self, reached, right=True):
        """`reached` is a kind of prompt, or a test of this object."""
        for _ in range(3000):
            if reached(self) if callable(reached) else self.ask.kind == reached:
                return self
            self.type(self.plain_reply(right))
        raise AssertionError(f"never reached {reached}")
