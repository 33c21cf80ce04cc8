"""What the kernels share: the position, lines, bits, random streams and budgets."""

from naughts._pure.core.lines import find_lines
from naughts._pure.core.position import Position
from naughts._pure.core.tactics import busiest_cells, winning_moves
