// Every call of the Driver API succeeds and does nothing, unless cuda_cards.cpp defines it.
#include "gpu/cuda_hip/driver.hpp"

using namespace clpeak::gpu::cuda_hip;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators
#define CLPEAK_DEFINE(name, symbol, parameters)       \
  extern "C" [[gnu::weak]] Status symbol parameters { \
    return 0;                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)
CLPEAK_CUDA_FUNCTIONS(CLPEAK_DEFINE)
CLPEAK_CUDA_LIBRARY_FUNCTIONS(CLPEAK_DEFINE)
