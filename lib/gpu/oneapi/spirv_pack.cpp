#include "gpu/oneapi/spirv_pack.hpp"

#include <map>
#include <stdexcept>

namespace clpeak::gpu::oneapi {
namespace {

// Seven bits a byte, the lowest first.
void put_number(std::string& bytes, uint32_t number) {
  for (; number >= 0x80; number >>= 7) {
    bytes += static_cast<char>(number | 0x80);
  }
  bytes += static_cast<char>(number);
}

uint32_t take_number(std::string_view& bytes) {
  uint32_t number = 0;
  for (uint32_t shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.at(0));
    bytes.remove_prefix(1);
    number |= (byte & 0x7fU) << shift;
    if (byte < 0x80) {
      return number;
    }
  }
}

void put_piece(std::string& bytes, std::string_view piece) {
  put_number(bytes, static_cast<uint32_t>(piece.size()));
  bytes += piece;
}

std::string_view take_piece(std::string_view& bytes) {
  const uint32_t size = take_number(bytes);
  const std::string_view piece = bytes.substr(0, size);
  bytes.remove_prefix(piece.size());
  return piece;
}

// The sign goes into the lowest bit, so that small steps down are short too.
uint32_t fold_sign(uint32_t difference) {
  return difference << 1 ^ (0U - (difference >> 31));
}

uint32_t unfold_sign(uint32_t folded) {
  return folded >> 1 ^ (0U - (folded & 1));
}

// By an instruction's first word, which holds its length and its opcode.
class LastOperands {
 public:
  Spirv& of(uint32_t first_word) {
    return operands_.try_emplace(first_word, (first_word >> 16) - 1).first->second;
  }

 private:
  std::map<uint32_t, Spirv> operands_;
};

Spirv unpack(std::string_view bytes) {
  Spirv module;
  while (module.size() < spirv_header_words) {
    module.push_back(take_number(bytes));
  }
  LastOperands last;
  while (!bytes.empty()) {
    const uint32_t opcode = take_number(bytes);
    module.push_back(take_number(bytes) << 16 | opcode);
    for (uint32_t& operand : last.of(module.back())) {
      operand += unfold_sign(take_number(bytes));
      module.push_back(operand);
    }
  }
  return module;
}

}  // namespace

std::vector<std::span<const uint32_t>> instructions_of(const Spirv& module) {
  std::vector<std::span<const uint32_t>> instructions;
  for (size_t at = spirv_header_words; at < module.size(); at += instructions.back().size()) {
    const size_t length = module[at] >> 16;
    if (length == 0 || length > module.size() - at) {
      throw std::runtime_error("the SPIR-V is cut short");
    }
    instructions.push_back(std::span(module).subspan(at, length));
  }
  return instructions;
}

void add_to_pack(std::string& pack, std::string_view name, const Spirv& module) {
  std::string bytes;
  for (size_t at = 0; at < spirv_header_words; ++at) {
    put_number(bytes, module.at(at));
  }
  LastOperands last;
  for (const auto words : instructions_of(module)) {
    put_number(bytes, opcode_of(words));
    put_number(bytes, words[0] >> 16);
    size_t at = 1;
    for (uint32_t& operand : last.of(words[0])) {
      put_number(bytes, fold_sign(words[at] - operand));
      operand = words[at++];
    }
  }
  put_piece(pack, name);
  put_piece(pack, bytes);
}

Spirv find_in_pack(std::string_view pack, std::string_view name) {
  while (!pack.empty()) {
    const bool is_wanted = take_piece(pack) == name;
    const std::string_view bytes = take_piece(pack);
    if (is_wanted) {
      return unpack(bytes);
    }
  }
  return {};
}

}  // namespace clpeak::gpu::oneapi
