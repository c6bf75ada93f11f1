"""A hosted game as an immutable value, and the one place where a record of its log changes it."""

from typing import NamedTuple, TypeVar

from engine.cards import seat_after
from engine.events import Dealt, GameOver, Looked, TrickWon
from engine.hosted.app_data import NO_APP_DATA, AppData
from engine.hosted.attendance import Attendance, first_attendance
from engine.hosted.fair_deals import NO_CUTS, Cuts
from engine.hosted.hands import action_of, rewind
from engine.hosted.host import choose_host
from engine.hosted.records import (
    Moved,
    MoveEvent,
    Occupant,
    Record,
    Rematch,
    ResignVote,
    Scored,
    SeatChanged,
    Setup,
    Status,
    StatusChanged,
    Undone,
)
from engine.hosted.runs import Run
from engine.hosted.shorthand import encode_summary
from engine.legality import NO_BID
from engine.reducer import apply
from engine.scoring import RESIGNED, Standing
from engine.sides import places, sole_winner
from engine.state import State, new_hand

_T = TypeVar("_T")

MAX_EVENTS = 50_000  # past this a game refuses what could be repeated without end, such as undo and leaving

# How long a client takes to show these, in multiples of `animation_seconds`, which is the time for one move.
_SHOWING_A_TRICK = 2
_SHOWING_A_DEAL = 2
_SHOWING_A_SCORE = 10


class Access(NamedTuple):
    """Who may sit where. Kept beside the log, since a change to it need not be an event."""

    secret: str  # random. It tells this game from another that was stored under the same id
    tokens: tuple[str | None, ...] = (None,) * 4  # hashes, by seat. A run's record can override them: see `Game.tokens`
    invites: tuple[str | None, ...] = (None,) * 4
    revoked: tuple[int, ...] = (0, 0, 0, 0)  # how often each seat's entry in `tokens` has been cleared or replaced
    used: tuple[int, ...] = ()  # the seats whose invites have been used
    kept: tuple[int, ...] = ()  # seats that need an invite whenever they are open, besides the game's `reserved`
    keeps_invited: bool = False  # whether renewing the invites keeps every open seat
    run: str | None = None  # the id of its run of rematches, which is that of the run's first game
    number: int = 0  # its place in the run. A later game has a higher one

    # Only for runs that began in format 1 or 2, which have no shared record.
    linked: bool = False  # the game was stored in one of those formats, or is a rematch of such a game
    previous_id: str | None = None  # those formats did not have it in the setup
    links: tuple[str, ...] = ()  # other games of the run, so that deleting one does not cut the run in two
    holders: tuple[str | None, ...] = (None,) * 4  # by seat, what `tokens` held before its first renewal


