"""Reads the batches that `fourfall selfplay batches` writes. `src/train/selfplay/batch.rs` says how they are laid out."""

import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import torch
from torch import Tensor

MAX_COLUMNS = 12
MOVE_SLOTS = 2 * MAX_COLUMNS


@dataclass(frozen=True)
class Batch:
    steps: list[int]
    """How many columns have a lowest cell, a second one, and so on."""
    rows: Tensor
    """The four rows of the table for each cell."""
    owners: Tensor
    """The column of each cell."""
    starts: Tensor
    """Where the users of each row of the table start."""
    users: Tensor
    """The cells that use each row."""
    slots: Tensor
    """For each column, its position times MAX_COLUMNS, plus its place on the board."""
    phases: Tensor
    targets: Tensor
    """The expected points and the chance of a draw."""
    bests: Tensor
    """The slot of the best move, or MOVE_SLOTS if there is none to learn."""
    allowed: Tensor
    """Whether each slot holds a move that does not lose at once."""


def _array(stream: IO[bytes]) -> Tensor:
    length = int.from_bytes(stream.read(4), "little")
    if length == 0:
        raise SystemExit("fourfall selfplay batches ended early")
    return torch.frombuffer(bytearray(stream.read(4 * length)), dtype=torch.int32)


def batches(fourfall: Path, files: Sequence[Path], count: int, seed: int) -> Iterator[Batch]:
    """`count` batches of positions drawn from the games in `files`."""
    call: list[str | Path] = [fourfall, "selfplay", "batches", f"--count={count}", f"--seed={seed}", *files]
    with subprocess.Popen(call, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        assert process.stdout is not None
        for _ in range(count):
            steps, rows, owners, starts, users, slots, phases, targets, bests, allowed = (
                _array(process.stdout) for _ in range(10)
            )
            yield Batch(
                steps=steps.tolist(),
                rows=rows.view(-1, 4),
                owners=owners.long(),
                starts=starts,
                users=users,
                slots=slots.long(),
                phases=phases.long(),
                targets=targets.view(torch.float32).view(-1, 2),
                bests=bests.long(),
                allowed=(allowed[:, None] >> torch.arange(MOVE_SLOTS) & 1).bool(),
            )
