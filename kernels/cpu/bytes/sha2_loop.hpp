// Feeds message streams through a SHA-2 compression function.
#pragma once

#include "cpu/bytes/memory_access.hpp"
#include "cpu/bytes/sha2_constants.hpp"

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

template <class Sha, class State>
void write_digest(const State& state, uint8_t* answer) {
  typename Sha::Word words[8];
  state.read(words);
  for (const auto word : words) {
    for (size_t byte = sizeof word; byte-- != 0;) {
      *answer++ = static_cast<uint8_t>(word >> 8 * byte);
    }
  }
}

// State is made from the eight working words, has `compress(block)`, and gives them back through
// `read(words)`, so that it can keep them in registers in whatever order its instructions want.
template <class Sha, class State>
void hash_stream(uint8_t* data, size_t bytes, uint64_t passes, uint8_t* answer) {
  State state(Sha::initial);
  for (; passes != 0; --passes) {
    begin_pass(data);
    for (const uint8_t* block = data; block != data + bytes; block += Sha::block_bytes) {
      state.compress(block);
    }
  }
  write_digest<Sha>(state, answer);
}

}  // namespace
}  // namespace clpeak::cpu