class Game(NamedTuple):
    """All that a move or a view needs, however long the log has grown."""

    id: str
    setup: Setup
    access: Access
    seats: tuple[Occupant, ...]
    hand: State  # the current or last hand; it has no cards before the first deal
    status: Status = "waiting"
    revision: int = 0  # how many times the game has been saved
    version: int = 0
    updated: int = 0  # when the last event happened
    since: int = 0  # when the current turn, wait or pause began. An outage or a host can move it later
    timeouts: tuple[int, ...] = (0, 0, 0, 0)  # by seat, how many moves in a row a stand-in has made
    undo_points: tuple[tuple[int, int], ...] = ()  # in a solo game, the step and version before each move of its person
    history: str = ""  # the finished hands, as `shorthand` summarises them
    rematch_id: str | None = None
    app_data: AppData = NO_APP_DATA
    host: int | None = None
    reserved: tuple[int, ...] = ()  # these two start as in the setup, and lose each seat that changes
    awaited: tuple[int, ...] = ()
    resigning: tuple[int, ...] = ()  # the seats that have voted to resign
    resigned: int | None = None  # the side that conceded the game
    attendance: tuple[Attendance, ...] = ()  # by seat, and only in an app's game
    cuts: Cuts = NO_CUTS  # for the next deal. One can be replaced without an event
    paused_ms: int = 0  # how long a rated game had been paused in all, at its last event
    run: Run | None = None  # stored apart from the game, since all the games of `access.run` share it

    @property
    def previous_id(self) -> str | None:
        """The game that this is a rematch of."""
        return self.setup.previous_id or self.access.previous_id

    @property
    def tokens(self) -> tuple[str | None, ...]:
        """The hashes of the tokens that work now, by seat. None does in a game that was loaded without its run."""
        access, run = self.access, self.run
        if access.run is None:
            return access.tokens
        return tuple(run.token_of(holder, access.number) if run else None for holder in access.tokens)

    def holder_of(self, seat: int) -> str | None:
        """Names the seat's person in the same way in every game of the run. None if no token opens the seat."""
        return self.tokens[seat] and (self.access.holders[seat] or self.access.tokens[seat])

    def comes_after(self, other: "Game") -> bool:
        """For two games of one run."""
        return (self.access.number, self.setup.created) >= (other.access.number, other.setup.created)

    @property
    def dealt(self) -> bool:
        return self.hand.hands[0] is not None

    @property
    def people(self) -> list[int]:
        """The seats that are not CPUs."""
        return [seat for seat, occupant in enumerate(self.seats) if occupant.kind != "cpu"]

    @property
    def seated(self) -> list[int]:
        """The seats that people have taken, whether they are present or away."""
        return [seat for seat, occupant in enumerate(self.seats) if occupant.kind == "human"]

    @property
    def present(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant.present]

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant.kind == "open"]

    @property
    def solo_seat(self) -> int | None:
        """The person's seat, in a game that was created with only one and has had no other join."""
        people = [seat for seat, occupant in enumerate(self.setup.seats) if occupant.kind != "cpu"]
        return people[0] if len(people) == 1 and people == self.people else None

    @property
    def standing(self) -> Standing:
        """Where the game stands after its finished hands."""
        result = self.hand.result
        return result.after if result else self.hand.standing

    @property
    def hands_finished(self) -> int:
        return self.standing.hand_number - self.setup.standing.hand_number

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def outcome(self) -> GameOver | None:
        """How the game finished, if it has."""
        if self.resigned is not None:
            return resignation_by(self, self.resigned)
        result = self.hand.result
        return GameOver(result.winner, result.end_reason, result.after.scores) if result and result.end_reason else None

    @property
    def winner(self) -> int | None:
        """None for a draw, and until the game has finished."""
        outcome = self.outcome
        return outcome.winner if outcome else None

    @property
    def end_reason(self) -> str | None:
        outcome = self.outcome
        return outcome.end_reason if outcome else None

    @property
    def turn(self) -> int | None:
        return None if self.status == "waiting" or self.over else self.hand.turn

    @property
    def cpu_to_move(self) -> bool:
        """Whether it is the turn of a CPU, or of a person for whom one is standing in."""
        seat = self.turn
        return (
            self.status == "active" and seat is not None and (self.seats[seat].kind == "cpu" or self.seats[seat].away)
        )

    @property
    def deadline(self) -> int | None:
        if self.setup.turn_seconds is None or self.status != "active" or self.cpu_to_move:
            return None
        deadline = self.since + 1000 * self.setup.turn_seconds
        if self.setup.arrival_seconds and self._is_first_turn():
            return max(deadline, self.setup.created + 1000 * self.setup.arrival_seconds)
        return deadline

    def _is_first_turn(self) -> bool:
        """Whether the seat on turn has yet to bid or play a card in this game."""
        hand = self.hand
        return not self.history and hand.bids[hand.turn or 0] == NO_BID and len(hand.plays) < len(self.seats)


def new_game(game_id: str, setup: Setup, access: Access) -> Game:
    undealt = new_hand(setup.standing, setup.dealer, (None,) * 4)
    game = Game(game_id, setup, access, setup.seats, undealt, updated=setup.created, since=setup.created)
    attendance = first_attendance(setup, is_rematch=game.previous_id is not None) if setup.app else ()
    return game._replace(host=setup.host, reserved=setup.reserved, awaited=setup.awaited, attendance=attendance)


def resignation_by(game: Game, side: int) -> GameOver:
    """The highest of the other sides wins, and a tie among them is a draw."""
    scores = game.standing.scores
    return GameOver(sole_winner(places(scores, last=(side,))), RESIGNED, scores, side)


