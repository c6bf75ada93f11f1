"""A replay for people to read."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from engine.cards import PRINTED_NAMES, SEAT_NAMES, SEATS, card_names
from engine.hosted.finished import FinishedHand
from engine.hosted.game import Game
from engine.hosted.records import Occupant
from engine.legality import NIL
from engine.rules import DEFAULT_RULES
from engine.scoring import ScoreLines
from engine.state import Bid, Look, Pass, State, Trick
from schemas.rules import rules_json
from schemas.sides import (
    by_side,
)

_SIGNS = {"stand_in": "*", "undo": "<", "fallback": "!"}
_MEANINGS = {
    "stand_in": "a CPU moved for the player",
    "undo": "play was taken back to here",
    "fallback": "a simpler CPU level moved",
}
_ENDINGS = {
    "target_score": "the target score was reached",
    "losing_score": "the losing score was reached",
    "max_hands": "the last hand was played",
    "boston": "they took all 13 tricks",
}


def replay_text(game: Game, hands: list[FinishedHand]) -> str:
    used = {mark.type for hand in hands for mark in hand.marks}
    legend = [f"{_SIGNS[kind]} {meaning}" for kind, meaning in _MEANINGS.items() if kind in used]
    sections = [list(_heading(game)), *(list(_hand(hand)) for hand in hands), [_ending(game)], legend]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _heading(game: Game) -> Iterator[str]:
    yield f"Spades game {game.id}"
    usual = asdict(DEFAULT_RULES)
    changed = [
        f"{name} {json.dumps(value)}" for name, value in rules_json(game.setup.rules).items() if value != usual[name]
    ]
    yield f"House rules: {', '.join(changed) or 'none'}"
    for seat, occupant in enumerate(game.seats):
        yield f"{SEAT_NAMES[seat]:<6} {_player(occupant)}"
    if start := game.setup.start:
        yield f"From a position: {_by_side(start.scores)}, after {len(start.moves)} moves of hand {start.hand_number}"


def _player(occupant: Occupant) -> str:
    role = f"{occupant.level} CPU" if occupant.kind == "cpu" else occupant.kind
    # Quoted and last on its line, so that no name can pass for, or rearrange, any other part of the replay.
    return f"{role} {json.dumps(occupant.name, ensure_ascii=False)}" if occupant.name else role


def _hand(hand: FinishedHand) -> Iterator[str]:
    state = hand.state
    signs = dict.fromkeys(range(state.step), "")
    for mark in hand.marks:
        signs[mark.step] += _SIGNS[mark.type]

    yield f"Hand {state.standing.hand_number}, dealt by {SEAT_NAMES[state.dealer]}"
    for seat in range(4):
        yield f"  {SEATS[seat]}: {' '.join(card_names(state.dealt(seat) or 0))}"
    yield from _before_the_play(state, signs)
    for number in range(13):
        yield _trick(state, number, signs)
    yield "  Tricks: " + ", ".join(f"{SEATS[seat]} {state.tricks_won[seat]}" for seat in state.bidding_order)
    assert state.result
    yield from map(_score, state.sides.names, state.result.lines)


def _before_the_play(state: State, signs: dict[int, str]) -> Iterator[str]:
    bids: list[str] = []
    passes: list[str] = []
    bidders, passers = iter(state.bidding_order), iter(state.passers)
    seat = next(bidders)
    for step, action in enumerate(state.actions()):
        match action:
            case Look():
                bids.append(f"{SEATS[seat]} looks{signs[step]}")
            case Bid(bid, blind):
                bids.append(f"{SEATS[seat]} {'Blind Nil' if blind else 'Nil' if bid == NIL else bid}{signs[step]}")
                seat = next(bidders, seat)
            case Pass(card):
                passes.append(f"{SEATS[next(passers)]} {PRINTED_NAMES[card]}{signs[step]}")
    yield f"  Bids: {', '.join(bids) or 'none, since the first hand bids itself'}"
    if passes:
        yield f"  Passes: {', '.join(passes)}"


def _trick(state: State, number: int, signs: dict[int, str]) -> str:
    trick = Trick(state.leaders[number], state.plays[4 * number : 4 * number + 4])
    plays = enumerate(trick.by_seat().items(), state.step - 52 + 4 * number)
    cards = "".join(f"{SEATS[seat]} {PRINTED_NAMES[card]}{signs[step]}".ljust(8) for step, (seat, card) in plays)
    return f"  {number + 1:>2}. {cards}won by {SEATS[state.leaders[number + 1]]}"


def _score(side: str, lines: ScoreLines) -> str:
    parts = {"contract": lines.contract, "Nil": lines.nil, "overtricks": lines.overtricks, "bags": lines.bag_penalty}
    itemised = ", ".join(f"{name} {points:+}" for name, points in parts.items() if points)
    return f"  {side}: {lines.total:+} ({itemised or 'nothing'}); score {lines.score}, bags {lines.bags}"


def _by_side(numbers: tuple[int, ...]) -> str:
    return ", ".join(f"{side} {number}" for side, number in by_side(numbers).items())


def _ending(game: Game) -> str:
    scores, outcome, rules = _by_side(game.standing.scores), game.outcome, game.setup.rules
    if outcome is None:
        return f"{scores}. The game is {game.status}, and only its finished hands are shown."
    names, wins = rules.sides.names, "win" if rules.partners else "wins"
    verdict = "A draw" if outcome.winner is None else f"{names[outcome.winner]} {wins}"
    cause = _ENDINGS[outcome.end_reason] if outcome.resigned is None else f"{names[outcome.resigned]} resigned"
    return f"{scores}. {verdict}: {cause}." + ("" if rules.partners else f" Places: {_by_side(outcome.places)}.")
