"""Says what party rules have done, in as few words as will keep a listener up with it."""

from voicegame.engine import Event, SpaceKind, Step
from voicegame.engine import events as happened
from voicegame.engine.game import Rule
from voicegame.engine.party import BRAKED_ROLL, GUESS_POINTS, on_final_run
from voicegame.games.board import remarks
from voicegame.games.board.commentary import Commentary
from voicegame.games.common import records
from voicegame.language.normalise.words import number_words

NEAR = 30


class PartyCommentary(Commentary):
    @property
    def host_rolls(self) -> bool:
        return Rule.AUTO_ROLL in self.engine.rules and not self.game.state.own_dice

    def tell(self, event: Event) -> None:
        game, say, name = self.game, self.say, event.player
        match event:
            # Only the result of a roll against each other is worth the wait.
            case happened.Rolled() | happened.Tied() if self.host_rolls and self.before.step in (
                Step.START_ROLL,
                Step.CONKERS_ROLL,
            ):
                pass
            case happened.ConkersWon() if self.host_rolls:
                last = (one.value for one in self.events if isinstance(one, happened.Rolled))
                low, high = map(number_words, sorted((*self.before.rolls, *last)))
                game.narrator.sound("die")
                say("party_conkers", player=name, high=high, low=low)
            case happened.Rolled(step=Step.LAP_ROLL) if self.host_rolls:
                pass
            case happened.Rolled(step=Step.ROLL, value=value) if self.host_rolls:
                game.narrator.sound("die")
                say("party_rolls", player=name, value=number_words(value))
            case happened.Answered(right=False) if self.before.step == Step.REBOUND:
                pass
            case happened.Answered(right=True) if self.rival and self.final:
                say("rival_final")
            case happened.Scored() if self.has(happened.WallRevealed):
                pass
            case happened.Scored() if self.engine.rules and self.has(
                happened.Answered, happened.LapTimed, happened.NumberRevealed
            ):
                self.earned(event)
            case happened.Challenged(opponent=opponent) if self.host_rolls:
                say("name", player=opponent)
            case happened.GuessBegan():
                game.narrator.sound("engine")
                say("guess_card")
                game.teach("nearest_wins")
            case happened.PassedFinish() if self.has(happened.Moved) and (
                Rule.FINAL_RUN in self.engine.rules
            ):
                pass
            case happened.CarCompleted() if self.has(happened.FinalRunBegan):
                pass
            case happened.FinalRunBegan():
                game.narrator.sound("engine")
                first = sum(player.complete for player in self.engine.racing) == 1
                say("final_run" if first else "final_run_too", player=name)
                game.teach("final_run")
                say("run_of_two", player=name)
            case happened.Advanced(to_go=to_go):
                say("one_to_go" if to_go == 1 else "two_to_go", player=name)
            case happened.QuestionDrawn() if self.rival and self.final:
                say("rival_on_final_run", player=name)
            case happened.ClueTaken(points=points):
                say("clue_taken", points=points)
            case happened.WallRevealed(place=place):
                self.wall_points(place)
            case happened.CarBroken() if on_final_run(self.before, name):
                broken = [one.player for one in self.events if isinstance(one, happened.CarBroken)]
                if name == broken[0]:
                    say("final_run_lost", player=game.narrator.listed(broken))
            case happened.PaceChosen(flat_out=flat_out) if not self.rival:
                say("goes_flat_out" if flat_out else "goes_gently")
                game.narrator.sound("engine")
            case happened.Spun():
                game.narrator.sound("wrong")
                say("rival_spun" if self.rival else "spun", player=name)
            case _:
                super().tell(event)

    @property
    def final(self) -> bool:
        return any(card and card.final for card in (self.before.card, self.engine.card))

    def earned(self, event: happened.Scored) -> None:
        """Said once, though the points may have run over into other columns."""
        game, player = self.game, self.engine.player(event.player)
        gains = [
            e for e in self.events if isinstance(e, happened.Scored) and e.player == player.name
        ]
        amount, left = (
            game.amount(sum(one.points for one in gains), event.column),
            player.needs.total,
        )
        if event is not gains[0]:
            return
        if player.computer and self.rival and not self.has(happened.NumberRevealed):
            key = "rival_lap_beaten" if self.has(happened.LapTimed) else "rival_right"
            self.say(key, player=player.name, amount=amount)
        elif not self.engine.pooled:
            self.say("party_earned", player=player.name, amount=amount)
        if self.has(happened.NumberRevealed) and sum(one.points for one in gains) > GUESS_POINTS:
            self.say("draws_level", player=player.name)
        # It is always there for the asking, and matters most near the end.
        if left and self.engine.pooled and (left <= NEAR or game.first_time("points_left")):
            key = "to_go_named" if self.has(happened.NumberRevealed) else "to_go"
            key = "to_go_first" if left > NEAR else key
            self.say(key, player=player.name, left=left)

    def wall_points(self, place: int) -> None:
        game = self.game
        scored = dict.fromkeys(e.player for e in self.events if isinstance(e, happened.Scored))
        if scored:
            self.say("wall_agreed", player=game.narrator.listed(scored))
        agreed = (player.name for player in self.before.racing if player.placing == place)
        if finished := [name for name in agreed if on_final_run(self.before, name)]:
            game.narrator.quip("wall_finished", player=game.narrator.listed(finished))
        if not scored:
            self.say("wall_no_points")

    def landed(self, kind: SpaceKind) -> None:
        game, lap = self.game, self.engine.lap
        if self.engine.step == Step.PACE and lap and not self.rival:
            self.say("party_lap")
            game.teach("flat_out")
        elif kind == SpaceKind.START and self.host_rolls:
            self.say("on_start_again")
        else:
            super().landed(kind)

    def lap_timed(self, event: happened.LapTimed) -> None:
        if self.rival or self.before.flat_out is None:
            super().lap_timed(event)
            return
        game = self.game
        time = game.state.story.lap_time(event.time)
        if not self.host_rolls and max(game.state.story.lap_rolls) > BRAKED_ROLL:
            self.say("lap_braked", time=event.time)
        game.narrator.sound("right" if event.beaten else "wrong")
        key = "party_lap_beaten" if event.beaten else "party_lap_slow"
        self.say(key, time=records.lap_words(game, time))
        if event.beaten:
            remarks.after_lap(game, self.story_before, event.player, time)
