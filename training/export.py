"""Writes a run's weights in the form that Sharp loads."""

import zipfile
from pathlib import Path

import numpy as np

from training.model import Weights


def export(weights: Weights, path: Path) -> None:
    """An .npz of 16-bit floats. It has no timestamps, so equal weights give an equal hash."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, value in weights.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, value.detach().numpy().astype(np.float16), allow_pickle=False)
