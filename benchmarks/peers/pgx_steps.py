"""pgx's tic_tac_toe, jitted in each of the ways that we know."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import jax
import jax.numpy as jnp
import numpy as np
import pgx

jax.config.update("jax_cpu_enable_async_dispatch", False)  # Quicker on one core.
_GAME = pgx.make("tic_tac_toe")
_START = _GAME.init(jax.random.key(0))


def _step(state: pgx.State, move: jax.Array) -> tuple[pgx.State, jax.Array, jax.Array]:
    """Its own auto_reset is slower, since that draws a random key for each board."""
    state = _GAME.step(state, move)
    restarted = jax.tree.map(partial(jnp.where, state.terminated), _START, state)
    return restarted, state.rewards.max(), state.terminated


def _seen(state: pgx.State, rewards: jax.Array, done: jax.Array) -> tuple:
    return rewards, done, state.legal_action_mask, state.observation


def _replay(step: Callable, start: pgx.State, moves: list[jax.Array], n: int) -> tuple:
    for _ in range(n):
        state = jax.tree.map(jnp.copy, start)
        for cells in moves:
            state, rewards, done = step(state, cells)
        jax.block_until_ready(state)
    return _seen(state, rewards, done)


def replays(moves: np.ndarray) -> Iterator[Callable[[int], tuple]]:
    """Each makes every row of moves, and leaves what it sees in JAX's own arrays."""
    start = jax.tree.map(lambda leaf: leaf[None].repeat(moves.shape[1], 0), _START)
    forms = [(jax.vmap(_step), start, moves)]
    if moves.shape[1] == 1:
        forms.append((_step, _START, moves[:, 0]))
    for (step, start, rows), donated in product(forms, [(), 0]):
        rows = [jnp.asarray(row, jnp.int32) for row in rows]
        yield partial(_replay, jax.jit(step, donate_argnums=donated), start, rows)


@jax.jit
def scan(moves: jax.Array) -> tuple:
    """What it sees after each move on one board, with no return to Python between."""

    def step(state: pgx.State, move: jax.Array) -> tuple[pgx.State, tuple]:
        after = _step(state, move)
        return after[0], _seen(*after)

    return jax.lax.scan(step, _START, moves)[1]
