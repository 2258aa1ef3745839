"""The file from which an interrupted training goes on."""

from pathlib import Path

import torch

from cardbots.rules import InputError
from cardbots.train.trainer import Trainer
from cardbots.train.whole_file import replacing

_VERSION = 2


def save_checkpoint(path: Path, trainer: Trainer) -> None:
    with replacing(path) as file:
        torch.save({"version": _VERSION, "course": trainer.plan.summary(), **trainer.state()}, file)


def resume(path: Path, trainer: Trainer) -> None:
    try:
        saved = torch.load(path, weights_only=True)
        if saved["version"] == 1:  # Another optimizer's running means, which are soon made anew.
            saved["optimizer"] = None
        elif saved["version"] != _VERSION:
            raise ValueError(
                f"it is version {saved['version']}; this release reads up to {_VERSION}"
            )
        changed = [n for n, now in trainer.plan.summary().items() if saved["course"][n] != now]
        if not changed:
            trainer.resume(saved)
    except Exception as error:  # Torch's readers raise many kinds.
        cause = str(error) if isinstance(error, ValueError) else "it is damaged"
        raise InputError("--out", f"{path} cannot be resumed: {cause}") from None
    if changed:
        raise InputError(
            "--out",
            f"{path} is from a training with another {' and '.join(changed)}; give the same "
            "command to resume it, or choose another name",
        )
