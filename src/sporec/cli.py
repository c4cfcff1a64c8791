"""The `sporec` command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import sporec


def _python(arguments: Sequence[str]) -> NoReturn:
    """Become Python, with the alias first on its path, and on that of any Python it starts."""
    path = os.pathsep.join(filter(None, [str(Path(__file__).with_name("forced")), os.environ.get("PYTHONPATH")]))
    os.execve(sys.executable, [sys.executable, *arguments], {**os.environ, "PYTHONPATH": path})


def main(argv: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="sporec", description="Compiles MindSpore programs.", epilog="example: sporec python train.py"
    )
    parser.add_argument("--version", action="version", version=f"sporec {sporec.__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser(
        "python", help="run Python, with `import mindspore` giving sporec even if MindSpore is installed"
    )
    parser.parse_args(arguments[:1])  # the rest belongs to Python
    _python(arguments[1:])
