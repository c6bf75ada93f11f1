"""Compiles functions with Numba, and lets them call the engine's own rule functions.

A `kernel` is a compiled function that Python calls. A `helper` is a function that kernels call.
"""

import fcntl
import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from engine import cards, legality, rules, scoring
from engine.bots import etiquette

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_SHARED_MODULES = (cards, legality, rules, scoring, etiquette)
# No kernel reads anything from these, so a change to them needs no compiling.
_PLAIN_PYTHON = ("deals", "inference", "outcomes", "plans", "player", "rollouts", "search")


def helper(function: _Function) -> _Function:
    """Lets kernels call a function. Python still calls the original, which saves compiling an entry point for it."""
    return register_jitable(error_model="numpy")(function)


# Only those that a kernel calls are ever compiled.
for _module in _SHARED_MODULES:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            helper(_function)


def _cache_folder() -> str | None:
    """A folder named for every source that a kernel can call: Numba alone misses edits to a callee's file."""
    shared = [Path(str(module.__file__)) for module in _SHARED_MODULES]
    own = [path for path in sorted(Path(__file__).parent.glob("*.py")) if path.stem not in _PLAIN_PYTHON]
    solver = sorted(Path(__file__).parents[1].glob("endings/*.py"))
    sources = b"".join(path.read_bytes() for path in (*shared, *own, *solver))
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spades-api")
    folder = Path(base, "kernels-" + hashlib.sha256(sources).hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE = _cache_folder()


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Processes that start together take turns, so that the first compiles and the others load what it saved."""
    with Path(_CACHE, "lock").open("w") if _CACHE else tempfile.TemporaryFile() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def kernel(function: _Function) -> _Function:
    """Compiles on first use. With no writable cache, each process compiles for itself."""
    numba.config.CACHE_DIR = _CACHE or ""  # type: ignore[attr-defined]
    return cast(_Function, numba.njit(nogil=True, cache=_CACHE is not None, error_model="numpy")(function))


def _compiled_as(instruction: Callable[[Any, Any], Any]) -> Callable[[_Function], _Function]:
    """Has kernels use one machine instruction in place of a function of a mask."""

    @intrinsic
    def emitted(_typing: Any, _mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _context, builder, _signature, masks: instruction(builder, masks[0])

    def register(function: _Function) -> _Function:
        def compiled(mask):  # type: ignore[no-untyped-def]
            return emitted(mask)  # type: ignore[call-arg]

        compiled.__qualname__ = function.__qualname__
        overload(function)(lambda mask: compiled)
        return function

    return register


@_compiled_as(lambda builder, mask: builder.ctpop(mask))
def count(mask: int) -> int:
    return int(mask).bit_count()


@_compiled_as(lambda builder, mask: builder.cttz(mask, cgutils.false_bit))
def lowest(mask: int) -> int:
    return highest(mask & -mask)


@_compiled_as(lambda builder, mask: builder.sub(mask.type(63), builder.ctlz(mask, cgutils.false_bit)))
def highest(mask: int) -> int:
    return int(mask).bit_length() - 1


@helper
def below(card: int) -> int:
    """The mask of every lower card number."""
    return (1 << card) - 1


@helper
def above(card: int) -> int:
    return -(2 << card)


@helper
def copy_into(target: Array, source: Array, width: int) -> None:
    """A loop, since Numba takes seconds to compile the assignment of one slice to another."""
    for column in range(width):
        target[column] = source[column]


def _borrowed(_typing: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        view = cgutils.create_struct_proxy(array)(context, builder, value=arguments[0])  # type: ignore[no-untyped-call]
        view.meminfo = view.meminfo.type(None)
        return view._getvalue()

    return array(array), generate


# A kernel's argument without its reference count, which each slice and call would otherwise update under a lock.
# The caller keeps the array alive. A kernel must not return what it has borrowed.
borrowed = cast(Callable[[Array], Array], intrinsic(_borrowed))
