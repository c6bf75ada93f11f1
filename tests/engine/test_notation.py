import pytest

from engine.cards import CARD_NAMES, card_names, mask_of
from engine.errors import MalformedInput
from engine.notation import parse_card, parse_cards, parse_pbn, parse_seat


def test_every_card_reads_back_in_either_order_and_case():
    for card, name in enumerate(CARD_NAMES):
        assert {parse_card(text) for text in (name, name.lower(), name[::-1], f" {name}\r\n")} == {card}


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("TH", ["10H", "h10", "10♥", "♡T", "10♥\ufe0f", "❤\ufe0f10"]),
        ("AS", ["A♠", "♤a", "\ufeffAS", "A♠\ufe0f", "\u00a0AS"]),
        ("QD", ["Q♦", "♢Q", "Q♦\ufe0e"]),
        ("2C", ["2♣", "♧2", "c2"]),
    ],
)
def test_other_spellings(name, spellings):
    assert {CARD_NAMES[parse_card(text)] for text in spellings} == {name}


@pytest.mark.parametrize("text", ["", "A", "S", "1S", "11H", "AX", "ASS", "AS KS", "joker", "\x00"])
def test_what_is_not_a_card(text):
    with pytest.raises(MalformedInput, match="is not a card"):
        parse_card(text)


def test_a_refusal_quotes_little_and_prints_no_control_character():
    with pytest.raises(MalformedInput) as refused:
        parse_card("\n\x1b[31m" + "x" * 10_000)
    assert len(str(refused.value)) < 150
    assert str(refused.value).isprintable()


def test_a_list_splits_on_spaces_and_commas():
    assert [CARD_NAMES[card] for card in parse_cards("\ufeff as,10h ,\t♦2,\n")] == ["AS", "TH", "2D"]
    assert parse_cards(" ") == []


def test_seats():
    assert [parse_seat(text) for text in ("n", "East", " SOUTH ", "\ufeffw")] == [0, 1, 2, 3]
    for text in ("", "NS", "nor", "0"):
        with pytest.raises(MalformedInput, match="is not a seat"):
            parse_seat(text)


@pytest.mark.parametrize("form", ["{}", " {} \n", '[Deal "{}"]'])
def test_a_pbn_deal_runs_clockwise_and_may_hide_hands(form):
    hands = parse_pbn(form.format("w:AKQ2.1098.765.432 - J..A.KQ -"))
    assert {seat: " ".join(card_names(mask_of(cards))) for seat, cards in hands.items()} == {
        3: "AS KS QS 2S TH 9H 8H 7D 6D 5D 4C 3C 2C",
        1: "JS AD KC QC",
    }


@pytest.mark.parametrize("text", ["", "N:", "A.K.Q.J", "X:A.K.Q.J", "N:A.K.Q", "N:A.K.Q.X", "N:- - - - -"])
def test_what_is_not_a_pbn_deal(text):
    with pytest.raises(MalformedInput):
        parse_pbn(text)
