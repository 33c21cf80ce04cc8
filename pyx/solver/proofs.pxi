# The questions that are put to the search. The mirror explains their order.

from contextlib import suppress


cdef enum:
    UNASKED = -2
    SHORT = 3
    FIRST_BUDGET = 256
    AMPLE_BUDGET = 4096


cdef struct Proof:
    Root root
    char players[2]  # The side to move comes first.
    char winner  # This and the next are 0 until they are known.
    int moves_left
    int lasts
    int answers[2]
    int move
    bint is_enough  # Whether the move is good enough to give if the time runs out.


@cython.final
cdef class _Memory:
    cdef State *state
    cdef int64_t max_nodes  # For each question.

    def __dealloc__(self):
        if self.state:
            free(self.state.table.entries)
        free(self.state)


cdef _Memory memory_for(Board board, limit):
    cdef _Memory memory = _Memory.__new__(_Memory)
    memory.state = <State *>malloc(sizeof(State))
    if not memory.state:
        raise MemoryError
    memory.state.table = Table(NULL, 0, 0)
    memory.state.budget = budget_for(limit)
    memory.max_nodes = memory.state.budget.max_nodes
    empty(&memory.state.table)
    set_up(memory.state, board)
    return memory


cdef void begin(Proof *proof, const State *state, Board board) noexcept nogil:
    cdef uint64_t xs = 0, os = 0
    cdef int cell
    for cell in range(board.size):
        xs |= <uint64_t>(board.marks[cell] > 0) << cell
        os |= <uint64_t>(board.marks[cell] < 0) << cell
    if popcount(xs) > popcount(os):
        proof.root, proof.players = root_of(state, os, xs), [c"O", c"X"]
    else:
        proof.root, proof.players = root_of(state, xs, os), [c"X", c"O"]
    proof.winner = proof.moves_left = proof.lasts = proof.is_enough = 0
    proof.answers, proof.move = [UNASKED, UNASKED], ANY_MOVE


cdef int ask(
    State *state, const Proof *proof, bint attacking, int within, int64_t nodes
) except -3 nogil:
    """UNASKED if the nodes run out."""
    state.budget.max_nodes = state.budget.nodes + nodes
    cdef bint by_rank = attacking and within <= SHORT
    cdef int move = find_move(state, &proof.root, attacking, within, by_rank)
    if state.budget.is_late:
        with gil:
            raise TimeoutError
    return UNASKED if is_spent(&state.budget) else move


