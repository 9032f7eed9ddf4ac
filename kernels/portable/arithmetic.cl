// The multiply-add kernel of lib/specs/arithmetic.hpp.

#define CELLS (CHAINS * LANES / CELL_LANES)

typedef union {
  cell_t whole;
  lane_t lane[CELL_LANES];
} lanes_t;

FUNCTION cell_t operand(uint low, uint high) {
  lanes_t cell;
  UNROLLED for (int lane = 0; lane < CELL_LANES; ++lane) {
    cell.lane[lane] = OPERAND(low, high, lane);
  }
  return cell.whole;
}

KERNEL(GLOBAL uint* out, GLOBAL const int* seeds, GIVEN a_low, GIVEN a_high, GIVEN b_low,
       GIVEN b_high, GIVEN trips) {
  const cell_t a = operand(a_low, a_high);
  const cell_t b = operand(b_low, b_high);
  seeds += ITEM % SEED_PERIOD;
  cell_t x[CELLS];
  UNROLLED for (int cell = 0; cell < CELLS; ++cell) {
    lanes_t loaded;
    UNROLLED for (int lane = 0; lane < CELL_LANES; ++lane) {
      loaded.lane[lane] = FROM_SEED(seeds[(cell * CELL_LANES + lane) * SEED_PERIOD]);
    }
    x[cell] = loaded.whole;
  }

  const uint2 start = read_stopwatch();
  NOT_UNROLLED for (uint left = trips; left != 0; --left) {
    UNROLLED for (int round = 0; round < ROUNDS; ++round) {
      UNROLLED for (int cell = 0; cell < CELLS; ++cell) {
#if RECURRENCE == COUPLED
        x[cell] = STEP(x[(cell + CELLS / 2) % CELLS], cell < CELLS / 2 ? a : b, x[cell]);
#elif RECURRENCE == SCALED
        x[cell] = STEP(x[cell], cell < CELLS / 2 ? a : b, x[(cell + CELLS / 2) % CELLS]);
#else
        x[cell] = STEP(x[cell], round % 2 == 0 ? a : b, round % 2 == 0 ? b : a);
#endif
      }
    }
  }
  store_stopwatch(out, ITEM, start);

  uint sum = 0;
  UNROLLED for (int cell = 0; cell < CELLS; ++cell) {
    lanes_t result;
    result.whole = x[cell];
    UNROLLED for (int lane = 0; lane < CELL_LANES; ++lane) {
      sum = sum * 31 + (WORD(result.lane[lane]) & WORD_MASK);
    }
  }
  out[STOPWATCH_WORDS + ITEM] = sum;
}
