#include "cpu/features.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <initializer_list>

#include "core/text.hpp"
#include "os/host.hpp"

namespace clpeak::cpu {
namespace {

enum Register { eax, ebx, ecx, edx };

constexpr uint32_t osxsave_bit = 27;

bool bit(uint32_t word, uint32_t position) {
  return (word >> position & 1) != 0;
}

std::string text_in(std::initializer_list<uint32_t> words) {
  std::string text;
  for (const uint32_t word : words) {
    for (int shift = 0; shift < 32; shift += 8) {
      text += static_cast<char>(word >> shift);
    }
  }
  return text;
}

std::string brand(const Cpuid& cpuid) {
  std::string text;
  if (cpuid(0x80000000)[eax] >= 0x80000004) {
    for (uint32_t leaf = 0x80000002; leaf <= 0x80000004; ++leaf) {
      const auto words = cpuid(leaf);
      text += text_in({words[eax], words[ebx], words[ecx], words[edx]});
    }
  }
  return std::string(trim(text.substr(0, text.find('\0'))));
}

}  // namespace

Features decode_x86(const Cpuid& cpuid, uint64_t saved_state) {
  const auto first = cpuid(0);
  const uint32_t basic = cpuid(1)[ecx];
  const uint32_t extended = first[eax] >= 7 ? cpuid(7)[ebx] : 0;
  const bool saves_ymm = bit(basic, osxsave_bit) && (saved_state & 0x06) == 0x06;
  const bool saves_zmm = saves_ymm && (saved_state & 0xe0) == 0xe0;
  const bool avx2_fma = saves_ymm && bit(basic, 28) && bit(basic, 12) && bit(extended, 5);
  return {.vendor = text_in({first[ebx], first[edx], first[ecx]}),
          .name = brand(cpuid),
          .avx2_fma = avx2_fma,
          .avx512 = avx2_fma && saves_zmm && bit(extended, 16)};
}

Features detect_features() {
  Features features;
#if defined(__x86_64__)
  const Cpuid cpuid = [](uint32_t leaf) {
    std::array<uint32_t, 4> words{};
    __cpuid_count(leaf, 0, words[eax], words[ebx], words[ecx], words[edx]);
    return words;
  };
  uint32_t low = 0;
  uint32_t high = 0;
  if (bit(cpuid(1)[ecx], osxsave_bit)) {
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  }
  features = decode_x86(cpuid, uint64_t{high} << 32 | low);
#endif
  if (features.name.empty()) {
    features.name = os::machine_name() + " CPU";
  }
  return features;
}

std::vector<const KernelTable*> usable_kernels([[maybe_unused]] const Features& features) {
  std::vector<const KernelTable*> tables{&portable_kernels};
#if defined(__x86_64__)
  if (features.avx2_fma) {
    tables.push_back(&avx2_kernels);
  }
  if (features.avx512) {
    tables.push_back(&avx512_kernels);
  }
#endif
  return tables;
}

}  // namespace clpeak::cpu