cdef int find_length(
    State *state, Proof *proof, int64_t nodes, int up_to
) except -1 nogil:
    cdef int move
    cdef char attacker
    cdef bint attacking
    up_to = min(up_to, popcount(proof.root.open))
    while proof.winner != c"D" and not proof.moves_left and proof.lasts < up_to:
        attacker, attacking = proof.players[proof.lasts % 2], proof.lasts % 2 == 0
        if not proof.winner or proof.winner == attacker:
            move = ask(state, proof, attacking, proof.lasts // 2 + 1, nodes)
            if move == UNASKED:
                break
            if move != NO_MOVE:
                proof.move = move
            if (move != NO_MOVE) == attacking:
                proof.winner, proof.moves_left = attacker, proof.lasts + 1
        proof.lasts += 1
    return 0


cdef int find_result(State *state, Proof *proof, int64_t nodes) except -1 nogil:
    cdef int attacking
    for attacking in range(1, -1, -1):
        if not proof.winner and proof.answers[attacking] == UNASKED:
            proof.answers[attacking] = ask(state, proof, attacking, NO_LIMIT, nodes)
            if proof.answers[True] >= 0:
                proof.winner, proof.move = proof.players[0], proof.answers[True]
            elif proof.answers[False] == NO_MOVE:
                proof.winner = proof.players[1]
            elif proof.answers[True] == NO_MOVE and proof.answers[False] >= 0:
                proof.winner, proof.move = c"D", proof.answers[False]
    if not proof.winner:
        find_length(state, proof, min(nodes, AMPLE_BUDGET + nodes // 16), NO_LIMIT)
    return 0


cdef inline int64_t next_budget(int64_t last, int64_t most) noexcept nogil:
    return min(max(2 * last, <int64_t>FIRST_BUDGET), most)


cdef int prove(State *state, Proof *proof, int64_t max_nodes) except -1 nogil:
    cdef int64_t nodes = 0
    while not proof.winner and nodes < max_nodes:
        nodes = next_budget(nodes, max_nodes)
        find_result(state, proof, nodes)
    if proof.winner:
        find_length(state, proof, NO_NODE_LIMIT, 2 * SHORT)
        proof.is_enough = True
        find_length(state, proof, min(<int64_t>AMPLE_BUDGET, max_nodes), NO_LIMIT)
    return 0


cdef int move_of(State *state, const Proof *proof) noexcept nogil:
    return likeliest_move(state, &proof.root) if proof.move == ANY_MOVE else proof.move


cdef void shuffle(int8_t *ranks, int count, Dice dice) noexcept nogil:
    cdef int cell, other
    for cell in range(count):
        other = roll(&dice, cell + 1) if cell else 0
        ranks[cell] = ranks[other]
        ranks[other] = count - 1 - cell


def solve(Position position not None, key, limit):
    cdef int8_t marks[64]
    cdef Board board = board_of(position, marks)
    cdef _Memory memory = memory_for(board, limit)
    cdef Proof proof
    if key is not None:
        shuffle(memory.state.ranks, board.size, dice_for(key, 0))
    try:
        with nogil:
            begin(&proof, memory.state, board)
            prove(memory.state, &proof, memory.max_nodes)
    except TimeoutError:
        if not proof.is_enough:
            raise
    if not proof.winner:
        return None
    return chr(proof.winner), move_of(memory.state, &proof), proof.moves_left or None


def solve_boards(Position grid not None, marks, limit, winners, moves):
    cdef Board board = board_at(grid, items_of(marks))
    cdef _Memory memory = memory_for(board, limit)
    cdef uint32_t *winner = <uint32_t *>items_of(winners)
    cdef int16_t *move = <int16_t *>items_of(moves)
    cdef Py_ssize_t i, count = len(winners)
    cdef Proof proof
    with nogil:
        for i in range(count):
            if winner[i] == c"?":
                empty(&memory.state.table)
                begin(&proof, memory.state, board)
                prove(memory.state, &proof, memory.max_nodes)
                if proof.winner:
                    winner[i], move[i] = proof.winner, move_of(memory.state, &proof)
            board.marks += board.size


cdef int prove_all(
    State *state, Proof *proofs, int count, int64_t max_nodes
) except -1 nogil:
    cdef int i, unsettled = count
    cdef int64_t nodes = 0
    for i in range(count):
        find_length(state, &proofs[i], FIRST_BUDGET, 2)
    for i in range(count):
        find_length(state, &proofs[i], FIRST_BUDGET, 2 * SHORT)
    while unsettled and nodes < max_nodes:
        nodes, unsettled = next_budget(nodes, max_nodes), 0
        for i in range(count):
            if not proofs[i].winner:
                find_result(state, &proofs[i], nodes)
            unsettled += not proofs[i].winner
    nodes, unsettled = 0, count
    while unsettled and nodes < max_nodes:
        nodes, unsettled = next_budget(nodes, max_nodes), 0
        for i in range(count):
            find_length(state, &proofs[i], nodes, NO_LIMIT)
            unsettled += proofs[i].winner != c"D" and not proofs[i].moves_left
    return 0


def prove_moves(Position position not None, list cells, limit):
    cdef int8_t marks[64]
    cdef _Memory memory = memory_for(board_of(position, marks), limit)
    cdef Proof proofs[64]
    cdef int i, count = len(cells)
    for i in range(count):
        begin(&proofs[i], memory.state, board_of(position.after(cells[i]), marks))
    with suppress(TimeoutError), nogil:
        prove_all(memory.state, proofs, count, memory.max_nodes)
    return [
        (chr(proof.winner) if proof.winner else None, proof.moves_left or None)
        for proof in proofs[:count]
    ]
