"""The last release, unpacked from git, to run beside this code. It uses this environment's libraries."""

import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

from services.runtime.settings import Settings
from tests.support.service import Service

LAST_RELEASE = "2dcc8d4"
_ROOT = Path(__file__).parents[2]


def release_folder() -> Path:
    """Kept between runs, since Numba compiles afresh for each new path. The clone must have its history."""
    folder = _ROOT / ".cache" / f"release-{LAST_RELEASE}"
    if not folder.exists():
        archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=_ROOT, stdout=subprocess.PIPE, check=True)
        folder.parent.mkdir(exist_ok=True)
        unpacked = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(unpacked, filter="data")
        unpacked.rename(folder)
    return folder


def release_variables() -> dict[str, str]:
    """With these in its environment, a Python process imports the release in place of this code."""
    return {"PYTHONPATH": str(release_folder())}


def released_service(settings: Settings) -> Service:
    """The release's `spades serve`."""
    return Service(settings, PYTHONPATH=str(release_folder()))
