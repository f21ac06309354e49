"""The Marshal: takes each reply or silence, and gives back what to say and listen for."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from voicegame.dialogue import (
    corrections,
    doubts,
    errands,
    guidance,
    prompting,
    reader,
    setup,
    turns,
)
from voicegame.dialogue.dictation import take_dictation
from voicegame.dialogue.errands import YES_NO
from voicegame.dialogue.listening import expectation
from voicegame.dialogue.lobby import Lobby, Opening
from voicegame.dialogue.prompt import Prompt, Reply
from voicegame.dialogue.response import Ask, Line, Response
from voicegame.dialogue.state import Check, Household, Mode, Sitting
from voicegame.dialogue.table import Cupboard, Refusal, Table
from voicegame.dialogue.typed import read_typed
from voicegame.dialogue.wording import Prompts
from voicegame.language.expectation import Meaning

REMINDER_SECONDS = 30
PAUSE_SECONDS = 60
# How long a doubtful command, or the wake phrase alone, holds the host's attention.
ATTENTION_SECONDS = 10
_PAUSING = ("pause", "stop")


class Host:
    def __init__(
        self,
        prompts: Prompts,
        cupboard: Cupboard,
        household: Household,
        opening: Opening,
        saved: Sitting | None = None,
        rematch: bool = True,
    ) -> None:
        self.table = Table(prompts, cupboard, household, Sitting("", 0))
        self._lobby = Lobby(opening, saved)
        self._rematch = rematch
        self._attentive = False
        # Set once the reminder has been given, or waved away.
        self._pause_after: float | None = None
        # The last thing worth repeating, without the question that followed it.
        self._news: tuple[Line, ...] = ()
        self._asked: object = None
        # The ask that was last met with a hedge.
        self._hedged_at: int | None = None

    @property
    def sitting(self) -> Sitting | None:
        """The game to store, if one has been opened."""
        return self._lobby.saved if self._lobby.door else self.table.sitting

    def open(self) -> Response:
        return self._respond(lambda: self._lobby.open(self.table))

    def read(self, text: str) -> Response:
        """A typed reply. It always gets a response."""
        prompt, text = self._prompt(), text.strip()
        meaning = read_typed(self.table, prompt, text)
        if meaning is None:
            return self._respond(lambda: self._aside("unclear" if text else ""))
        return self._respond(
            lambda: self._take(Reply(meaning, text=text), meaning.exact or prompt.free)
        )

    def hear(self, meaning: Meaning | None, sure: bool, text: str = "") -> Response | None:
        """A spoken reply. Returns None for table talk."""
        prompt = self._prompt()
        unlisted = meaning is None or (meaning.choice is None and not prompt.answer)
        if unlisted and (meaning or not prompt.asleep):
            meaning = take_dictation(self.table, text, spoken=True) or meaning
        if meaning is None or doubts.is_table_talk(meaning, prompt):
            return None
        return self._respond(lambda: self._take(Reply(meaning, spoken=True, text=text), sure))

    def attend(self) -> Response:
        """Listens without the wake phrase for a moment, as it does after hearing that alone."""
        self._attentive = True
        return self._respond(self._hold)

    def silence(self) -> Response:
        return self._respond(self._wait_longer)

    def remind(self, line: str = "") -> Response:
        """Says a line, if given, and asks the same thing again."""
        return self._respond(lambda: self._aside(line))

    def repeat(self) -> Response:
        return self._respond(lambda: self._steer("repeat", spoken=True))

    def leave(self) -> Response:
        self._lobby.opening = replace(self._lobby.opening, standby=False)
        return self._respond(self._quit)

    def tick(self, seconds: float) -> None:
        if self.table.moment.deadline is not None:
            self.table.sitting.clock += seconds

    def fork(self) -> "Host":
        """A copy to try a reply on. Chance is a function, so it meets the same dice and cards."""
        twin = copy(self)
        twin.table, twin._lobby = self.table.copy(), replace(self._lobby)
        return twin

    # Which prompt is open

    def _under(self) -> Prompt:
        lobby, table = self._lobby, self.table
        prompt = lobby.prompt(table) if lobby.door else prompting.game_prompt(table)
        return prompting.with_errand(table, prompt)

    def _prompt(self) -> Prompt:
        prompt, sitting = self._under(), self.table.sitting
        if sitting.check:
            return prompting.checking(self.table, prompt, sitting.check)
        if sitting.paused:
            prompt = prompting.paused(self.table, prompt)
        return replace(prompt, asleep=False) if self._attentive else prompt

    # Taking a reply

    def _take(self, reply: Reply, sure: bool) -> None:
        sitting, meaning = self.table.sitting, reply.meaning
        prompt, under, check = self._prompt(), self._under(), sitting.check
        self._attentive = False
        if check and meaning.final and not meaning.words:
            meaning = Meaning("yes")
        if meaning.choice is None and meaning.woken and reader.interrupts(self.table, meaning):
            self.table.say("card_open", player=under.player)
            self._aside("")
        elif meaning.choice is None and (meaning.hedged or not meaning.words or not under.free):
            self._not_understood(meaning, prompt)
        elif not sure and meaning.choice in YES_NO:
            self._aside("unclear")
        elif check and meaning.choice in YES_NO:
            sitting.check = None
            if meaning.choice == "yes":
                self._act(Reply(check.meaning, check.spoken, checked=True), under)
            else:
                self._aside("check_dropped")
        elif question := doubts.check_for(self.table, self._lobby, under, meaning, sure):
            sitting.check = Check(reader.with_names(self.table, reply), question, reply.spoken)
        elif check and meaning.choice in ("undo", "not_me"):
            sitting.check = None
            self._aside("check_dropped")
        else:
            self._act(replace(reply, meaning=reader.with_names(self.table, reply)), under)

    def _not_understood(self, meaning: Meaning, prompt: Prompt) -> None:
        if meaning.hedged and prompt.answer:
            ask_id = self.table.sitting.ask_id
            self._aside("hedged_again" if self._hedged_at == ask_id else "hedged")
            self._hedged_at = ask_id
        elif meaning.words or meaning.hedged:
            self._aside("unclear")
        else:
            self.table.say("attentive")
            self._hold()
        if prompt.asleep:
            self._attentive = True
            self.table.sound("listening")
            self._hold()

    def _act(self, reply: Reply, under: Prompt) -> None:
        table, name = self.table, str(reply.choice)
        table.sitting.paused, self._pause_after = False, None
        if under.offers(reply.choice):
            table.sitting.check = None
            self._change(lambda: under.take(reply))
        elif name in ("undo", "not_me") and table.sitting.errand:
            self._drop_errand()
        elif name in prompting.COMMANDS:
            if self._lobby.door and name in prompting.GAME_COMMANDS:
                self._lobby.enter(table)
            self._command(name, reply)
        else:
            self._steer(name, reply.spoken)

    def _command(self, name: str, reply: Reply) -> None:
        table, sitting = self.table, self.table.sitting
        errand, before = sitting.errand, replace(table.moment)
        command = prompting.COMMANDS[name]
        try:
            self._change(lambda: errands.run(table, name, command, reply.slots, reply.spoken))
        finally:
            if table.moment == before and sitting.errand is None:
                sitting.errand, table.again = errand, True
            else:
                sitting.check = None

    def _drop_errand(self) -> None:
        prompt = self._under()
        if prompt.kind == "confirm":
            prompt.take(Reply(Meaning("no"), spoken=True))
        else:
            prompt.take(Reply(Meaning("cancel")))

    def _change(self, change: Callable[[], None]) -> None:
        """Makes a change, plays on from it, and lets undo return to before it."""
        table, sitting = self.table, self.table.sitting
        before, undo = replace(table.moment), sitting.undo
        change()
        self._play_on()
        if table.sitting is sitting and sitting.undo is undo and table.moment != before:
            corrections.remember(table, before)

    def _play_on(self) -> None:
        if self._lobby.door is None:
            setup.begin_if_ready(self.table)
            turns.advance(self.table)

    def _steer(self, name: str, spoken: bool) -> None:
        """The commands that are about the conversation itself."""
        table = self.table
        if name in guidance.COMMANDS:
            guidance.COMMANDS[name](table, self._prompt(), spoken)
            table.again = True
            if name == "options" and self._prompt().options:
                self._hold()
        elif name == "repeat":
            table.lines.extend(self._news)
        elif name == "think":
            table.say("thinking")
            self._pause_after = REMINDER_SECONDS + PAUSE_SECONDS
            self._hold()
        elif name in _PAUSING:
            self._pause()
        elif name == "quit":
            self._quit()
        elif name in (Mode.READER, Mode.QUIZ):
            table.sitting.check = table.sitting.errand = None
            self._lobby.change_mode(table, Mode(name))

    # Waiting

    def _aside(self, line: str) -> None:
        self.table.again = self.table.aside = True
        if line:
            self.table.say(line)

    def _hold(self) -> None:
        self.table.holding = self.table.aside = True

    def _pause(self) -> None:
        self.table.aside = True
        self.table.sitting.check = None
        if self._lobby.door and self._lobby.opening.standby:
            self._lobby.stand_by(self.table)
        else:
            self.table.sitting.paused = True

    def _quit(self) -> None:
        self.table.leaving = True

    def _briefly_attentive(self) -> bool:
        check = self.table.sitting.check
        under = self._under()
        answering = check and under.answer and under.offers(check.meaning.choice)
        return self._attentive or bool(check and not answering)

    def _wait_longer(self) -> None:
        table = self.table
        if self._briefly_attentive():
            table.sitting.check, self._attentive = None, False
            self._hold()
        elif self._pause_after is None:
            self._pause_after = PAUSE_SECONDS
            self._aside("reminder")
        elif self._lobby.opening.standby and not table.sitting.resumable:
            self._quit()
        elif table.sitting.errand and table.moment.game and prompting.game_prompt(table).asleep:
            table.sitting.errand = None
            self._hold()
        else:
            self._pause()

    def _patience(self, prompt: Prompt) -> float | None:
        if self._briefly_attentive():
            return ATTENTION_SECONDS
        if prompt.asleep:
            return None
        return self._pause_after or REMINDER_SECONDS

    # Answering

    def _respond(self, happen: Callable[[], None]) -> Response:
        self.table = table = self.table.fresh()
        try:
            happen()
        except Refusal as refusal:
            table.again = True
            table.say(str(refusal))
        self._play_on()
        self._keep_records()
        moment = replace(table.moment)
        won = moment.game is not None and moment.game.winner is not None
        ended = table.leaving or (won and not self._rematch)
        if table.leaving:
            table.say("goodbye" if table.sitting.resumable else "goodbye_over")
        if ended and self._lobby.opening.standby:
            self._lobby.stand_by(table)
            self._hold()
            ended = False
        prompt = self._prompt()
        if not ended and not table.holding:
            prompt.ask(table.again)
        return Response(
            lines=tuple(table.lines),
            events=tuple(table.events),
            ask=None if ended else self._ask(prompt),
            expectation=expectation(table, prompt),
            patience=self._patience(prompt),
            moment=moment,
        )

    def _keep_records(self) -> None:
        table, sitting = self.table, self.table.sitting
        said = tuple(Line(line.text) for line in table.lines if line.text)
        if not table.aside:
            self._news = said
        if (table.events or table.undone) and said:
            sitting.recap = tuple(line.text for line in said)
        # Worked out afresh each time, so that undoing a win takes it off the record.
        game, key = table.moment.game, f"{sitting.id}/{sitting.seed}"
        if game and game.winner:
            table.household.wins[key] = game.winner
        elif game:
            table.household.wins.pop(key, None)

    def _ask(self, prompt: Prompt) -> Ask:
        sitting = self.table.sitting
        asked = (
            prompt.kind,
            self._lobby.door,
            replace(sitting.moment),
            sitting.errand,
            sitting.check,
        )
        if asked != self._asked:
            self._asked = asked
            sitting.ask_id += 1
        return Ask(sitting.ask_id, prompt.kind, prompt.player, tuple(map(str, prompt.options)))
