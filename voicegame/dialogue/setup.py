"""From who is playing to the first roll, and from a win to the next game."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.dialogue import errands
from voicegame.dialogue.commentary import play
from voicegame.dialogue.errands import YES_NO, Request
from voicegame.dialogue.listening import replies
from voicegame.dialogue.names import free_colour, hear_name, object_to
from voicegame.dialogue.prompt import Prompt, Reply
from voicegame.dialogue.state import Driver, Length, Mode, Moment, Sitting
from voicegame.dialogue.table import Refusal, Table
from voicegame.engine import Player, Sheet, new_game
from voicegame.engine.actions import Join
from voicegame.engine.chance import chance
from voicegame.engine.game import MOST_PLAYERS
from voicegame.language.names import split_names

# A quiz keeps a tally and is never won.
OUT_OF_REACH = Sheet(10**9, 10**9, 10**9)


def seat(table: Table, drivers: Sequence[Driver]) -> None:
    """Takes names as given, except that one which would be misheard gains a colour."""
    for driver in drivers:
        if object_to(table, driver.name):
            called = f"{free_colour(table)} {driver.name}"
            table.say("name_changed", name=driver.name, called=called)
            driver = replace(driver, name=called)
        table.moment.drivers += (driver,)
    table.moment.everyone = True


def begin_if_ready(table: Table) -> None:
    moment = table.moment
    if moment.game is not None:
        return
    if moment.mode == Mode.QUIZ:
        moment.drivers = (Driver(table.words("table")),)
        table.dealer.reshuffle_pack(table.heard)
        moment.game = new_game([Player(table.names[0], OUT_OF_REACH)], None)
        table.say("quiz_ready")
    elif moment.everyone and (moment.length or moment.mode == Mode.READER):
        _begin(table, usual_pit_crew(moment.length))


def usual_pit_crew(length: Length | None) -> bool:
    """Whether a game has the pit crew when nobody has said."""
    return length == Length.QUICK


def setup_prompt(table: Table) -> Prompt:
    if table.moment.offering_same:
        return _same_prompt(table)
    return _length_prompt(table) if table.moment.everyone else _name_prompt(table)


def join(table: Table, request: Request) -> None:
    _check_room(table)
    name = hear_name(table, request)
    table.moment.drivers += (Driver(name),)
    table.moment.offering_same = False
    if table.moment.game is None:
        table.say("name_added", name=name)
        table.moment.everyone = len(table.names) == MOST_PLAYERS
    else:
        table.say("joined", player=name)
        play(table, Join(Player(name, deal_car(table, name))))


def join_several(table: Table, request: Request) -> None:
    """People answer "who's playing?" with everybody at once, whatever they are told."""
    names = split_names(request.details["names"])
    if request.spoken and not request.agreed("sure", "ask_name_right", name=table.listed(names)):
        raise Refusal("name_missed")
    for name in names:
        if len(table.names) >= MOST_PLAYERS:
            table.say("grid_full")
            return
        if objection := object_to(table, name):
            table.read(objection)
        else:
            join(table, Request(table, "join", {"name": name}))


def add_rival(table: Table, request: Request) -> None:
    _check_room(table)
    if table.game.board is None:
        raise Refusal("no_rival")
    name = _seat_rival(table)
    table.say("joined", player=name)
    play(table, Join(Player(name, deal_car(table, name), computer=True)))


def deal_car(table: Table, name: str) -> Sheet:
    car = table.dealer.ultimate_car(table.draw(), [driver.car for driver in table.moment.drivers])
    target: Sheet = getattr(car, table.moment.length or Length.STANDARD)
    table.set_driver(name, replace(table.driver(name), car=car.name))
    table.say("car_dealt", player=name, car=car.name, target=table.sheet(target))
    return target


def start_again(table: Table, request: Request) -> None:
    """The command "new game"."""
    if not table.sitting.resumable or request.agreed("sure", "ask_new_game"):
        mode = Mode.READER if table.moment.mode == Mode.READER else Mode.BOARD
        _next_sitting(table, Moment(mode, offering_same=bool(table.settings.last_drivers)))


def rematch(table: Table, same: bool) -> None:
    old, people, pit_crew = table.moment, table.people, table.game.pit_crew
    moment = Moment(old.mode, length=old.length, own_dice=old.own_dice, own_cards=old.own_cards)
    moment.laps, moment.lock_in = old.laps, old.lock_in
    _next_sitting(table, moment)
    if same:
        moment.drivers, moment.everyone = people, True
        _begin(table, pit_crew)


def _next_sitting(table: Table, moment: Moment) -> None:
    """The new game takes the old one's place in the store."""
    old = table.sitting
    moment.pack = old.moment.pack
    seed = chance(old.seed, "next game", 0).getrandbits(48)
    table.sitting = Sitting(
        old.id, seed, old.seeded, moment, (), old.heard, old.taught, old.said, ask_id=old.ask_id
    )


