"""The shapes of Sharp's networks. `forward.py` runs them in play, and `training/network.py` in training.

The player scores cards and guesses who holds each unseen one, and the bidder values bids; both
see one seat. The critic values a row with all four hands open. The outlook gives the chance of
winning the game from a score.
"""

from engine.bots.sharp.encoding import CARD_WIDTH, OPEN_SUIT_WIDTH, SUIT_WIDTH
from engine.bots.sharp.features import ROLES, TABLE_WIDTH
from engine.legality import LOOK

OUTLOOK_WIDTH = 39
BID_WIDTH = LOOK + 1  # by move number
HOLDER_WIDTH = 13 * 3
CARD_GAIN = 3
# The player and the bidder score each move in three voices. The first gives its worth, and is Sharp's own. The others
# mimic Regular and Casual, and give the log odds that the bot makes it.
VOICES = 3
# A bid's log odds are far larger than its worth, and the mimics would be slow to grow weights that large.
BID_MIMIC_GAIN = 10
# The critic is taught during the bids, and between tricks up to this many plays. The rest is cheap to play out.
LAST_JUDGED_PLAYS = 36

# Inputs and outputs of each layer.
LAYERS = {
    "player.suit": (SUIT_WIDTH, 80),
    "player.trunk1": (TABLE_WIDTH + 3 * 80, 224),
    "player.trunk2": (224, 128),
    "player.card_context": (128, 96),
    "player.card1": (CARD_WIDTH + 80, 96),
    "player.card2": (96, 48),
    "player.card_out": (48, 1),
    "player.mimic": (96, 48),
    "player.mimic_out": (48, VOICES - 1),
    "player.holder_context": (128, 64),
    "player.holder1": (80, 64),
    "player.holder_out": (64, HOLDER_WIDTH),
    "bidder.suit": (SUIT_WIDTH, 64),
    "bidder.trunk1": (TABLE_WIDTH + 3 * 64, 160),
    "bidder.trunk2": (160, 96),
    "bidder.bid_out": (96, BID_WIDTH),
    "bidder.mimic_out": (96, (VOICES - 1) * BID_WIDTH),
    "critic.suit": (OPEN_SUIT_WIDTH, 96),
    "critic.trunk1": (TABLE_WIDTH + 3 * 96, 256),
    "critic.trunk2": (256, 128),
    "critic.trunk3": (128, 96),
    "critic.value_out": (96, ROLES + 8),
    "outlook.hidden1": (OUTLOOK_WIDTH, 48),
    "outlook.hidden2": (48, 32),
    "outlook.odds_out": (32, 1),
}
