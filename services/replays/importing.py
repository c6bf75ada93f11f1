"""Stores a replay as a game, after playing it through to check every move and score."""

import re
from collections import Counter

from marshmallow import ValidationError

from engine.cards import EAST, PRINTED_NAMES, SEAT_NAMES, SEATS, mask_of, seat_after
from engine.dealing import shuffled_hands
from engine.errors import CardNotInDeck, IllegalAction
from engine.events import GameOver
from engine.hosted.clock import now
from engine.hosted.fair_deals import NO_CUTS
from engine.hosted.game import Access, Game, new_game, next_deal, resignation_by
from engine.hosted.hands import start_from
from engine.hosted.records import Occupant, Setup, Start, StatusChanged, Undone
from engine.legality import NO_BID
from engine.reducer import apply
from engine.rules import DEFAULT_RULES, FixedLengthRules, Rules
from engine.scoring import RESIGNED
from engine.state import Action, Bid, Look, Pass, Play, State, new_hand
from schemas.base import Json, faults
from schemas.scores import read_standing
from schemas.sides import (
    in_sides,
    side_number,
)
from schemas.views import ending_json
from services.errors import InvalidReplay
from services.hosting.drafts import Draft, save
from services.hosting.repeats import Codes, RepeatKey, store_once
from services.hosting.tokens import new_code
from services.replays.deal_checks import chain_of, checked_cuts
from services.runtime.fairness import give_way
from services.runtime.wiring import Services

_IN_A_HAND = re.compile(r"hands\.(\d+)(?:\.plays\.(\d+))?")
_MAX_FAULTS = 20


def import_replay(services: Services, replay: Json, app: str | None = None, key: RepeatKey | None = None) -> Game:
    """`replay` is a loaded `schemas.replays.ReplayFields`. One that stops short is stored as an abandoned game."""
    try:
        draft = _play_through(replay, app)
    except ValidationError as error:  # a side that these rules do not have
        path, message = next(faults(error.messages))
        raise _refusal(path, f"{path}: {message}") from None

    def store(codes: Codes) -> Game | None:
        draft.before, draft.game = (game._replace(id=codes.game_id) for game in (draft.before, draft.game))
        return draft.game if save(services, draft) else None

    return store_once(services, key, replay, store).game


def _play_through(replay: Json, app: str | None) -> Draft:
    resigned = replay.get("end_reason") == RESIGNED
    if not replay["hands"] and not resigned:
        raise _refusal("hands", "The replay has no hands.")
    # The copy has no player ids, so erasing a player could never find their name in it.
    unnamed = {seat: {"name": None} for seat, player in replay.get("players", {}).items() if player}
    seats = tuple(_seat(replay["seats"].get(seat, {}) | unnamed.get(seat, {})) for seat in range(4))
    rules, first = replay.get("rules", DEFAULT_RULES), next(iter(replay["hands"]), None)
    if replay.get("fixed_length"):
        rules = FixedLengthRules(**rules.by_name())
    start = _start(replay["start"], rules, first) if "start" in replay else None
    setup = Setup(now(), rules, seats, first["dealer"] if first else EAST, start=start, app=app, deals=chain_of(replay))
    draft = Draft(new_game("", setup, Access(new_code())))
    for index, hand in enumerate(replay["hands"]):
        _deal(draft, index, hand)
        _play(draft, index, hand)
        _check_score(draft.game, index, hand)
        give_way()
    if resigned and not draft.game.over:
        draft.add(_resignation(draft.game, replay))
    _check_end(draft.game, replay)
    if not draft.game.over:
        draft.add(StatusChanged("abandoned"))
    return draft


def malformed(error: ValidationError) -> InvalidReplay | None:
    """The refusal for a replay whose hands or format cannot be read. Other faults are those of any request."""
    found = list(faults(error.messages))[:_MAX_FAULTS]
    for path, message in found:
        if place := _IN_A_HAND.match(path):
            where = f"Hand {int(place[1]) + 1}" + (f", {_card_name(int(place[2]))}" if place[2] else "")
            return InvalidReplay(f"{where} ({path}): {message}", errors={path: [text] for path, text in found if path})
        if path in ("format", "format_version"):
            return _refusal(path, f"{path}: {message}")
    return None


