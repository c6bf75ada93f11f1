"""The labels and help texts of the house rules and presets."""

from typing import NamedTuple


class Words(NamedTuple):
    label: str
    help: str


OPTION_WORDS = {
    "target_score": Words("Play to", "The game ends once a side has this score."),
    "losing_score": Words("Losing score", "The game ends once a side has fallen to this score."),
    "max_hands": Words("Most hands", "The game ends after this many hands."),
    "nil_allowed": Words("Nil", "Without Nil, the lowest bid is 1."),
    "nil_value": Words("Nil is worth", "The points won or lost by a Nil."),
    "failed_nil_tricks": Words("A failed Nil's tricks", "What the tricks of a Nil bidder count toward."),
    "bag_limit": Words("Bag limit", "How many bags bring the penalty."),
    "bag_penalty": Words("Bag penalty", "The points lost on reaching the bag limit."),
    "bag_overflow": Words("Bags past the limit", "Whether bags past the limit start the next count."),
    "spade_lead": Words("Leading spades", "When a spade may be led from a hand with other suits."),
    "min_team_bid": Words("Lowest team bid", "The least that two partners may bid together."),
    "max_team_bid": Words("Highest team bid", "The most that two partners may bid together."),
    "deck": Words("Deck", "Jokers, and any promoted deuces, are spades that beat the ace."),
    "bidding": Words("Bidding", "Which bids a player may choose from."),
    "blind_nil": Words("Blind Nil", "A side that is behind may bid Nil before looking at its cards."),
    "blind_nil_value": Words("Blind Nil is worth", "The points won or lost by a Blind Nil."),
    "blind_nil_behind": Words("Behind for Blind Nil", "How many points a side must be behind to bid Blind Nil."),
    "blind_nil_pass": Words("Cards passed for Blind Nil", "How many cards a Blind Nil swaps with its partner."),
    "nil_pass": Words("Cards passed for Nil", "How many cards a Nil swaps with its partner."),
    "set_score": Words("A failed bid", "What a side scores when it takes fewer tricks than it bid."),
    "ten_for_200": Words("10 for 200", "A side's bid of 10 or more scores 200 if it is made."),
    "bag_value": Words("Each bag scores", "The points for each new bag. Bags count toward the limit regardless."),
    "first_hand_bids_itself": Words("First hand bids itself", "Hand 1 has no bids, and scores 10 a trick."),
    "boston_wins": Words("Boston wins", "A side that takes all 13 tricks wins the game at once."),
    "partners": Words("Partners", "Without partners, each of the four plays alone for their own score."),
}

# In the order of the engine's CHOICES.
VALUE_LABELS = {
    "failed_nil_tricks": ("Are bags", "Help the partner's bid", "Count for nothing"),
    "bag_overflow": ("Carry over", "Start again from 0"),
    "spade_lead": ("Once someone has trumped", "Once any spade is played", "At any time"),
    "deck": (
        "No jokers",
        "Two jokers",
        "Jokers, then 2♠",
        "Jokers, then 2♠ and 2♦",
        "Jokers, then 2♦ and 2♠",
        "Two jokers, keeping 2♦",
    ),
    "bidding": ("Any bid", "Whiz: your spades, or Nil", "Mirror: your spades", "Suicide: one partner bids Nil"),
    "set_score": ("Loses 10 a trick bid", "Scores nothing"),
}

NULL_LABELS = {
    "losing_score": "No losing score",
    "bag_limit": "No penalty",
    "max_team_bid": "No limit",
    "blind_nil_behind": "At any score",
}

PRESET_WORDS = {
    "classic": Words("Classic", "Partnership Spades to 500, with Nil and bags."),
    "blind_nil": Words("Blind Nil", "A team that is 100 behind may bid Nil unseen for 200, and swap two cards."),
    "jokers": Words("Jokers", "Jokers and two deuces are top trumps. No Nil, a team bids 4 or more, and 10 is 200."),
    "whiz": Words("Whiz", "Bid the number of spades that you hold, or Nil."),
    "mirror": Words("Mirror", "Bid exactly the number of spades that you hold."),
    "suicide": Words("Suicide", "One partner must bid Nil, and the other 4 or more."),
    "cutthroat": Words("Cutthroat (Solo)", "No partners: everyone plays alone, to 300. Nil is 50, and 5 bags cost 50."),
}
