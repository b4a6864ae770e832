"""The network in floating point. `src/eval/net/forward.rs` is the same in integers."""

from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from batches import MAX_COLUMNS, MOVE_SLOTS, Batch
from torch import Tensor, nn

WIDTH = 32
COPIES = 4
PHASES = 16


class Opinion(NamedTuple):
    advantage: Tensor
    drawishness: Tensor
    preferences: Tensor


class Losses(NamedTuple):
    points: Tensor
    draws: Tensor
    moves: Tensor


class SumOfRows(torch.autograd.Function):
    """Adds up each cell's rows. The gradient is the same operation on the transposed lists, which the batch brings."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, batch: Batch) -> Tensor:
        ctx.batch = batch
        return F.embedding_bag(batch.rows, table.detach(), mode="sum")

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return F.embedding_bag(ctx.batch.users, gradients[0].contiguous(), ctx.batch.starts, mode="sum"), None


class Model(nn.Module):
    def __init__(self, classes: int, places: int) -> None:
        super().__init__()
        # The copies of a pattern share a part, so that each learns from the others' positions.
        self.shared = nn.Parameter(0.05 * torch.randn(classes, 3 * WIDTH))
        self.copies = nn.Parameter(torch.zeros(COPIES, classes, 3 * WIDTH))
        self.places = nn.Parameter(torch.tensor([0.0, 0.7, 0.0]).repeat_interleave(WIDTH).repeat(places, 1))
        self.column = nn.Linear(2 * WIDTH, WIDTH)
        self.board = nn.Linear(3 * WIDTH, 2 * WIDTH, bias=False)
        self.board_bias = nn.Parameter(torch.full((PHASES, 2 * WIDTH), 0.1))
        self.queries = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.outputs = nn.Linear(2 * WIDTH, 2, bias=False)

    def table(self) -> Tensor:
        return torch.cat([(self.shared + self.copies).flatten(0, 1), self.places])

    def forward(self, batch: Batch) -> Opinion:
        own, gates, shares = (
            SumOfRows.apply(part.contiguous(), batch) for part in self.table().split(WIDTH, dim=1)
        )
        steps = list(zip(own.split(batch.steps), F.hardtanh(gates, 0, 1).split(batch.steps), strict=True))
        signal = steps[-1][0].relu()
        for cells, gate in reversed(steps[:-1]):
            signal = torch.addcmul(cells, gate, F.pad(signal, (0, 0, 0, len(cells) - len(signal)))).relu_()
        sums = torch.zeros_like(signal).index_add_(0, batch.owners, shares.relu()) / 4
        summaries = self.column(torch.cat([signal, sums], dim=1)).relu_()

        count = len(batch.phases)
        columns = (
            torch.zeros(count * MAX_COLUMNS, WIDTH)
            .index_copy_(0, batch.slots, summaries)
            .view(count, -1, WIDTH)
        )
        cell_total = torch.zeros(count, WIDTH).index_add_(0, batch.slots // MAX_COLUMNS, sums) / 4
        greatest = F.max_pool2d(
            columns.view(count, -1, 1, WIDTH).permute(0, 3, 1, 2), (MAX_COLUMNS, 1)
        ).flatten(1)
        pooled = torch.cat([columns.sum(1), greatest, cell_total], dim=1)
        board = (self.board(pooled) + F.embedding(batch.phases, self.board_bias)).relu_()
        preferences = columns @ self.queries(board).view(count, 2, WIDTH).transpose(1, 2)
        advantage, drawishness = self.outputs(board).unbind(1)
        return Opinion(advantage, drawishness, preferences.flatten(1))

    def losses(self, batch: Batch) -> Losses:
        advantage, drawishness, preferences = self.forward(batch)
        points, draws = batch.targets.unbind(1)
        # Each result is a likelihood of the drawishness, given the points that the network expects.
        expected = advantage.detach().sigmoid()
        room = torch.minimum(expected, 1 - expected)
        half_draws = drawishness.sigmoid() * room
        chances = torch.stack([expected - half_draws, 2 * half_draws, 1 - expected - half_draws], dim=1)
        results = torch.stack([points - draws / 2, draws, 1 - points - draws / 2], dim=1)
        return Losses(
            points=F.binary_cross_entropy_with_logits(advantage, points),
            draws=-(results * (chances + 1e-4).log()).sum(1).mean(),
            moves=F.cross_entropy(
                preferences.masked_fill(~batch.allowed, -1e4), batch.bests, ignore_index=MOVE_SLOTS
            ),
        )

    @torch.no_grad()
    def keep_in_range(self) -> None:
        """Holds the weights to what their integers can say."""
        for layer in (self.column, self.board, self.queries):
            layer.weight.clamp_(-0.999, 0.999)
        self.places.clamp_(-1.98, 1.98)
        self.copies.copy_((self.shared + self.copies).clamp_(-1.98, 1.98) - self.shared)
