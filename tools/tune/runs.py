"""What the tuner's commands share: their options, and the record of what they made."""

import argparse
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import naughts
from naughts._shared.cores import usable_cores

CLONE = Path(__file__).parents[2]
SHARED, RECIPE = CLONE / "src/naughts/_shared", Path(__file__).with_name("recipe.txt")


def parser_for(module: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"python -m tools.tune.{module}", description=description
    )
    if (backend := naughts.backend_info()).name != "cython":
        parser.error(f"it needs the compiled backend: {backend.reason}")
    parser.add_argument("--seed", type=natural, default=1)
    return parser


def natural(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return number


def all_cores() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(usable_cores())


def command_of(program: str, options: argparse.Namespace, *names: str) -> str:
    """After the commit that it ran at, since the engine decides its result too."""
    git = "git", "describe", "--always", "--dirty", "--exclude=*"
    commit = subprocess.run(git, cwd=CLONE, capture_output=True, text=True).stdout
    words = [f"--{name} {getattr(options, name)}" for name in names]
    return " ".join([commit.strip() or "unknown", program, *words])


def save(name: str, made: bytes, commands: list[str], out: Path | None) -> None:
    """In place of the engine's own file, unless there is a folder for a trial."""
    recipe = RECIPE.read_text(encoding="utf-8") + "".join(f"{c}\n" for c in commands)
    (out or SHARED).mkdir(parents=True, exist_ok=True)
    ((out or SHARED) / name).write_bytes(made)
    (out / RECIPE.name if out else RECIPE).write_text(recipe, encoding="utf-8")
