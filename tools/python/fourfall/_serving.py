"""An agent as a UGI engine."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from . import _native
from ._game import Game
from ._moves import Move, to_text

_OPTIONS = tuple(f"option name {name} " for name in ("Variant", "Width", "Height", "Connect"))
# The engine's own session keeps the game, and is asked nothing that would search.
_PASSED_ON = ("position", "setoption", "uginewgame", "ucinewgame", "query")


def serve(agent: Callable[[Game], Move], *, name: str | None = None) -> None:
    """Makes a function from position to move a UGI engine on standard input and output, until `quit`.

    What the agent prints goes to standard error, so that it cannot be taken for a reply.
    """
    if not callable(agent):
        raise TypeError(f"{agent!r:.40} is not an agent; give a function from a Game to a move")
    name = " ".join((name or getattr(agent, "__name__", type(agent).__name__)).split())
    if sys.stdin.isatty():
        print(
            f"{name} waits for UGI commands. Give this script to the referee, or type quit.", file=sys.stderr
        )
    session, out = _native.Session(), sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            for command in filter(str.strip, line.partition("#")[0].split(";")):
                if command.split()[0].lower() == "quit":
                    return
                for reply in _replies(command, session, agent, name):
                    print(reply, file=out, flush=True)


def _replies(
    command: str, session: _native.Session, agent: Callable[[Game], Move], name: str
) -> Iterator[str]:
    keyword = command.split()[0].lower()
    if keyword in ("ugi", "uci"):
        yield f"id name {name}"
        yield from (line for line in session.run(keyword) if line.startswith(_OPTIONS))
        yield f"{keyword}ok"
    elif keyword == "isready":
        yield "readyok"
    elif keyword == "go" and session.run("query gameover") == ["response true"]:
        yield "bestmove none"
    elif keyword == "go":
        game = session.game()
        move = " ".join(to_text(agent(Game._of(game.copy())), game.rules.shape[1]).split())
        # An illegal move goes out as it is, for the referee to rule on.
        with contextlib.suppress(ValueError):
            game.play(move)
            move = " ".join(game.moves()[len(session.game().moves()) :])
        yield f"bestmove {move or 'none'}"
    elif keyword in _PASSED_ON:
        yield from session.run(command)
    elif keyword != "stop":
        yield f"error unknown-command {keyword[:40]!r} is not a UGI command"