def _refusal(path: str, detail: str) -> InvalidReplay:
    return InvalidReplay(detail, errors={path: [detail]})


def _card_name(index: int, steps_before: int = 4) -> str:
    return f"move {steps_before + index + 1} (card {index + 1}, in trick {index // 4 + 1})"


def _seat(player: Json) -> Occupant:
    if player.get("kind") == "cpu":
        return Occupant("cpu", player["name"], player["level"] or "regular")
    return Occupant("human", player.get("name"))


def _start(given: Json, rules: Rules, first: Json | None) -> Start:
    try:
        standing = read_standing(given | {"rules": rules})
    except ValidationError as error:
        path, message = next(faults(error.messages, "start"))
        raise _refusal(path, f"{path}: {message}") from None
    if first is None:  # resigned in its first hand, which no replay shows, so any deal will do
        return Start(*standing[1:], shuffled_hands(None, standing.hand_number, rules.codes.deck), ())
    hand = new_hand(standing, first["dealer"], _dealt_hands(0, first, rules))
    while hand.step < given["step"]:
        hand = apply(hand, _next_action(hand, 0, first))
        if hand.over:
            raise _refusal("start.step", f"start.step: the first hand has only {hand.step} moves.")
    return start_from(hand)


def _deal(draft: Draft, index: int, hand: Json) -> None:
    path, number = f"hands.{index}", index + 1
    if draft.game.over:
        raise _refusal(path, f"Hand {number} cannot be played: under these rules the game ended with hand {index}.")
    dealer = seat_after(draft.game.setup.dealer, index)
    if hand["dealer"] != dealer:
        raise _refusal(f"{path}.dealer", f"Hand {number}: the deal passes clockwise, so {SEAT_NAMES[dealer]} deals.")
    setup = draft.game.setup
    dealt = _dealt_hands(index, hand, setup.rules)
    cuts = checked_cuts(index, hand, dealt, setup.rules.codes.deck)
    draft.add(next_deal(draft.game, dealt, cuts if setup.secret_of(number) else NO_CUTS))


def _dealt_hands(index: int, hand: Json, rules: Rules) -> tuple[int, ...]:
    path, number = f"hands.{index}.deal", index + 1
    for seat, cards in hand["deal"].items():
        if len(cards) != 13:
            raise _refusal(path, f"Hand {number}: {SEAT_NAMES[seat]} is dealt {len(cards)} cards, not 13.")
    card, times = Counter(card for cards in hand["deal"].values() for card in cards).most_common(1)[0]
    if times > 1:
        raise _refusal(path, f"Hand {number}: {PRINTED_NAMES[card]} is dealt more than once.")
    try:
        return tuple(mask_of(rules.cards.own_all(hand["deal"][seat])) for seat in range(4))
    except CardNotInDeck as error:
        raise _refusal(path, f"Hand {number}: {error}") from None


def _play(draft: Draft, index: int, hand: Json) -> None:
    marks = {(mark["step"], mark["type"]): mark["level"] for mark in hand["marks"]}
    while (seat := (state := draft.game.hand).turn) is not None:
        step, action = state.step, _next_action(state, index, hand)
        if (step, "undo") in marks:
            draft.add(Undone(seat, draft.game.version, step))
        draft.move(action, stand_in=(step, "stand_in") in marks, fallback=marks.get((step, "fallback")))
    _check_nothing_is_left(state, index, hand)


def _next_action(state: State, index: int, hand: Json) -> Action:
    """The mover's legal action in the replay's hand. A seat that was face down and did not bid blind has looked."""
    seat, move = state.turn or 0, f"move {state.step + 1}"
    action: Action | None
    if state.bidding:
        field, name = "bids", f"{move} (bid {5 - state.bids.count(NO_BID)})"
        action = Bid(hand["bids"][seat], seat in hand["blind"]) if seat in hand["bids"] else None
        if seat not in hand["blind"] and state.is_face_down(seat):
            action = Look()
        missing = f"bids.{SEATS[seat]}", f"{SEAT_NAMES[seat]} has no bid"
    elif state.passing:
        done, passes = len(state.passes), hand["passes"]
        field, name = f"passes.{done}", f"{move} (pass {done + 1})"
        action = Pass(passes[done]) if done < len(passes) else None
        missing = "passes", f"these bids and rules call for {len(state.passers)} passes, and this has {done}"
    else:
        done, plays = len(state.plays), hand["plays"]
        field, name = f"plays.{done}", _card_name(done, state.step - done)
        action = Play(plays[done]) if done < len(plays) else None
        missing = "plays", f"a hand has 52 cards, and this has {done}"
    if action is None:
        raise _refusal(f"hands.{index}.{missing[0]}", f"Hand {index + 1}, {name} is missing: {missing[1]}.")
    if not _is_listed(state, action):
        try:
            apply(state, action)
        except (IllegalAction, CardNotInDeck) as error:
            raise _refusal(f"hands.{index}.{field}", f"Hand {index + 1}, {name}: {error}") from None
    return action


