"""Writes a run's weights in the form that Sharp loads."""

import zipfile
from pathlib import Path

import numpy as np
import torch

from training.model import Weights, in_precision


def export(weights: Weights, path: Path) -> None:
    """An .npz of 16-bit floats. It has no timestamps, so equal weights give an equal hash.

    Hidden layers go straight to bfloat16, in which both training and play compute, so that they are rounded only once.
    """
    with zipfile.ZipFile(path, "w") as archive:
        for name, value in in_precision(weights, torch.bfloat16).items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, value.detach().half().numpy(), allow_pickle=False)
