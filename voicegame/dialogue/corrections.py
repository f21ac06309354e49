"""The table is the final judge: taking back a reply, and overruling a verdict."""

from dataclasses import replace

from voicegame.dialogue import questions
from voicegame.dialogue.commentary import play
from voicegame.dialogue.errands import Command, Request
from voicegame.dialogue.state import Mode, Moment
from voicegame.dialogue.table import Refusal, Table
from voicegame.engine import Step
from voicegame.engine.actions import Adjust

UNDO_DEPTH = 30


def remember(table: Table, before: Moment) -> None:
    table.sitting.undo = (*table.sitting.undo[1 - UNDO_DEPTH :], before)


def undo(table: Table, request: Request) -> None:
    sitting, undone = table.sitting, table.moment
    if not sitting.undo:
        raise Refusal("nothing_to_undo")
    sitting.moment, sitting.undo = replace(sitting.undo[-1]), sitting.undo[:-1]
    table.undone = True
    table.say("undone")
    game = table.moment.game
    if game is None:
        return
    if undone.game and undone.mode != Mode.QUIZ:
        scores = {player.name: player.score for player in undone.game.players}
        for player in game.players:
            if scores.get(player.name, player.score) != player.score:
                score = table.sheet(player.score) if player.score.total else table.words("nothing")
                table.say("back_to", player=player.name, score=score)
    if request.command == "not_me" and not table.locks_in(game.turn):
        table.say("offer_lock_in")
    if game.step in (Step.PICK, Step.ANSWER):
        questions.refresh(table)


def overrule(table: Table, request: Request) -> None:
    marked, right = table.moment.marked, request.command == "was_right"
    if not table.settings.overruling:
        raise Refusal("overrule_off")
    if marked is None or marked.player not in table.names:
        raise Refusal("overrule_nothing")
    if marked.right == right:
        raise Refusal("overrule_same")
    if table.game.step == Step.OVER:
        raise Refusal("already_over")
    sign = 1 if right else -1
    table.moment.marked = replace(marked, right=right)
    table.moment.right += sign
    table.say("overruled")
    play(table, Adjust(marked.player, marked.card.column, sign * marked.card.points))


COMMANDS: dict[str, Command] = {
    "undo": undo,
    "not_me": undo,
    "was_right": overrule,
    "was_wrong": overrule,
}
