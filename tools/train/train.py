"""Trains a network by self-play, in rounds: play some games, then learn from the latest. docs/contributing.md has a recipe.

DIR holds the games, a checkpoint and `latest.net`. Run it again with the same DIR to go on where it stopped.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path

import torch
from batches import Batch, batches
from model import Model
from network_file import VARIANTS, load, to_bytes
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

SIZES = (
    "7x6,8x7,9x7,8x8,7x6,8x7,10x10,9x9,7x6,8x7,9x7,8x8,6x7,9x6,8x6,7x7,10x7,7x8,"
    "7x6,8x7,9x7,10x8,9x5,12x9,6x5,8x7,11x6,8x9,10x4,7x10,5x8,9x8,12x5,6x6,9x13,10x10"
)
MOVE_WEIGHT = 0.15
DRAW_WEIGHT = 0.3


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("dir", type=Path)
    parser.add_argument("--fourfall", type=Path, default=Path("target/release/fourfall"), help="the engine")
    parser.add_argument("--variant", choices=VARIANTS, default="classic", help="the rules")
    parser.add_argument("--connect", type=int, default=4, help="the length of a line")
    parser.add_argument("--start", type=Path, help="a network to start a new DIR from, in place of chance")
    parser.add_argument("--rounds", type=int, default=100, help="stop when DIR has had this many")
    parser.add_argument(
        "--games", type=int, default=3000, help="games a round; 0 if they come from elsewhere"
    )
    parser.add_argument("--sizes", default=SIZES, help="the boards, which take turns")
    parser.add_argument("--nodes", type=int, default=300, help="the search's limit at each move")
    parser.add_argument(
        "--window", type=int, default=12, help="learn from this many of the newest files of games"
    )
    parser.add_argument("--steps", type=int, default=1000, help="batches of 512 positions a round")
    parser.add_argument("--rate", type=float, default=2e-3, help="the learning rate")
    parser.add_argument("--threads", type=int, default=1, help="for learning")
    return parser.parse_args()


def replace(path: Path, content: bytes) -> None:
    """Writes a file so that a kill leaves either the old one or the new."""
    draft = path.with_suffix(".part")
    draft.write_bytes(content)
    draft.replace(path)


def learn(
    model: Model, average: AveragedModel, optimizer: torch.optim.Optimizer, source: Iterable[Batch]
) -> None:
    for step, batch in enumerate(source):
        losses = model.losses(batch)
        optimizer.zero_grad()
        torch.autograd.backward(losses.points + DRAW_WEIGHT * losses.draws + MOVE_WEIGHT * losses.moves)
        optimizer.step()
        if step % 8 == 7:
            model.keep_in_range()
            average.update_parameters(model)


@torch.no_grad()
def measure(model: Model, source: Iterable[Batch]) -> str:
    points, draws, moves = torch.tensor([model.losses(batch) for batch in source]).mean(0).tolist()
    return f"points {points:.4f} draws {draws:.4f} moves {moves:.4f}"


def main() -> None:
    given = arguments()
    torch.set_num_threads(given.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    selfplay = [given.fourfall, "selfplay"]
    model = Model(
        *map(int, subprocess.check_output([*selfplay, "layout", f"--connect={given.connect}"]).split())
    )
    if given.start:
        try:
            load(model, given.start.read_bytes(), given.connect)
        except (OSError, ValueError) as error:
            raise SystemExit(f"{given.start}: {error}") from error
    # The network that plays is an average over the latest steps, which is steadier than any one of them.
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.98))
    assert isinstance(average.module, Model)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    parts: dict[str, torch.nn.Module | torch.optim.Optimizer] = {
        "model": model,
        "average": average,
        "optimizer": optimizer,
    }

    games, checkpoint, network = given.dir / "games", given.dir / "checkpoint.pt", given.dir / "latest.net"
    games.mkdir(parents=True, exist_ok=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["rounds"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    optimizer.param_groups[0]["lr"] = given.rate
    replace(network, to_bytes(average.module, given.variant, given.connect))

    for number in range(done + 1, given.rounds + 1):
        started = time.monotonic()
        if given.games:
            options = [
                f"--sizes={given.sizes}",
                f"--count={given.games}",
                f"--nodes={given.nodes}",
                f"--seed={number}",
            ]
            replace(
                games / f"round-{number}.txt",
                subprocess.check_output([*selfplay, "games", network, *options]),
            )
        played = time.monotonic()
        files = sorted(games.glob("*.txt"), key=os.path.getmtime)[-given.window :]
        if not files:
            raise SystemExit(f"there are no games in {games}; put some there, or leave out --games 0")
        # The network has not seen the newest games yet, so they serve as held-out positions.
        held_out = measure(average.module, batches(given.fourfall, files[-1:], 40, number))
        learn(model, average, optimizer, batches(given.fourfall, files, given.steps, number))

        torch.save(
            {"rounds": number} | {name: part.state_dict() for name, part in parts.items()},
            given.dir / "draft.pt",
        )
        (given.dir / "draft.pt").replace(checkpoint)
        replace(network, to_bytes(average.module, given.variant, given.connect))
        times = f"{played - started:.0f} s playing, {time.monotonic() - played:.0f} s learning"
        print(f"round {number}: held-out losses {held_out}; {times}", flush=True)


if __name__ == "__main__":
    main()