def _is_listed(state: State, action: Action) -> bool:
    """A quick check that passes legal cards. Any other move goes through `apply`, whose error gives the cause."""
    return isinstance(action, Play) and (state.legal_mask() or 0) >> action.card & 1 == 1


def _check_nothing_is_left(finished: State, index: int, hand: Json) -> None:
    path, name = f"hands.{index}", f"Hand {index + 1}"
    if (count := len(hand["plays"])) > 52:
        fault = f"{_card_name(52, finished.step - 52)} is one too many"
        raise _refusal(f"{path}.plays", f"{name}, {fault}: a hand has 52 cards, and this has {count}.")
    if (count := len(hand["passes"])) > (due := len(finished.passes)):
        raise _refusal(f"{path}.passes", f"{name}: these bids and rules call for {due} passes, and this has {count}.")
    if finished.bids_itself and (hand["bids"] or hand["blind"]):
        raise _refusal(f"{path}.bids", f"{name} has bids, but first_hand_bids_itself is true.")


def _check_score(game: Game, index: int, hand: Json) -> None:
    path, name, state = f"hands.{index}", f"Hand {index + 1}", game.hand
    assert state.result
    for seat, tricks in hand["tricks"].items():
        if tricks != (won := state.tricks_won[seat]):
            fault = f"`tricks` gives {SEAT_NAMES[seat]} {tricks}, but the play gives {won}"
            raise _refusal(f"{path}.tricks.{SEATS[seat]}", f"{name}: {fault}.")
    for side, lines in in_sides(hand["result"], state.sides, f"{path}.result").items():
        who = state.sides.names[side]
        for line, points in lines.items():
            if points != (actual := getattr(state.result.lines[side], line)):
                fault = f"the result gives {who} `{line}` {points}, but the play gives {actual}"
                raise _refusal(f"{path}.result.{who}.{line}", f"{name}: {fault}.")


def _resignation(game: Game, replay: Json) -> GameOver:
    """A replay does not say who resigned. It is the side in last place, or else one whose resigning gives `winner`."""
    sides = game.hand.sides
    if places := replay.get("places"):
        return resignation_by(game, sides.of(max(places, key=places.get)))
    winner = None if replay.get("winner") is None else side_number(replay["winner"], sides, "winner")
    for seat in (*game.people, *range(4)):
        if "winner" in replay and (resignation := resignation_by(game, sides.of(seat))).winner == winner:
            return resignation
    raise _refusal("winner", "A game that was resigned needs its `winner`: the highest of the other sides.")


def _check_end(game: Game, replay: Json) -> None:
    when = f"After hand {game.standing.hand_number - 1}, the last," if game.hands_finished else "With no hand played,"
    sides, ending = game.hand.sides, ending_json(game)
    claims: list[tuple[str, object, object]] = [
        (f"scores.{sides.names[side]}", score, game.standing.scores[side])
        for side, score in in_sides(replay["scores"], sides, "scores").items()
    ]
    claims += [(name, replay[name], ending[name]) for name in ("winner", "end_reason") if name in replay]
    for seat, place in replay.get("places", {}).items():
        claims.append((f"places.{SEATS[seat]}", place, ending.get("places", {}).get(SEATS[seat])))
    for path, claimed, actual in claims:
        if claimed != actual:
            given, played = ("null" if value is None else value for value in (claimed, actual))
            raise _refusal(path, f"{when} `{path}` is {played}, but the replay gives {given}.")
