import doctest
import re
import subprocess
import sys

import fourfall
import pytest


def test_perfect_play_is_graded_perfect_and_bad_play_is_not():
    perfect = fourfall.grade(fourfall.best_move, positions=30)
    assert [(stage.positions, stage.kept, stage.best) for stage in perfect.stages] == [(10, 10, 10)] * 3

    def worst(game):
        values = fourfall.analyze(game)
        return min(values, key=values.get)

    report = fourfall.grade(worst, positions=9, size="5x5")
    assert (report.overall.kept, len(report.mistakes)) == (0, 9)
    assert str(report).splitlines()[-1].split() == ["all", "9", "0%", "0%", "0"]
    assert fourfall.grade(lambda _: 99, positions=6, variant="popout", size="4x4").overall.illegal == 6
    with pytest.raises(TypeError, match="None is not a move"):
        fourfall.grade(lambda _: None)


def test_a_served_agent_speaks_ugi_whatever_it_prints():
    script = "import fourfall; fourfall.serve(lambda game: print('thinking') or game.legal_moves()[-1], name='last')"
    commands = (
        "ugi\nsetoption name Variant value popout\nisready\nposition startpos moves 4 4\ngo movetime 5\n"
    )
    commands += "position startpos moves 9\ngo\nposition startpos; go\nquit\ngo\n"
    run = subprocess.run(
        [sys.executable, "-I", "-c", script], input=commands, capture_output=True, text=True, check=True
    )
    lines = [
        line for line in run.stdout.splitlines() if not line.startswith(("option", "error illegal-move"))
    ]
    assert lines == ["id name last", "ugiok", "readyok", "bestmove p4", "bestmove none", "bestmove 7"]
    assert run.stderr == "thinking\n" * 2


def test_the_manuals_bot_is_graded_and_plays_in_the_referee(root, program, tmp_path):
    manual = (root / "docs/libraries.md").read_text(encoding="utf-8")
    [bot] = re.findall(r"```python\n(# mybot\.py\n.*?)```", manual, re.DOTALL)
    assert len([line for line in bot.splitlines() if line and not line.startswith("#")]) <= 10
    (tmp_path / "mybot.py").write_text(bot)

    def run(start):
        [command] = re.findall(f"^({start}.*?)(?: +#.*)?$", manual, re.MULTILINE)
        first, *rest = command.replace("python3", sys.executable).split()
        words = [program(first) if first == "referee" else first, *rest]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert run("python3 mybot.py").splitlines()[-1].split()[:2] == ["all", "300"]
    assert "Games: 20," in run("referee --games")


def test_the_examples_are_what_python_prints(root):
    manual = (root / "docs/libraries.md").read_text(encoding="utf-8").replace("```", "")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    runner.run(doctest.DocTestParser().get_doctest(manual, {}, "manual", None, 0))
    for owner in fourfall, fourfall.Game:
        runner.run(
            doctest.DocTestParser().get_doctest(
                owner.__doc__, {"Game": fourfall.Game}, owner.__name__, None, 0
            )
        )
    assert runner.failures == 0 and runner.tries > 12
