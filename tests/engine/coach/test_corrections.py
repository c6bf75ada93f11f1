import pytest

from engine.coach.corrections import CONTRACT, NIL_BID, Correction


@pytest.mark.parametrize("correction", [CONTRACT, NIL_BID])
def test_a_correction_keeps_the_order_and_the_certainties(correction):
    chances = [correction.applied(share / 100, 13) for share in range(101)]
    assert chances == sorted(set(chances))
    assert (chances[0], chances[-1]) == (0, 1)


def test_a_correction_fades_over_the_last_tricks():
    chances = [Correction(slope=1, shift=1).applied(0.5, tricks_left) for tricks_left in (13, 4, 2)]
    assert chances == pytest.approx([0.731, 0.731, 0.622], abs=0.001)
