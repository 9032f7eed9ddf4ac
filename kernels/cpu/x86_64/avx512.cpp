#include "cpu/x86_64/avx_instructions.hpp"

namespace clpeak::cpu {

// Two units with a latency of four need eight chains; the rest is slack for the scheduler.
constinit const KernelTable avx512_kernels = make_table<Avx<64, 14>>("avx512");

}  // namespace clpeak::cpu
