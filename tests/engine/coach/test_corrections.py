import pytest

from engine.coach.corrections import nil_chance


def test_the_correction_keeps_the_order_and_the_certainties():
    chances = [nil_chance(share / 100, 13) for share in range(101)]
    assert chances == sorted(set(chances))
    assert (chances[0], chances[-1]) == (0, 1)


def test_the_correction_fades_over_the_last_tricks():
    chances = [nil_chance(0.5, tricks_left) for tricks_left in (13, 4, 2, 0)]
    assert chances == pytest.approx([0.574, 0.574, 0.537, 0.5], abs=0.001)
