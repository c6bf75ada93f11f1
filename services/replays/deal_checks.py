"""Checks the deals of a replay against the secrets and the commitment that it gives."""

from engine.hosted.fair_deals import NO_CUTS, Cuts, DealChain, hands_from, hashed
from schemas.base import Json
from services.errors import InvalidReplay


def chain_of(replay: Json) -> DealChain | None:
    """The replay's chain of secrets, as far as its hands give them with no gap. Raises unless all of them belong."""
    commitment = replay.get("deal_commitment")
    secrets = [hand.get("secret") for hand in replay["hands"]]
    if "start" in replay and (commitment or any(secrets)):
        raise _refusal("start", "A game from a position has no `deal_commitment` and no secrets.")
    known_number, known = 0, commitment
    for number, secret in enumerate(secrets, 1):
        if secret is None:
            continue
        if known is not None and hashed(secret, number - known_number) != known:
            earlier = f"the secret of hand {known_number}" if known_number else "`deal_commitment`"
            raise _refusal(f"hands.{number - 1}.secret", f"Hand {number}: its secret does not hash to {earlier}.")
        known_number, known = number, secret
    if commitment is None:
        return None
    length = [*secrets, None].index(None)
    return DealChain(commitment, secrets[length - 1] if length else commitment, length)


def checked_cuts(index: int, hand: Json, dealt: tuple[int, ...], deck: int) -> Cuts:
    """The hand's cuts, once its secret and they have been found to give the cards that were dealt."""
    if hand.get("secret") is None:
        return NO_CUTS
    cuts = tuple(map(hand["cuts"].get, range(4)))
    if hands_from(hand["secret"], cuts, deck) != dealt:
        raise _refusal(f"hands.{index}.deal", f"Hand {index + 1}: its secret and cuts give a different deal.")
    return cuts


def _refusal(path: str, detail: str) -> InvalidReplay:
    return InvalidReplay(detail, errors={path: [detail]})
