"""Compiles kernels with Numba, and lets them call the engine's own rule functions."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

from engine import cards, legality, rules, scoring
from engine.bots import etiquette

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

for _shared in (
    cards.suit_of,
    cards.suit_mask,
    legality.bids_follow_trumps,
    scoring.contract_points,
    scoring.nil_points,
    scoring.new_bags,
    legality.legal_bids,
    legality.may_lead_spades,
    legality.legal_cards,
    legality.voids_shown,
    legality.breaks_spades,
    legality.cards_beating,
    legality.beats,
    scoring.counted_tricks,
    scoring.team_points,
    scoring.ending,
    etiquette.prefer,
    etiquette.polite_bids,
    etiquette.polite_cards,
):
    register_jitable(_shared)


def _cache_folder() -> str | None:
    """A folder named for every source that a kernel can call: Numba alone misses edits to a callee's file."""
    shared = [Path(str(module.__file__)) for module in (cards, legality, rules, scoring, etiquette)]
    sources = b"".join(path.read_bytes() for path in (*shared, *sorted(Path(__file__).parent.glob("*.py"))))
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spades-api")
    folder = Path(base, "kernels-" + hashlib.sha256(sources).hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE = _cache_folder()


def kernel(function: _Function) -> _Function:
    """Compiles on first use. With no writable cache, each process compiles for itself."""
    numba.config.CACHE_DIR = _CACHE or ""  # type: ignore[attr-defined]
    return cast(_Function, numba.njit(nogil=True, cache=_CACHE is not None, error_model="numpy")(function))


def _bit_instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing: Any, _mask: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count = _bit_instruction(lambda builder, mask, _zero_is_undefined: builder.ctpop(mask))
lowest = _bit_instruction(lambda builder, mask, zero_is_undefined: builder.cttz(mask, zero_is_undefined))
_leading_zeros = _bit_instruction(lambda builder, mask, zero_is_undefined: builder.ctlz(mask, zero_is_undefined))


@kernel
def highest(mask: int) -> int:
    return 63 - _leading_zeros(mask)


@kernel
def below(card: int) -> int:
    """The mask of every lower card number."""
    return (1 << card) - 1


@kernel
def above(card: int) -> int:
    return -(2 << card)
