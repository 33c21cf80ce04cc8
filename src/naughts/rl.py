"""The game for reinforcement learning, in PettingZoo's AEC API."""

from typing import Any, ClassVar

from naughts._arguments import integer_between
from naughts._numpy import Array, np
from naughts.position import Position, as_start

try:
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger
except ModuleNotFoundError as error:
    raise ImportError("naughts.rl needs PettingZoo: pip install pettingzoo") from error

_X, _O = "player_1", "player_2"
_REWARDS = {"X": {_X: 1, _O: -1}, "O": {_X: -1, _O: 1}, "D": {_X: 0, _O: 0}}
_PIXELS, _MARK_SIZE, _STROKE = 600, 0.6, 0.1  # The last two are shares of a cell.


class env(AECEnv):  # type: ignore[misc]
    """PettingZoo's tictactoe_v3, but from any `start` (default: empty 3x3)."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "naughts_v0",
        "render_modes": ["human", "rgb_array"],
        "render_fps": 1,
    }

    def __init__(self, start: Position | None = None, render_mode: str | None = None):
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError("render_mode must be None, 'human' or 'rgb_array'")
        self.render_mode, self.possible_agents = render_mode, [_X, _O]
        marks = np.asarray(start := as_start(start))
        planes = np.dstack([marks == 1, marks == -1]).astype(np.int8)
        self._start = start, planes, (marks.ravel() == 0).astype(np.int8)
        shapes = {"observation": planes.shape, "action_mask": (marks.size,)}
        self.action_spaces = {agent: Discrete(marks.size) for agent in (_X, _O)}
        self.observation_spaces = {
            agent: Dict({key: Box(0, 1, shapes[key], np.int8) for key in shapes})
            for agent in (_X, _O)
        }
        self.reset()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._position, planes, mask = self._start
        self._planes, self._mask = planes.copy(), mask.copy()
        self.agents, self.infos = [_X, _O], {_X: dict[str, Any](), _O: {}}
        self.rewards, self._cumulative_rewards = {_X: 0, _O: 0}, {_X: 0, _O: 0}
        self.terminations = {_X: False, _O: False}
        self.truncations = {_X: False, _O: False}
        self.agent_selection = _X if self._position.to_move == "X" else _O

    def observe(self, agent: str) -> dict[str, Array]:
        planes = self._planes if agent == _X else self._planes[..., ::-1]
        mask = self._mask.copy() if agent == self.agent_selection else self._mask * 0
        return {"observation": planes.copy(), "action_mask": mask}

    def step(self, action: Any) -> None:
        last = len(self._mask) - 1
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
        elif self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif self._mask[cell := integer_between(action, "action", 0, last)]:
            self._play(cell)
        else:
            EnvLogger.warn_on_illegal_move()
            self._end({_X: 0, _O: 0} | {self.agent_selection: -1})
            self.agent_selection, self.truncations = _X, {_X: True, _O: True}

    def _play(self, cell: int) -> None:
        is_o = self.agent_selection == _O
        self._planes.flat[2 * cell + is_o], self._mask[cell] = 1, 0
        self._position = self._position.play(cell)
        self.agent_selection = _X if is_o else _O
        if (result := self._position.winner()) != "-":
            self._end(_REWARDS[result])
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, int]) -> None:
        self.rewards, self._cumulative_rewards = dict(rewards), dict(rewards)
        self.terminations = {_X: True, _O: True}

    def render(self) -> "Array | None":
        if self.render_mode == "human":
            print(str(self._position).replace("/", "\n"), end="\n\n")
        return _picture(self._planes) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """There is no window, but PettingZoo wants this wherever there is `render`."""


def _picture(planes: Array) -> Array:
    across = abs(np.linspace(-1, 1, _PIXELS // max(planes.shape)))  # From the centre.
    far, near = np.maximum.outer(across, across), np.minimum.outer(across, across)
    cross = (far - near < 2 * _STROKE) & (far < _MARK_SIZE)
    ring = abs(np.hypot(far, near) - _MARK_SIZE) < _STROKE
    tiles = np.array([far == 1, cross | (far == 1), ring | (far == 1)])
    ink = np.block([list(row) for row in tiles[planes @ [1, 2]]])
    return np.dstack([np.where(ink, 0, 255)] * 3).astype(np.uint8)
