"""The docs' examples that need PyTorch or JAX."""

import re
import runpy
from pathlib import Path

import jax
import torch

from helpers import first_cells
from naughts import Position, simulate

DOCS = Path(__file__).parents[2] / "docs"


def programs_in(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"(?s)```python\n(.*?)```", text)


def test_self_play_learns_to_beat_level_3(tmp_path, monkeypatch, capsys):
    learner, rating = programs_in("recipes.md")
    assert len(learner.splitlines()) < 60
    (tmp_path / "learner.py").write_text(learner)
    (tmp_path / "rating.py").write_text(rating)
    monkeypatch.syspath_prepend(tmp_path)
    torch.manual_seed(1)
    runpy.run_path(str(tmp_path / "rating.py"))
    low = re.search(r"Level 3: .* score .*? \(([\d.]+)%", capsys.readouterr().out)[1]
    assert float(low) > 50


def test_padding_keeps_jax_from_compiling_again():
    names, compiled, grid = {}, [], Position.empty(9, k=5)
    exec(*programs_in("strategies.md"), names)
    jax.monitoring.register_event_duration_secs_listener(
        lambda event, *_, **__: compiled.append("backend_compile" in event)
    )
    tally = simulate(10_000, grid, x=names["player"], seed=1)
    assert tally == simulate(10_000, grid, x=first_cells, seed=1)
    assert 0 < sum(compiled) <= 13
