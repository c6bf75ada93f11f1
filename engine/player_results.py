"""What a finished hosted game adds to the results of each of an app's players."""

from engine.arena import Tally, add, hand_tally
from engine.hosted.game import Game
from engine.hosted.shorthand import decode_summary
from engine.scoring import score_hand


def tallies_by_player(game: Game) -> dict[str, Tally]:
    """A player's figures are their team's, as in a simulation. One who has two seats is counted in the first."""
    if game.status != "finished":
        return {}
    return {
        player: _team_tally(game, game.hand.sides.of(seat)) for seat, player in reversed(game.app_data.players.items())
    }


def _team_tally(game: Game, team: int) -> Tally:
    standing, hands = game.setup.standing, [Tally()]
    for bids, tricks, _, blind in map(decode_summary, game.history.split()):
        result = score_hand(standing, bids, tricks, blind)
        hands.append(hand_tally(result, bids, tricks, team))
        standing = result.after
    return add(hands)._replace(games=1, wins=int(game.winner == team))  # a game may end by resignation, in mid-hand
