"""How each setting of the training moves with the hands played.

The cool-down is the last part of a run, in which the learning rate falls to almost nothing. Only it depends on the
length of the run, so a run can be made longer from the checkpoint saved where its cool-down began.
"""

from typing import NamedTuple

from engine.bots.sharp.outlook import GAME_SHARE

TABLES = 1024
COOL_DOWN_SHARE = 0.4
# A stage that goes on from trained weights keeps the settings of a run this old.
_MATURE_HANDS = 10_000_000
# A Nil with no partner to cover it is so rare that its play would never be learned. In hundreds of points.
_LONE_NIL_BONUS = 0.12


class Stage(NamedTuple):
    """A run's settings, which a resumed run must repeat, but for the precision."""

    seed: int
    bfloat16: bool
    continues: bool = False  # from trained weights
    pace: float = 1.0  # scales the learning rate
    extra_biddings: int = 0  # deals that are bid and not played, for each one that is played
    cutthroat: bool = False  # whether it trains the networks for the game without partners


class Schedule(NamedTuple):
    learning_rate: float
    new_weight_boost: float  # multiplies the learning rate of the weights that a further stage started at zero
    batch_size: int  # small batches learn faster at first, and large ones more finely later
    trace_decay: float  # the lambda of TD(lambda), for the critic
    bid_temperature: float
    nil_bonus: float  # without it Nil is given up before its play has been learned
    trial_chance: float  # of a Blind Nil, or a Nil that passes cards, whatever the bidder thinks of it
    game_share: float
    extra_biddings: int
    guests: bool  # whether some tables seat other players


def cools_down(hands: int, total_hands: int) -> bool:
    return hands > total_hands * (1 - COOL_DOWN_SHARE)


def schedule_at(hands: int, total_hands: int, stage: Stage) -> Schedule:
    heat = min(1.0, (1 - hands / total_hands) / COOL_DOWN_SHARE)
    warm_up = min(1.0, (hands + TABLES) / 10_000)
    age = _MATURE_HANDS if stage.continues else hands
    youth = (1 + age / 300_000) ** -0.5
    return Schedule(
        learning_rate=2.5e-3 * stage.pace * warm_up * youth * (0.02 + 0.98 * heat),
        new_weight_boost=max(1.0, 6 - hands / 300_000),
        batch_size=2048 if age < 400_000 else 4096 if hands < 2_500_000 else 8192,
        trace_decay=0.6,
        bid_temperature=0.015 + 0.07 * youth * heat,
        nil_bonus=max(0.0, 0.3 * (1 - age / 50_000)) + (0.4 * youth**2 + _LONE_NIL_BONUS * stage.cutthroat) * heat,
        trial_chance=0.02 + 0.13 * heat,
        game_share=GAME_SHARE * min(1.0, max(0.0, age / 300_000 - 0.5)),
        extra_biddings=stage.extra_biddings,
        guests=age >= 600_000,
    )
