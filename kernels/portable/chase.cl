// The kernels of lib/specs/chase.hpp.

#define LINK 0
#define FOLLOW_PAST_L1 2
#define MARK 3

#if OPERATION == LINK

KERNEL void KERNEL_NAME(GLOBAL uint* out, GLOBAL uint* nodes, uint first_node, uint node_mask) {
  const uint node = (ITEM + first_node) & node_mask;
  nodes[node * NODE_WORDS] = ((node * MULTIPLIER + INCREMENT) & node_mask) * NODE_WORDS;
}

#elif OPERATION == MARK

KERNEL void KERNEL_NAME(GLOBAL uint* out, GLOBAL const uint* nodes, uint word, uint place) {
  if (word != 0 && ITEM == 0) {
    out[STOPWATCH_WORDS + place] = word;
  }
}

#else

#if OPERATION == FOLLOW_PAST_L1
#define NODE PAST_L1 uint
#else
#define NODE uint
#endif

KERNEL void KERNEL_NAME(GLOBAL uint* out, GLOBAL const NODE* nodes, uint word, uint trips) {
  if (ITEM != 0) {
    return;
  }
  word += LOCAL_ITEM;  // zero, but it keeps the loads off a scalar unit's own cache
  const uint2 start = read_stopwatch();
  NOT_UNROLLED for (; trips != 0; --trips) {
    UNROLLED for (uint step = 0; step < STEPS; ++step) { word = nodes[word]; }
  }
  store_stopwatch(out, start);
  out[STOPWATCH_WORDS] = word;
}

#endif
