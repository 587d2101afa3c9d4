"""srdgen as a shell starts it: quotes, and streams that are closed or full."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from processes import SRDGEN, posix_only
from srdgen.cli import quoting
from support import make_project, run

SHELLS = {"bash": ["--norc", "--noprofile"], "zsh": ["--no-rcs"]}
FORMULAS = ["max(d8!, d6!)", "d6!", "2d6!!", "d6!>=5", '"a" != "b"', "'a' == 'a' and d6! > 2"]


def typed_into(shell, lines, home):
    """What an interactive shell prints. Only there does "!" search the history."""
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed.")
    setup = f'srdgen() {{ {shlex.join(SRDGEN)} "$@"; }}'
    done = subprocess.run(
        [shell, *SHELLS[shell], "-i"],
        input="\n".join([setup, *lines, ""]),
        env=os.environ | {"HOME": str(home)},
        cwd=home,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,  # away from the terminal that runs the tests
        check=False,
    )
    return done.stdout + done.stderr


@posix_only
@pytest.mark.parametrize("shell", SHELLS)
def test_the_advice_works_in_an_interactive_shell(shell, tmp_path):
    [advised] = [line for line in run("odds", "--help").stdout.splitlines() if "in bash" in line]
    echoes = [f"printf '<%s>' {quoting.for_shell(formula)}" for formula in FORMULAS]
    output = typed_into(shell, [advised.removesuffix("in bash and zsh"), *echoes], tmp_path)
    assert "max(d8!, d6!): average" in output
    assert [formula for formula in FORMULAS if f"<{formula}>" not in output] == []
    assert "event not found" in typed_into(shell, ['echo "max(d8!, d6!)"'], tmp_path)


@posix_only
def test_a_formula_that_the_shell_has_split_is_advised_in_quotes_that_work():
    assert "in quotes: 'd6! + 1'" in run("odds", "d6!", "+", "1", status=2).stderr


def test_advice_on_windows(monkeypatch):
    monkeypatch.setattr(quoting, "_is_windows_shell", lambda: True)
    assert quoting.for_shell('hit("orc") + d6!') == "\"hit('orc') + d6!\""
    assert "Use double ones" in run("odds", "'max(d8!,", "d6!)'", status=1).stderr
    assert "Use double ones" in run("odds", "'d6!'").stderr
    assert run("odds", "'a' == 'a'").stderr == ""


def redirected(command, folder):
    line = f"{shlex.join(SRDGEN)} {command}"
    return subprocess.run(
        ["sh", "-c", line], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )


@posix_only
@pytest.mark.parametrize("command", ["odds d6", "roll d6 --format json", "creatures --format csv"])
def test_a_closed_stdout(command, tmp_path):
    done = redirected(f"{command} >&-", make_project(tmp_path, "creatures: [{name: Rat}]"))
    assert (done.returncode, done.stderr) == (
        1,
        "The output cannot be printed, since stdout is closed.\n",
    )


@posix_only
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
@pytest.mark.parametrize("command", ["odds d6", "odds d1000 --format csv", "--help", "odds -h"])
def test_a_full_stdout(command, tmp_path):
    done = redirected(f"{command} >/dev/full", tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "the disk that it is sent to is full" in done.stderr


@posix_only
def test_a_stream_that_is_not_needed_may_be_closed(tmp_path):
    assert "average 3.5" in redirected("odds d6 2>&-", tmp_path).stdout
    assert redirected("init new --example blank >&-", tmp_path).returncode == 0
    assert redirected("odds d5000 --format csv | head -1", tmp_path).stderr == ""
