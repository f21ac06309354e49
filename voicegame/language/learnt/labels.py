"""What the sentence model can take a reply for. prompts/examples/README.md explains them."""

from dataclasses import dataclass

from voicegame.language.expectation import Meaning

TALK, CHOOSE, RULE_OUT, UNDECIDED = "talk", "choose", "rule_out", "undecided"
OFFER, NAME, OTHER, GIVE = "offer", "name", "ask:other", "request:give"
# A word or two that is not the kind of thing that an open question asks for.
STRAY = "stray"
PLACES = {"=first": 0, "=second": 1, "=third": 2, "=middle": 1, "=second last": -2, "=last": -1}
# The model reads all of these as changes to the score.
GIVING = ("request:take", "request:transfer", "give_points", "take_points")
DRASTIC = (
    *("undo", "not_me", "was_right", "was_wrong", "quit", "new_game", "finish", "leave", "skip"),
    *("last_round", "cancel"),
)
# These change nothing.
TELLING = (
    *("repeat", "ask_again", "options", "option", "spell", "spell_option", "help", "more_help"),
    *("score", "leader", "need", "where", "where_all", "ahead", "describe_board", "turn"),
    *("players", "worth", "time_left", "recap", "summary", "record", "rules", "explain", "think"),
    *("party_rules", "lap_board", "championship", "saved_games", "older_games", "held_up"),
)


@dataclass(frozen=True)
class Guess:
    label: str
    chance: float
    # None for what asks for no action, and for a command that lacks a detail.
    meaning: Meaning | None = None
    # An option that was chosen with none of its words.
    inferred: bool = False
    # An open answer that does not suit the question.
    stray: bool = False
    # To be seated, without those taken back.
    names: tuple[str, ...] = ()
