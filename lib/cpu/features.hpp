// What the processor is and which kernels it can run.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cpu/kernel_table.hpp"

namespace clpeak::cpu {

struct Features {
  std::string vendor;
  std::string name;
  bool avx2_fma = false;
  bool avx512 = false;
};

// Gives eax, ebx, ecx and edx for a leaf's first subleaf.
using Cpuid = std::function<std::array<uint32_t, 4>(uint32_t leaf)>;

// A pure function, so that tests replay recorded machines. `saved_state` is XCR0: an instruction
// set counts only if the system saves its registers.
Features decode_x86(const Cpuid& cpuid, uint64_t saved_state);

Features detect_features();

// From the narrowest to the widest.
std::vector<const KernelTable*> usable_kernels(const Features& features);

}  // namespace clpeak::cpu
