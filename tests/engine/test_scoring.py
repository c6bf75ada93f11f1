import pytest

from engine.rules import Rules
from engine.scoring import ScoreLines, Standing, score_hand

# (score, bags) before, the team's bids and tricks, house rules, (score, bags) after
WORKED_SCORES = [
    ((0, 0), (4, 3), (4, 3), {}, (70, 0)),
    ((0, 0), (4, 3), (3, 2), {}, (-70, 0)),
    ((0, 0), (3, 2), (1, 6), {}, (52, 2)),
    ((0, 0), (4, 0), (5, 0), {}, (141, 1)),
    ((0, 0), (4, 0), (3, 1), {}, (-139, 1)),
    ((0, 0), (4, 0), (3, 1), {"failed_nil_tricks": "contract"}, (-60, 0)),
    ((0, 0), (4, 0), (3, 1), {"failed_nil_tricks": "ignored"}, (-140, 0)),
    ((0, 0), (0, 0), (0, 2), {}, (2, 2)),
    ((337, 7), (3, 2), (5, 4), {}, (291, 1)),
    ((209, 9), (1, 1), (7, 6), {}, (40, 0)),
    ((209, 9), (1, 1), (7, 6), {"bag_overflow": "reset"}, (140, 0)),
    ((-42, 8), (2, 2), (3, 3), {}, (-100, 0)),
    ((0, 4), (2, 2), (5, 5), {"bag_limit": 5, "bag_penalty": 50}, (-54, 0)),
    ((0, 0), (0, 0), (0, 0), {}, (200, 0)),
    ((0, 0), (0, 0), (1, 2), {"failed_nil_tricks": "ignored"}, (-200, 0)),
    ((0, 0), (0, 0), (1, 2), {"failed_nil_tricks": "contract"}, (-197, 3)),
    ((0, 0), (4, 0), (4, 0), {"nil_value": 50}, (90, 0)),
    ((0, 0), (7, 7), (7, 6), {}, (-140, 0)),
    ((0, 19), (1, 1), (4, 3), {"bag_limit": None}, (25, 24)),
    ((0, 9), (4, 0), (3, 1), {}, (-239, 0)),
]


def by_seat(seat, own, partners, left, right):
    return [(own, left, partners, right)[(each - seat) % 4] for each in range(4)]


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize(("before", "bids", "tricks", "rules", "after"), WORKED_SCORES)
def test_worked_scores(seat, before, bids, tricks, rules, after):
    team = seat % 2
    scores, bags = (tuple(value if each == team else 0 for each in range(2)) for value in before)
    result = score_hand(
        Standing(Rules(**rules), scores, bags), by_seat(seat, *bids, 1, 1), by_seat(seat, *tricks, 13 - sum(tricks), 0)
    )
    assert (result.after.scores[team], result.after.bags[team]) == after
    assert (result.lines[team].score, result.lines[team].bags) == after


def test_each_line_is_itemised():
    result = score_hand(Standing(scores=(100, 0), bags=(8, 0), hand_number=3), (3, 4, 0, 4), (5, 3, 1, 4))
    assert result.lines == (ScoreLines(30, -100, 3, -100, -167, -67, 1), ScoreLines(-80, 0, 0, 0, -80, -80, 0))
    assert result.after.hand_number == 4


def outcome(scores, hand_number=1, swapped=False, **rules):
    """The first team makes 70 and the other 60."""
    order = slice(None, None, -1 if swapped else 1)
    bids = (4, 3, 3, 3)[order]
    result = score_hand(Standing(Rules(**rules), scores[order], (0, 0), hand_number), bids, bids)
    return result.end_reason, None if result.winner is None else result.winner ^ swapped


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize(
    ("scores", "options", "expected"),
    [
        ((429, 0), {}, (None, None)),
        ((430, 0), {}, ("target_score", 0)),
        ((430, 441), {}, ("target_score", 1)),
        ((430, 440), {}, (None, None)),
        ((0, -260), {"losing_score": -200}, ("losing_score", 0)),
        ((0, -259), {"losing_score": -200}, (None, None)),
        ((-270, -260), {"losing_score": -200}, (None, None)),
        ((0, -4000), {}, (None, None)),
        ((0, 20), {"hand_number": 5, "max_hands": 5}, ("max_hands", 1)),
        ((0, 20), {"hand_number": 4, "max_hands": 5}, (None, None)),
        ((0, 10), {"hand_number": 5, "max_hands": 5}, ("max_hands", None)),
        ((430, 440), {"hand_number": 100}, ("max_hands", None)),
    ],
)
def test_the_end_of_the_game(swapped, scores, options, expected):
    assert outcome(scores, swapped=swapped, **options) == expected


@pytest.mark.parametrize("seat", range(4))
def test_falling_to_the_losing_score_loses(seat):
    loser = seat % 2
    before = Standing(Rules(losing_score=-200), (40, -150) if loser else (-150, 40))
    result = score_hand(before, by_seat(seat, 4, 3, 2, 2), by_seat(seat, 3, 2, 4, 4))
    assert (result.after.scores[loser], result.after.scores[1 - loser]) == (-220, 84)
    assert (result.end_reason, result.winner) == ("losing_score", 1 - loser)
