#include "cpu/x86_64/avx_instructions.hpp"

namespace clpeak::cpu {

// Two units with a latency of five need ten chains; twelve and the operands fit in 16 registers.
constinit const KernelTable avx2_kernels = make_table<Avx<32, 12>>("avx2_fma");

}  // namespace clpeak::cpu
