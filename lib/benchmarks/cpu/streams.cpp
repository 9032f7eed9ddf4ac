#include "benchmarks/cpu/streams.hpp"

#include <array>

#include "specs/scramble.hpp"
#include "support/names.hpp"

namespace clpeak::cpu {
namespace {

constexpr uint32_t checked_words = 3 * stream_granule_words;
constexpr uint32_t checked_passes = 3;

struct alignas(64) CheckedArrays {
  std::array<uint32_t, checked_words> out;
  std::array<uint32_t, checked_words> a;
  std::array<uint32_t, checked_words> b;
};

bool is_right(const CheckedArrays& arrays, StreamOperation operation, uint32_t answer) {
  if (operation == StreamOperation::read) {
    uint32_t right = 0;
    for (uint32_t pass = 0; pass < checked_passes; ++pass) {
      right *= 2;
      for (const uint32_t word : arrays.a) {
        right ^= word;
      }
    }
    return answer == right;
  }
  for (uint32_t word = 0; word < checked_words; ++word) {
    const auto step =
        static_cast<uint32_t>(((checked_passes - 1) * checked_words + word) / stream_step_words);
    if (arrays.out[word] !=
        (operation == StreamOperation::write ? key_out + step : reference_word(operation, word))) {
      return false;
    }
  }
  return true;
}

}  // namespace

StreamOperation operation_of(const StreamEntry& entry) {
  return value_named<StreamOperation>(entry.operation).value_or(StreamOperation::read);
}

bool has_streaming_stores(const StreamEntry& entry) {
  return std::string_view(entry.shape).find("streaming") != std::string_view::npos;
}

void verify_stream(const StreamEntry& entry, StreamOperation operation) {
  const auto arrays = std::make_unique<CheckedArrays>();
  fill_scrambled(arrays->a, key_a);
  fill_scrambled(arrays->b, key_b);
  const uint32_t answer = entry.run({arrays->out.data(), arrays->a.data(), arrays->b.data(),
                                     checked_words, checked_passes, key_out});
  if (!is_right(*arrays, operation, answer)) {
    throw Failure(Cause::wrong_answer, "the kernel's output differs from the host reference");
  }
}

Row stream_row(const TeamSession& session, const Test& test, const Placement& placement,
               const std::function<std::unique_ptr<Workload>(const StreamEntry&)>& create) {
  const std::vector<StreamEntry>& entries = session.machine.kernels.streams;
  Row row{.id = row_id(test, name_of(entries.front().isa), placement)};
  for (const StreamEntry& entry : entries) {
    if (Level{entry.first_level} <= test.level && operation_of(entry) == test.operation) {
      row.shapes.push_back({entry.shape, [create, &entry] { return create(entry); }});
    }
  }
  return row;
}

}  // namespace clpeak::cpu
