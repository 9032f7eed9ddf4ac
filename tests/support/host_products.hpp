// Matrix products from the words that a device is given, apart from the library's references.
#pragma once

#include <span>
#include <vector>

#include "specs/gemm.hpp"
#include "specs/matrix.hpp"

namespace clpeak::test {

enum class Slip {
  none,
  pairs_the_wrong_k,
  transposes,
  does_less,  // leaves out one product of a round, or a quarter of a GEMM's k
};

// The accumulators of one team.
std::vector<uint32_t> team_products(const MatrixKernel& kernel, std::span<const uint32_t> operands,
                                    uint32_t trips, Slip slip);

// The words of C from `first_word` on.
void gemm_words(const GemmSpec& spec, std::span<const uint32_t> a, std::span<const uint32_t> b,
                Slip slip, uint64_t first_word, std::span<uint32_t> c);

}  // namespace clpeak::test
