"""A network as the file that the engine reads. `src/eval/net/weights.rs` has its layout."""

import zlib
from typing import NamedTuple

import numpy as np
import torch
from model import COPIES, WIDTH, Model
from torch import Tensor

MAGIC = b"fourfall net\x01"
VARIANTS = ("classic", "popout")


class Part(NamedTuple):
    weights: Tensor
    scale: int
    kind: str = "<i2"


def _parts(model: Model, table: Tensor) -> list[Part]:
    """Views of the weights, in the order of the file."""
    return [
        Part(table, 64, "i1"),
        Part(model.column.weight.T, 32768),
        Part(model.column.bias, 1024),
        Part(model.board.weight.T, 32768),
        Part(model.board_bias, 1024),
        *(Part(query.T, 32768) for query in model.queries.weight.split(WIDTH)),
        Part(model.queries.bias, 1024),
        Part(model.outputs.weight, 4096),
    ]


def _sealed(body: bytes) -> bytes:
    return MAGIC + zlib.crc32(body).to_bytes(4, "little") + body


@torch.no_grad()
def to_bytes(model: Model, variant: str, connect: int) -> bytes:
    body = bytes([VARIANTS.index(variant), connect])
    for weights, scale, kind in _parts(model, model.table()):
        most = np.iinfo(np.dtype(kind)).max
        body += (weights * scale).round().clamp(-most, most).numpy().astype(kind).tobytes()
    return _sealed(body)


@torch.no_grad()
def load(model: Model, file: bytes, connect: int) -> None:
    """Gives `model` the weights of a file, which may be for the other variant."""
    body = file[len(MAGIC) + 4 :]
    if file != _sealed(body) or body[1:2] != bytes([connect]):
        raise ValueError(f"this is no sound network for lines of {connect}")
    table, offset = model.table(), 2
    for weights, scale, kind in _parts(model, table):
        numbers = np.frombuffer(body, kind, weights.numel(), offset)
        weights.copy_(torch.from_numpy(numbers / scale).view(weights.shape))
        offset += numbers.nbytes
    patterns = table[: -len(model.places)].view(COPIES, -1, 3 * WIDTH)
    model.shared.copy_(patterns.mean(0))
    model.copies.copy_(patterns - model.shared)
    model.places.copy_(table[-len(model.places) :])