def replace_at(values: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def next_deal(game: Game, hands: tuple[int, ...], cuts: Cuts = NO_CUTS) -> Dealt:
    """The record that begins the game's next hand with these cards."""
    hand = new_hand(game.standing, seat_after(game.hand.dealer, game.hand.over), hands)
    return Dealt(hand.standing.hand_number, hand.dealer, hands, hand.face_down, cuts)


def _undo_points_after(game: Game, move: MoveEvent) -> tuple[tuple[int, int], ...]:
    """`game` has the move's version, and the hand from before it."""
    hand = game.hand
    if move.seat != game.solo_seat or hand.step < game.setup.given_steps(hand.standing.hand_number):
        return game.undo_points
    if not game.setup.undo:
        return ()
    return () if isinstance(move, Looked) else (*game.undo_points, (hand.step, game.version - 1))


def _after_showing(game: Game, moves: int, *, caught_up: bool = False) -> int:
    """When clients will have finished showing the latest record, whose animation is as long as `moves` moves."""
    start = game.updated if caught_up else max(game.since, game.updated)
    return start + round(1000 * moves * game.setup.animation_seconds)


def _after_a_seat_change(game: Game, seat: int, occupant: Occupant) -> Game:
    """After any change the seat is no longer reserved, and a rematch no longer waits for it."""
    seats, awaited = replace_at(game.seats, seat, occupant), without(game.awaited, seat)
    given_up = occupant.kind not in ("human", game.seats[seat].kind)
    return game._replace(
        seats=seats,
        app_data=game.app_data.seated(seat, game.version, None) if given_up else game.app_data,
        timeouts=replace_at(game.timeouts, seat, 0),
        cuts=replace_at(game.cuts, seat, None) if given_up else game.cuts,
        since=game.updated if game.status == "waiting" else game.since,
        host=None if game.setup.host is None else choose_host(seats, game.host, awaited),
        reserved=without(game.reserved, seat),
        awaited=awaited,
        resigning=game.resigning if occupant.present else without(game.resigning, seat),
    )


def _attendance_after(game: Game, record: Record) -> tuple[Attendance, ...]:
    """`game` is as it was before the record."""
    everyone, hand = game.attendance, game.hand
    match record.fact:
        case Moved(move, stand_in) if game.seats[move.seat].kind == "human":
            if hand.step >= game.setup.given_steps(hand.standing.hand_number):
                return replace_at(everyone, move.seat, everyone[move.seat].after_move(stand_in=stand_in))
        case Undone(seat, _, step):
            undone = sum(point >= step for point, _ in game.undo_points)
            return replace_at(everyone, seat, everyone[seat].after_undo(undone))
        case SeatChanged(seat, occupant) if "human" in (occupant.kind, game.seats[seat].kind):
            changed = everyone[seat].after_seat_change(occupant, record.seq, dealt=game.dealt)
            return replace_at(everyone, seat, changed)
    return everyone


def evolve(game: Game, record: Record) -> Game:
    """The game after its next record. An illegal move raises the engine's error."""
    seq, at, fact = record
    if game.setup.pool and game.status == "paused":
        game = game._replace(paused_ms=game.paused_ms + at - game.updated)
    game = game._replace(version=seq, updated=at, attendance=game.attendance and _attendance_after(game, record))
    match fact:
        case Moved(move, stand_in):
            by_a_person = game.seats[move.seat].kind == "human" and not stand_in
            return game._replace(
                hand=apply(game.hand, action_of(move)),
                since=_after_showing(game, 1, caught_up=by_a_person),
                timeouts=replace_at(game.timeouts, move.seat, game.timeouts[move.seat] + 1 if stand_in else 0),
                undo_points=_undo_points_after(game, move),
            )
        case Looked(seat) if seat == game.solo_seat:
            return game._replace(undo_points=())  # cards that have been seen cannot go back face down
        case TrickWon() if game.setup.animation_seconds:
            return game._replace(since=_after_showing(game, _SHOWING_A_TRICK))
        case Dealt(_, dealer, hands, _, cuts):
            since = _after_showing(game, _SHOWING_A_DEAL)
            return game._replace(hand=new_hand(game.standing, dealer, hands), status="active", since=since, cuts=cuts)
        case Scored():
            history = game.history + encode_summary(game.hand)
            return game._replace(history=history, undo_points=(), since=_after_showing(game, _SHOWING_A_SCORE))
        case GameOver(resigned=resigned):
            return game._replace(status="finished", resigning=(), resigned=resigned)
        case SeatChanged(seat, occupant):
            return _after_a_seat_change(game, seat, occupant)
        case ResignVote(seat, resigning):
            others = without(game.resigning, seat)
            return game._replace(resigning=tuple(sorted((*others, seat))) if resigning else others)
        case StatusChanged(status):
            # Pausing a rated game restarts no clock, or a loser could put off the end by leaving and returning.
            clocks_run_on = game.setup.pool is not None and "paused" in (status, game.status)
            return game._replace(status=status, since=game.since if clocks_run_on else at)
        case Undone(_, _, step):
            points = tuple(point for point in game.undo_points if point[0] < step)
            return game._replace(hand=rewind(game.hand, step), undo_points=points, since=at)
        case Rematch(rematch_id):
            return game._replace(rematch_id=rematch_id)
    return game
