/* For sets that cannot compress a vector: for each mask of 32-bit lanes, the shuffle
 * that moves those lanes to the front, and how many they are. The set defines
 * that shuffle, PERMUTE32, and LANE_INDEX(lane), which is how it names a lane. */

enum { MASKS = 1 << sizeof(Vector) / 4 };

static uint32_t packing[MASKS][sizeof(Vector) / 4];
static uint8_t packed[MASKS];

static void fill_packing(void)
{
    for (int mask = 0; mask < MASKS; mask++) {
        uint8_t count = 0;
        for (uint32_t lane = 0; lane < sizeof(Vector) / 4; lane++)
            if (mask >> lane & 1)
                packing[mask][count++] = LANE_INDEX(lane);
        packed[mask] = count;
    }
}

INLINE uint32_t *KEEP32_BELOW(uint32_t *to, Vector v, uint32_t limit)
{
    const size_t mask = BELOW32(v, limit);
    STORE(to, PERMUTE32(v, LOAD(packing[mask])));
    return to + packed[mask];
}
