// The kernels of lib/specs/chase.hpp.

#define LINK 0
#define FOLLOW_PAST_L1 2
#define MARK 3

#if OPERATION == LINK

KERNEL(GLOBAL uint* out, GLOBAL uint* nodes, GIVEN first_node, GIVEN node_mask) {
  const uint node = (ITEM + first_node) & node_mask;
  nodes[node * NODE_WORDS] = ((node * MULTIPLIER + INCREMENT) & node_mask) * NODE_WORDS;
}

#elif OPERATION == MARK

KERNEL(GLOBAL uint* out, GLOBAL const uint* nodes, GIVEN word, GIVEN place) {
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

KERNEL(GLOBAL uint* out, GLOBAL const NODE* nodes, GIVEN first_word, GIVEN trips) {
  if (ITEM != 0) {
    return;
  }
  // The second is zero, but it keeps the loads off a scalar unit's own cache.
  uint word = first_word + LOCAL_ITEM;
  const uint2 start = read_stopwatch();
  NOT_UNROLLED for (uint left = trips; left != 0; --left) {
    UNROLLED for (uint step = 0; step < STEPS; ++step) { word = nodes[word]; }
  }
  store_stopwatch(out, ITEM, start);
  out[STOPWATCH_WORDS] = word;
}

#endif
