"""A lesson runs twice, as a page and as a notebook; in one test run its models work only once."""

import hashlib
import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from filelock import FileLock

from erisim.support.models import load

# Names a folder that lasts for one test run, so that nothing is taken on trust from an earlier one.
VARIABLE = "ERISIM_MODEL_OUTPUTS"


def sharing() -> ExitStack:
    """Until the result is closed, the models that get loaded share their outputs."""
    patches = ExitStack()
    for module in ("vector.embedding", "results.reranking"):
        patches.enter_context(patch(f"erisim.{module}.load", _load))
    return patches


def once(work: Callable[..., Any], identity: object) -> Callable[..., Any]:
    def call(inputs: list[Any], **options: Any) -> Any:
        settings = {name: value for name, value in options.items() if not callable(value)}
        key = hashlib.sha256(ascii((identity, inputs, settings)).encode()).hexdigest()
        file = Path(os.environ[VARIABLE], f"{key}.npy")
        with FileLock(f"{file}.lock"):
            if not file.exists():
                np.save(file, work(inputs, **options))
            return np.load(file)

    return call


def _load(*arguments: Any) -> Any:
    model = load(*arguments)
    for name in ("encode_query", "encode_document", "predict"):
        if hasattr(model, name):
            setattr(model, name, once(getattr(model, name), (arguments, name)))
    return model
