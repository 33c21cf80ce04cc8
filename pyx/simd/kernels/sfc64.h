/* Chris Doty-Humphrey's SFC64 generator, one to each 64-bit lane. */

typedef struct {
    Vector a, b, c, counter;
} Sfc64;

INLINE Vector draw(Sfc64 *g)
{
    Vector bits = ADD64(ADD64(g->a, g->counter), g->b);
    g->counter = ADD64(g->counter, EACH64(1));
    g->a = XOR(g->b, RIGHT64(g->b, 11));
    g->b = ADD64(g->c, LEFT64(g->c, 3));
    g->c = ADD64(ROTATE64_BY_24(g->c), bits);
    return bits;
}

/* A step can be undone, and the counters move together, so generators with different
 * seeds never reach the same state. */
INLINE Sfc64 seeded(uint64_t key, uint64_t block, uint64_t first_group)
{
    static const uint64_t LANE_NUMBERS[WIDEST_VECTOR / 8] = {0, 1, 2, 3, 4, 5, 6, 7};
    Vector groups = ADD64(EACH64(first_group), LOAD(LANE_NUMBERS));
    Sfc64 generator = {EACH64(key), EACH64(block), groups, EACH64(1)};
    for (int i = 0; i < WARM_UP; i++)
        draw(&generator);
    return generator;
}
