"""Between games: waiting to be woken, offering a saved one, and going from one to another."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import chain, islice
from typing import Any

from voicegame.conversation.commands import history
from voicegame.conversation.game import Command, Context, HostedGame, HostedGames, Refusal, Request
from voicegame.conversation.prompt import YES_NO, Kind, Prompt, Reply
from voicegame.conversation.state import SavedGame
from voicegame.language.normalise.words import number_words

Saved = SavedGame[Any]
# The stored games that nobody else is playing, the latest first. Opening one is slow, so it may
# leave out those that lack a given id or mode.
Archive = Callable[[str | None, str | None], Iterable[Saved]]
# How many are read out at a time.
LISTED = 5
# How many of a kind are looked through for one with the same people.
RECENT = 20


@dataclass(frozen=True)
class Opening:
    """What the command line asked for."""

    # Unique to this run of the program.
    id: str
    seed: int
    mode: str
    seeded: bool = False
    # Games from earlier runs are opened only when they are asked for.
    new: bool = False
    # Wait for the wake phrase before a game, and again after it.
    standby: bool = False
    rematch: bool = True
    # False when a program is following the game, and expects a goodbye to end it.
    may_stay: bool = True
    # The players have already chosen to carry on, so a saved game is opened without asking.
    resume: bool = False


class Waiting(Enum):
    STANDBY = auto()
    RESUME = auto()
    DISCARD = auto()


@dataclass
class Lobby:
    """While it is waiting, the context holds a copy of the offered game, which is never stored."""

    games: HostedGames
    opening: Opening
    offered: Saved | None = None
    archive: Archive = lambda name, mode: ()
    waiting: Waiting | None = None
    # Games that have been left and not yet stored, the latest first.
    left: tuple[Saved, ...] = ()
    # Somebody has a way to start again, so a goodbye leads to waiting and not to the end.
    stays: bool = False
    # The game that was thrown away as the last thing before this run, for undo to bring back.
    thrown_away: str | None = None
    _listed: int = field(default=0, init=False)
    _started: int = field(default=0, init=False)
    _named: int = field(default=0, init=False)
    _played: frozenset[str] = field(default=frozenset(), init=False)

    def game(self, context: Context) -> HostedGame[Any]:
        return self.games[context.saved.state.mode](context)

    @property
    def commands(self) -> dict[str, Command]:
        return {
            **dict.fromkeys(self.games, self._change_mode),
            "back_to": self._go_back,
            "open_saved": self._open_numbered,
            "saved_games": self._list,
            "older_games": self._list,
        }

    @property
    def actions(self) -> dict[str, Command]:
        return {"new_game": self._start_again, "undo": self._undo, "not_me": self._undo}

    def opens_game(self, command: str) -> bool:
        """Whether an action is meant for the game on offer."""
        return bool(self.waiting) and not (self.thrown_away and command in ("undo", "not_me"))

    def open(self, context: Context) -> None:
        if self.opening.standby:
            self._wait(context, Waiting.STANDBY)
        elif self.offered and self.opening.resume:
            self.enter(context)
        elif self.offered:
            self._wait(context, Waiting.RESUME)
        else:
            thrown_away = self.thrown_away
            self._start(context, self.opening.mode)
            context.saved.replaced = thrown_away

    def stand_by(self, context: Context) -> None:
        if self.waiting is None:
            self.offered = context.saved if context.saved.state.resumable else None
            self.thrown_away = None if context.saved.undo else context.saved.replaced
        self._wait(context, Waiting.STANDBY)

    def enter(self, context: Context) -> None:
        """Carries on with the offered game, or starts one if there is none."""
        if self.offered is None:
            self._start(context, self.opening.mode)
        else:
            self._resume(context, self.offered)
            context.narrator.say("resumed")

    def prompt(self, context: Context) -> Prompt:
        if self.waiting is None:
            return self.game(context).prompt()
        standby = self.waiting == Waiting.STANDBY
        return self._standby_prompt(context) if standby else self._offer_prompt(context)

    # Which game is open

    def _wait(self, context: Context, waiting: Waiting) -> None:
        if self.offered:
            shown = replace(self.offered.copy(), confirmation=None, pending=None, paused=False)
        else:
            shown = SavedGame("", 0, self.games[self.opening.mode](context).first_state())
        shown.ask_id = max(shown.ask_id, context.saved.ask_id)
        context.saved, self.waiting = shown, waiting
        context.choose()

    def _seat(self, context: Context, saved: Saved) -> None:
        saved.ask_id = max(saved.ask_id, context.saved.ask_id)
        context.saved, self.waiting, self.offered, self.thrown_away = saved, None, None, None
        self.left = tuple(one for one in self.left if one.id != saved.id)
        self._played |= {saved.id}

    def _resume(self, context: Context, saved: Saved) -> None:
        self._seat(context, replace(saved.copy(), paused=False, discarded=False))
        self.game(context).resume()
        context.choose()

    def _start(self, context: Context, mode: str, name: str = "") -> None:
        opening, state = self.opening, self.games[mode](context).first_state()
        seed, self._started = opening.seed + self._started, self._started + 1
        self._seat(context, SavedGame(name or self._new_id(), seed, state, opening.seeded))
        context.choose()
        self.game(context).welcome()

    def _new_id(self) -> str:
        self._named += 1
        return f"{self.opening.id}-{self._named}"

    def _leave(self, context: Context, discard: bool = False) -> None:
        if saved := self.offered if self.waiting else context.saved:
            kept = replace(saved.copy(), confirmation=None, pending=None, discarded=discard)
            self.left = (kept, *(one for one in self.left if one.id != kept.id))

    def _others(
        self, context: Context, name: str | None = None, mode: str | None = None
    ) -> Iterator[Saved]:
        """Every game but the one being played: the latest first, and those thrown away last."""
        seen, discarded = {context.saved.id} if self.waiting is None else set(), []
        for saved in chain(filter(None, [self.offered]), self.left, self.archive(name, mode)):
            if saved.id not in seen and saved.state.resumable:
                if saved.discarded:
                    discarded.append(saved)
                else:
                    yield saved
            seen.add(saved.id)
        yield from discarded

    def _named_game(self, context: Context, name: str | None) -> Saved | None:
        others = self._others(context, name) if name else ()
        return next((one for one in others if one.id == name), None)

    def _to_offer(self, context: Context, mode: str) -> Iterator[Saved]:
        return (
            saved
            for saved in islice(self._others(context, mode=mode), RECENT)
            if saved.state.mode == mode and not saved.discarded
            if saved.id in self._played or not self.opening.new
        )

    def _shown(self, context: Context, saved: Saved) -> HostedGame[Any]:
        return self.game(replace(context, saved=saved.copy()))

    def _switch_to(self, context: Context, saved: Saved) -> None:
        self._leave(context)
        self._resume(context, saved)
        context.narrator.say("back_to_game", game=self.game(context).title())

    # Commands

    def _change_mode(self, game: HostedGame[Any], request: Request) -> None:
        """Their saved game of that kind, or else a new one with the same people."""
        context, old, mode = game.context, game.context.saved, request.command
        playing = self.waiting is None
        people = set(game.people if playing else ())
        for saved in () if request.get("minutes") else self._to_offer(context, mode):
            theirs = set(self._shown(context, saved).people)
            if not people or not theirs or people == theirs:
                self._switch_to(context, saved)
                break
        else:
            if playing and not old.state.started:
                left, old.state = old.state, self.games[mode](context).first_state()
                self.game(context).take_over(left)
                playing = False
            else:
                self._begin(game, mode)
        if playing:
            self.game(context).take_over(old.state)
        self.game(context).asked_for(request)

    def _begin(self, game: HostedGame[Any], mode: str) -> None:
        context, old = game.context, game.context.saved
        if self.waiting is None and not (old.played and old.state.resumable):
            # Nothing has happened in it, or it is over.
            self._start(context, mode, old.id)
            return
        if self.waiting is None:
            game.say("left_saved", game=game.title())
        self._leave(context)
        self._start(context, mode)

    def _go_back(self, game: HostedGame[Any], request: Request) -> None:
        context, mode = game.context, request.get("mode")
        # The game that has just been thrown away is the likeliest to be wanted back.
        replaced = self._named_game(context, self.thrown_away or context.saved.replaced)
        others = chain(filter(None, [replaced]), self._others(context, mode=mode))
        if saved := next((one for one in others if mode in (None, one.state.mode)), None):
            self._switch_to(context, saved)
        elif mode is None or (self.waiting is None and game.state.mode == mode):
            raise Refusal("no_other_game")
        else:
            game.say("nothing_saved")
            self._change_mode(game, replace(request, command=mode))

    def _list(self, game: HostedGame[Any], request: Request) -> None:
        start = self._listed if request.command == "older_games" else 0
        others = list(islice(self._others(game.context), start, start + LISTED + 1))
        if not others:
            alone = "only_this_game" if game.state.resumable else "no_games"
            raise Refusal("no_older_games" if start else alone)
        for self._listed, saved in enumerate(others[:LISTED], start + 1):
            title = self._shown(game.context, saved).title()
            key = "saved_discarded" if saved.discarded else "saved_entry"
            game.say(key, number=number_words(self._listed), game=title)
        game.say("saved_more" if others[LISTED:] else "saved_how", number=number_words(start + 1))

    def _open_numbered(self, game: HostedGame[Any], request: Request) -> None:
        later = islice(self._others(game.context), int(request.details["saved"]) - 1, None)
        if (chosen := next(later, None)) is None:
            raise Refusal("no_such_game")
        self._switch_to(game.context, chosen)

    def _start_again(self, game: HostedGame[Any], request: Request) -> None:
        context, old = game.context, game.context.saved
        if not old.state.resumable:
            context.restart(game.next_state())
        elif request.agreed("sure", "ask_new_game"):
            self._leave(context, discard=True)
            context.restart(game.next_state())
            context.saved.id, context.saved.replaced = self._new_id(), old.id
            self._seat(context, context.saved)
            game.say("discarded")

    def _undo(self, game: HostedGame[Any], request: Request) -> None:
        context, saved = game.context, game.context.saved
        wanted = self.thrown_away if self.waiting else None if saved.undo else saved.replaced
        if old := self._named_game(context, wanted):
            self._leave(context, discard=not self.waiting)
            self._resume(context, old)
            game.say("back_to_game", game=self.game(context).title())
        elif self.waiting:
            raise Refusal("nothing_to_undo")
        else:
            history.undo(game, request)

    # Prompts

    def _standby_prompt(self, context: Context) -> Prompt:
        narrator = context.narrator

        def ask(again: bool) -> None:
            if not again:
                narrator.say("standby_saved" if self.offered else "standby")

        def take(reply: Reply) -> None:
            if reply.choice == "play":
                self._offer_or_start(context)
                return
            if self.offered is None:
                narrator.say("nothing_saved")
            self.enter(context)

        choices = context.wording.replies("play", "carry_on")
        options = (narrator.words("play"), narrator.words("carry_on"))
        return Prompt(Kind.WAKE, ask, take, choices, options, hint=narrator.wake[:1], asleep=True)

    def _offer_or_start(self, context: Context) -> None:
        if saved := next(self._to_offer(context, self.opening.mode), None):
            self.offered = saved
            self._wait(context, Waiting.RESUME)
        else:
            self._start(context, self.opening.mode)

    def _offer_prompt(self, context: Context) -> Prompt:
        game, discarding = self.game(context), self.waiting == Waiting.DISCARD

        def take(reply: Reply) -> None:
            if reply.choice in ("carry_on", "no" if discarding else "yes"):
                self.enter(context)
            elif game.state.started and reply.choice != "yes":
                # Only a yes will do, so that "new game" twice over throws nothing away.
                self.waiting = Waiting.DISCARD
            else:
                old = context.saved.id
                self._leave(context, discard=True)
                game.say("discarded")
                self._start(context, self.opening.mode)
                context.saved.replaced = old

        def ask(again: bool) -> None:
            game.say("ask_discard") if discarding else game.offer()

        choices = context.wording.replies(*YES_NO, "carry_on", "new_game")
        return Prompt(Kind.CONFIRM, ask, take, choices, YES_NO, hint=YES_NO)
