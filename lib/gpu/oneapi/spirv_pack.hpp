// Many SPIR-V modules in one small file. Unrolled loops repeat an instruction with its numbers a
// little higher, so each word is kept as its difference from that in the last such instruction.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak::gpu::oneapi {

using Spirv = std::vector<uint32_t>;

inline constexpr size_t spirv_header_words = 5;
inline constexpr const char* spirv_pack_name = "oneapi.pack";

std::vector<std::span<const uint32_t>> instructions_of(const Spirv& module);

inline uint32_t opcode_of(std::span<const uint32_t> instruction) {
  return instruction[0] & 0xffff;
}

void add_to_pack(std::string& pack, std::string_view name, const Spirv& module);

// Empty if it is not there. The pack is the build's own, and is trusted.
Spirv find_in_pack(std::string_view pack, std::string_view name);

}  // namespace clpeak::gpu::oneapi
