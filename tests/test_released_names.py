"""What a program imported from a release, or a release left in a queue, still resolves."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from rq.utils import import_attribute

from released_names import MOVED

# Each line is a module, then the public names that it defined.
RELEASED = [line.split() for line in (Path(__file__).parent / "fixtures/released-names.txt").read_text().splitlines()]


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, check=True).stdout


def test_every_released_module_has_its_names():
    lost = [f"{module}:{name}" for module, *names in RELEASED for name in names if not _has(module, name)]
    assert lost == []


def _has(module, name):
    return hasattr(import_module(module), name)


@pytest.mark.parametrize("old", MOVED)
def test_an_old_name_is_the_very_object_that_moved(old):
    assert resolve_name(old if ":" in old else f"{old}:") is resolve_name(MOVED[old])


def test_an_old_path_works_as_a_first_import(tmp_path):
    program = (
        "from store.records import Seat; import services.settings as s; print(Seat('cpu').kind, s.Settings().port)"
    )
    assert python("-c", program, cwd=tmp_path) == "cpu 8000\n"


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from schemas.words import Nothing  # noqa: F401


@pytest.mark.parametrize("job", ["workers.turns.advance", "workers.batches.simulate", "workers.batches.review"])
def test_a_queued_job_resolves(job):
    assert callable(import_attribute(job))
