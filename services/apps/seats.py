"""An app hands a seat's token to its player whenever they need one, and so has none to store."""

from marshmallow import ValidationError

from engine.cards import SEAT_NAMES
from services.apps.powers import require_own
from services.hosting.drafts import Draft, change
from services.hosting.revoking import replace_token
from services.hosting.tokens import new_code
from services.runtime.wiring import Services


def renew_token(services: Services, app: str, game_id: str, seat: int) -> str:
    token = new_code()

    def renew(draft: Draft) -> None:
        require_own(draft.game, app)
        if (kind := draft.game.seats[seat].kind) != "human":
            why = "is open: `join` takes it, and gives its token" if kind == "open" else "is a CPU, which has no token"
            raise ValidationError({"seat": [f"{SEAT_NAMES[seat]} {why}."]})
        replace_token(services, draft, seat, token)

    change(services, game_id, renew)
    return token
