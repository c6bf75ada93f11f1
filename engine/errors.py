"""What the engine refuses. Each `code` is the one that the API reports."""


class SpadesError(ValueError):
    code = "invalid_request"


class MalformedInput(SpadesError):
    """Text or a value that names no card, seat, deal or rule."""


class InvalidPosition(SpadesError):
    """A position that no legal game could reach."""

    code = "invalid_position"


class IllegalAction(SpadesError):
    """A well-formed action that the rules forbid here."""


class IllegalBid(IllegalAction):
    code = "illegal_bid"


class CardNotHeld(IllegalAction):
    code = "card_not_held"


class MustFollowSuit(IllegalAction):
    code = "must_follow_suit"


class SpadesNotBroken(IllegalAction):
    code = "spades_not_broken"


class WrongPhase(IllegalAction):
    """A card during the bidding, or any action once the hand is over."""


class GameIsOver(IllegalAction):
    code = "game_over"
