"""The mean of a tagger and the one that it was trained on from, which errs less often than either."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from emendo.systems.tagger.config import WEIGHTS, TaggerConfig


def average(start: Path, result: Path, folder: Path, share: float) -> Path:
    """Write the tagger that lies `share` of the way from `start` to `result`. Both must have one base."""
    before, after = load_file(start / WEIGHTS), load_file(result / WEIGHTS)
    weights = {
        name: ((1 - share) * before[name].astype(np.float32) + share * each.astype(np.float32)).astype(
            each.dtype
        )
        for name, each in after.items()
    }
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / WEIGHTS)
    TaggerConfig.load(result).save(folder)
    return folder