def _check_room(table: Table) -> None:
    if table.moment.mode == Mode.QUIZ:
        raise Refusal("quiz_has_no_players")
    if table.moment.game is not None and table.moment.game.winner:
        raise Refusal("already_over")
    if len(table.names) >= MOST_PLAYERS:
        raise Refusal("grid_full")


def _seat_rival(table: Table) -> str:
    name = next(name for name in table.prompts.phrases.rivals if not object_to(table, name))
    table.moment.drivers += (Driver(name),)
    return name


def _begin(table: Table, pit_crew: bool) -> None:
    moment, dealer = table.moment, table.dealer
    on_board = moment.mode == Mode.BOARD
    moment.drivers = tuple(replace(driver, car="") for driver in moment.drivers)
    table.settings.last_drivers = moment.drivers
    dealer.reshuffle_pack(table.heard)
    table.teach("ultimate_car")
    players = [Player(name, deal_car(table, name)) for name in table.names]
    rival = None
    if on_board and len(players) == 1:
        name = _seat_rival(table)
        table.say("lone_player", rival=name)
        rival = Player(name, deal_car(table, name), computer=True)
    board = dealer.board if on_board else None
    moment.game = new_game(players, board, pit_crew=pit_crew, rival=rival)
    if pit_crew:
        table.say("pit_crew_on")
    if not on_board and table.first_time("reader"):
        table.say("reader_ready")
        table.say("reader_cars", player=moment.game.turn)


def _same_prompt(table: Table) -> Prompt:
    last = table.settings.last_drivers

    def ask(again: bool) -> None:
        table.say("ask_same", players=table.listed(driver.name for driver in last))

    def take(reply: Reply) -> None:
        table.moment.offering_same = False
        if reply.choice in ("yes", "same"):
            table.moment.drivers, table.moment.everyone = last, True

    choices = replies(table, *YES_NO, "same", "different")
    return Prompt("confirm", ask, take, choices, YES_NO, hint=YES_NO)


def _name_prompt(table: Table) -> Prompt:
    def ask(again: bool) -> None:
        table.say("ask_next_name" if table.names else "ask_first_name")

    def take(reply: Reply) -> None:
        table.sitting.errand = None
        if reply.choice == "everyone":
            table.moment.everyone = bool(table.names)
        elif reply.choice == "more":
            errands.run(table, "join", join, {}, reply.spoken)
        elif len(split_names(reply.meaning.words)) > 1:
            details = {"names": reply.meaning.words}
            errands.run(table, "join_several", join_several, details, reply.spoken)
        else:
            errands.run(table, "join", join, {"name": reply.meaning.words}, reply.spoken)

    choices = replies(table, "everyone", "more")
    options = (table.words("everyone"),) if table.names else ()
    return Prompt("name", ask, take, choices, options, free=True)


def _length_prompt(table: Table) -> Prompt:
    def take(reply: Reply) -> None:
        table.moment.length = Length(reply.slots["length"])

    lengths = tuple(Length)
    choices = replies(table, "length")
    return Prompt(
        "length", lambda again: table.say("ask_length"), take, choices, lengths, hint=lengths
    )
