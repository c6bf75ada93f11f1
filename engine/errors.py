"""What the engine refuses. Each `code` is the one that the API reports."""


class SpadesError(ValueError):
    code = "invalid_request"


class MalformedInput(SpadesError):
    """Text or a value that names no card, seat, deal or rule."""


class CardNotInDeck(MalformedInput):
    """A real card that the rules' deck leaves out."""


class ConflictingRules(MalformedInput):
    """Two options that cannot be used together. `option` is one of them."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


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
    """An action that belongs to another phase, or any action once the hand is over."""


class GameIsOver(IllegalAction):
    code = "game_over"
