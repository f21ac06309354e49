"""Prompts that are laid over the game's own: a missing detail, a pause and a confirmation."""

from dataclasses import replace
from typing import Any

from voicegame.conversation.commands.names import adds_to_yes, introduced
from voicegame.conversation.game import Game
from voicegame.conversation.prompt import YES_NO, Kind, Prompt, Reply
from voicegame.conversation.request import COLOUR, HEARD_RIGHT, SENTENCE, SPOKEN, Command, run
from voicegame.conversation.state import Confirmation, PendingCommand
from voicegame.language.expectation import Meaning


def pending(game: Game[Any], under: Prompt, waiting: PendingCommand, command: Command) -> Prompt:
    prompt = _detail_prompt(game, waiting, command)
    if not under.stays_open:
        return prompt
    if under.kind == Kind.NAME and waiting.missing == HEARD_RIGHT:
        prompt = _name_check(game, prompt, under)

    # People move on to the next request, or close the list of names, without saying "cancel".
    def take(reply: Reply) -> None:
        if prompt.offers(reply.choice):
            prompt.take(reply)
        else:
            game.context.saved.pending = None
            under.take(reply)

    shadowed = {"more", "everyone"} if prompt.kind == Kind.CONFIRM else set()
    kept = tuple(choice for choice in under.choices if choice.name not in shadowed)
    return replace(prompt, take=take, choices=(*prompt.choices, *kept))


def _name_check(game: Game[Any], check: Prompt, names: Prompt) -> Prompt:
    """What follows a yes is a reply to the prompt for names, and a name after a no corrects."""

    def reread(text: str, meaning: Meaning | None) -> Meaning | None:
        said = introduced(game, text, one=True)
        if said.opening == "no" and said.names and not said.guessed:
            return Meaning(None, words=text)
        return Meaning("yes") if adds_to_yes(game, text) else meaning

    def take(reply: Reply) -> None:
        check.take(reply)
        # The name may have closed the list, and "just me" means something else to the next prompt.
        if game.prompt().kind != Kind.NAME or not adds_to_yes(game, reply.text):
            return
        if rest := names.reread(reply.text, None):
            names.take(replace(reply, meaning=rest))

    return replace(check, take=take, reread=reread)


def _detail_prompt(game: Game[Any], waiting: PendingCommand, command: Command) -> Prompt:
    detail = next(one for one in game.details() if one.kind == waiting.kind)
    kind = detail.kind

    def take(reply: Reply) -> None:
        details = dict(waiting.details)
        if reply.choice == "cancel":
            game.context.saved.pending = None
            game.say("cancelled")
            return
        if kind == Kind.NAME:
            details.pop(SPOKEN, None)
            details |= {waiting.missing: reply.meaning.words, SENTENCE: reply.text}
        elif reply.choice is None:
            details |= {waiting.missing: "no", "instead": reply.text or reply.meaning.words}
        elif reply.slots and len(detail.replies) > 1:
            details |= reply.slots
        else:
            details[waiting.missing] = reply.slots.get(kind) or str(reply.choice)
        run(game, waiting.command, command, details, reply.spoken)

    return Prompt(
        kind,
        lambda again: game.narrator.read(waiting.question),
        take,
        game.wording.replies(*detail.replies, "cancel"),
        detail.options,
        help="" if kind in (Kind.CONFIRM, Kind.NAME) else "help_detail",
        hint=detail.options,
        free=kind == Kind.NAME or waiting.missing in (HEARD_RIGHT, COLOUR),
    )


def paused(game: Game[Any], under: Prompt) -> Prompt:
    return replace(
        under,
        kind=Kind.PAUSED,
        ask=lambda again: game.say("still_paused" if again else "paused"),
        options=(game.narrator.words("carry_on"),),
        hint=game.narrator.wake[:1],
        asleep=True,
        takes_digits=False,
    )


def confirming(game: Game[Any], under: Prompt, confirmation: Confirmation) -> Prompt:
    """Yes, no, or any other reply to the prompt beneath."""
    kept = tuple(
        choice
        for choice in under.choices
        if not {choice.name, *map(str.casefold, choice.phrases)} & {*YES_NO}
    )
    return replace(
        under,
        kind=Kind.CONFIRM,
        ask=lambda again: game.narrator.read(confirmation.question),
        choices=(*game.wording.replies(*YES_NO), *kept),
        options=YES_NO,
        help="",
        hint=(*YES_NO, *under.hint),
        asleep=False,
        answer=False,
        together=False,
        takes_digits=False,
    )


def question_for(
    game: Game[Any], prompt: Prompt, meaning: Meaning, sure: bool, leaving: bool
) -> str:
    """What to confirm a reply with, if it needs that. It never depends on what is right."""
    narrator, choice, offered = game.narrator, meaning.choice, prompt.offers(meaning.choice)
    words = narrator.inline(prompt.label(meaning) if offered else meaning.words)
    locked = offered and prompt.locks and not meaning.final
    if (choice == "unsure" and not meaning.final) or (choice == "pass" and locked):
        return narrator.words("check_pass")
    if leaving:
        return narrator.words("check_leaving")
    if locked:
        key = "check_answer" if len(game.state.names) > 1 else "check_words"
        return narrator.words(key, player=prompt.player, words=words)
    # A dictated name is said back by whatever asked for it.
    if sure or (choice is None and not prompt.answer):
        return ""
    return narrator.words("check", words=words)
