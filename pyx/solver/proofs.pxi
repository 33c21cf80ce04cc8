# The questions that are put to the search. The mirror explains their order.


cdef enum:
    UNASKED = -2
    FIRST_BUDGET = 512
    AMPLE_BUDGET = 4096


cdef struct Findings:
    Root root
    char players[2]  # The side to move comes first.
    char winner  # This and the next are 0 until they are known.
    int moves_left
    int lasts
    int answers[2]
    int move
    bint is_enough  # Whether the move is good enough to give if the time runs out.


@cython.final
cdef class ProofSearch:
    cdef State *state
    cdef Table table
    cdef ProofSearch leader  # Kept alive, for its table.

    def __cinit__(self, Position grid not None, limit, ProofSearch leader=None):
        self.state, self.leader = <State *>malloc(sizeof(State)), leader
        if not self.state:
            raise MemoryError
        self.state.table = &leader.table if leader else &self.table
        self.table.memory = limit.memory
        self.state.budget, self.state.progress = budget_for(limit), 0
        empty(&self.table)
        set_up(self.state, board_at(grid, NULL))
        if leader and not leader.table.lock:
            leader.table.claims = <uint8_t *>calloc(CLAIMS, 1)
            leader.table.lock = pythread.PyThread_allocate_lock()
            if not leader.table.lock:
                raise MemoryError

    def __dealloc__(self):
        free(self.table.entries)
        free(self.table.claims)
        if self.table.lock:
            pythread.PyThread_free_lock(self.table.lock)
        free(self.state)

    @property
    def progress(self):
        return self.state.progress


cdef void begin(Findings *proof, State *state, Board board) noexcept nogil:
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
    memset(state.pairing.mates, NOBODY, sizeof(state.pairing.mates))


cdef int ask(
    State *state, const Findings *proof, bint attacking, int within, int64_t nodes
) except -3 nogil:
    """UNASKED if the nodes run out."""
    state.budget.max_nodes = state.budget.nodes + nodes
    cdef int move = find_move(state, &proof.root, attacking, within)
    if state.budget.is_late:
        with gil:
            raise TimeoutError
    return UNASKED if is_spent(&state.budget) else move


cdef int find_length(
    State *state, Findings *proof, int64_t nodes, int up_to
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


cdef int find_any_win(State *state, Findings *proof, int64_t nodes) except -1 nogil:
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
    return 0


cdef int find_result(State *state, Findings *proof, int64_t nodes) except -1 nogil:
    find_any_win(state, proof, nodes)
    if not proof.winner:
        find_length(state, proof, min(nodes, AMPLE_BUDGET + nodes // 16), NO_LIMIT)
    return 0


cdef int prove(State *state, Findings *proof, int64_t max_nodes) except -1 nogil:
    cdef int64_t nodes = 0
    while not proof.winner and nodes < max_nodes:
        nodes = min(max(2 * nodes, <int64_t>FIRST_BUDGET), max_nodes)
        find_result(state, proof, nodes)
    if proof.winner:
        find_length(state, proof, NO_NODE_LIMIT, 2 * SHORT)
        proof.is_enough = True
        find_length(state, proof, min(<int64_t>AMPLE_BUDGET, max_nodes), NO_LIMIT)
    return 0


cdef int move_of(State *state, const Findings *proof) noexcept nogil:
    return likeliest_move(state, &proof.root) if proof.move == ANY_MOVE else proof.move


cdef void shuffle(int16_t *ranks, int count, Dice dice) noexcept nogil:
    cdef int cell, other
    for cell in range(count):
        other = roll(&dice, cell + 1) if cell else 0
        ranks[cell] = ranks[other]
        ranks[other] = count - 1 - cell


@cython.final
cdef class Proof:
    cdef ProofSearch search
    cdef Findings found

    def __cinit__(self, Position position not None, ProofSearch search not None):
        cdef int8_t marks[64]
        self.search = search
        begin(&self.found, search.state, board_of(position, marks))

    @property
    def winner(self):
        return chr(self.found.winner) if self.found.winner else None

    @property
    def moves_left(self):
        return self.found.moves_left or None

    def move(self):
        return move_of(self.search.state, &self.found)

    def find_result(self, int64_t nodes):
        with nogil:
            find_result(self.search.state, &self.found, nodes)

    def find_any_win(self, int64_t nodes):
        with nogil:
            find_any_win(self.search.state, &self.found, nodes)

    def find_length(self, int64_t nodes, int up_to=NO_LIMIT):
        with nogil:
            find_length(self.search.state, &self.found, nodes, up_to)


def solve(Position position not None, key, limit):
    cdef ProofSearch search = ProofSearch.__new__(ProofSearch, position, limit)
    cdef int8_t marks[64]
    cdef Findings proof
    begin(&proof, search.state, board_of(position, marks))
    if key is not None:
        shuffle(search.state.ranks, position.rows * position.cols, dice_for(key, 0))
    try:
        with nogil:
            prove(search.state, &proof, search.state.budget.max_nodes)
    except TimeoutError:
        if not proof.is_enough:
            raise
    if not proof.winner:
        return None
    return chr(proof.winner), move_of(search.state, &proof), proof.moves_left or None


def solve_boards(Position grid not None, marks, limit, winners, moves):
    cdef Board board = board_at(grid, items_of(marks))
    cdef ProofSearch search = ProofSearch(grid, limit)
    cdef uint32_t *winner = <uint32_t *>items_of(winners)
    cdef int16_t *move = <int16_t *>items_of(moves)
    cdef Py_ssize_t i, count = len(winners)
    cdef int64_t max_nodes = search.state.budget.max_nodes  # For each question.
    cdef Findings proof
    with nogil:
        for i in range(count):
            if winner[i] == c"?":
                empty(&search.table)
                begin(&proof, search.state, board)
                prove(search.state, &proof, max_nodes)
                if proof.winner:
                    winner[i], move[i] = proof.winner, move_of(search.state, &proof)
            board.marks += board.size
