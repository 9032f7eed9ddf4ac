#include "benchmarks/cpu/global_bandwidth.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "benchmarks/working_set.hpp"
#include "specs/scramble.hpp"
#include "specs/stream.hpp"

namespace clpeak::cpu {
namespace {

// A unit is one block of each array on every thread. The arrays are equal parts of a slice, and
// a lone thread goes through all the slices.
class StreamWorkload final : public Workload {
 public:
  StreamWorkload(Session& session, Arena& arena, const StreamEntry& entry,
                 StreamOperation operation, uint32_t threads)
      : session_(session), arena_(arena), entry_(entry), operation_(operation), threads_(threads) {
    arena.prepare();
    array_words_ = arena.slice_words() / arrays_counted(operation);
  }

  void verify() override {
    const Block block = block_at(threads_ - 1, array_words_ / Arena::block_words - 1);
    for (uint32_t word = 0; word < Arena::block_words; ++word) {
      block.out[word] = 0;
      block.b[word] = scramble(word, key_b);
      block.a[word] = operation_ == StreamOperation::write ? 0 : scramble(word, key_a);
    }
    uint32_t sum = 0;
    session_.team->run(1, [&](uint32_t /*thread*/) { sum = step(block); });
    if (!is_right(block, sum)) {
      throw Failure(Cause::wrong_answer, "the kernel's output differs from the host reference");
    }
    settle();
  }

  Timing run(uint64_t units) override {
    return {
        session_.team->share(threads_, units * threads_, 1, [&](uint32_t thread, uint64_t blocks) {
          for (; blocks > 0; --blocks) {
            step(block_at(thread, arena_.take_block(thread)));
          }
        })};
  }

  double work_per_unit() const override {
    return 4.0 * Arena::block_words * arrays_counted(operation_) * threads_;
  }

  std::vector<std::string> warnings() const override {
    std::vector<std::string> all = working_set_warnings(session_.info, arena_.bytes());
    std::ranges::copy(session_.warnings(), std::back_inserter(all));
    return all;
  }

 private:
  // Arrays that the operation does not use coincide with one that it does.
  struct Block {
    uint32_t* out;
    uint32_t* a;
    uint32_t* b;
    uint32_t first;
  };

  Block block_at(uint32_t thread, uint64_t number) const {
    const uint64_t in_an_array = array_words_ / Arena::block_words;
    const uint64_t slice =
        threads_ == 1 ? number / in_an_array % session_.info.compute_units : thread;
    const uint64_t offset = number % in_an_array * Arena::block_words;
    uint32_t* a = arena_.slice(static_cast<uint32_t>(slice)) + offset;
    return {.out = a + (arrays_counted(operation_) - 1) * array_words_,
            .a = a,
            .b = operation_ == StreamOperation::triad ? a + array_words_ : a,
            .first = static_cast<uint32_t>(slice * arena_.slice_words() + offset)};
  }

  uint32_t step(const Block& block) const {
    return entry_.run(block.out, block.a, block.b, Arena::block_words, block.first);
  }

  bool is_right(const Block& block, uint32_t sum) const {
    if (operation_ == StreamOperation::read) {
      return sum == std::accumulate(block.a, block.a + Arena::block_words, 0U);
    }
    for (uint32_t word = 0; word < Arena::block_words; ++word) {
      const uint32_t right = operation_ == StreamOperation::write
                                 ? (block.first + word) * write_multiplier
                                 : reference_word(operation_, word);
      if (block.out[word] != right) {
        return false;
      }
    }
    return true;
  }

  // Until the cache is full of this kernel's lines, stores cost no write-back and read too fast.
  void settle() {
    const uint64_t cache = std::min(session_.info.last_level_cache_bytes, arena_.bytes());
    for (uint64_t moved = 0; moved < cache; moved += 16 * static_cast<uint64_t>(work_per_unit())) {
      session_.monitor.checkpoint();
      run(16);
    }
  }

  Session& session_;
  Arena& arena_;
  const StreamEntry& entry_;
  StreamOperation operation_;
  uint32_t threads_;
  uint64_t array_words_ = 0;
};

constexpr SamplingPolicy policy{
    .batch = 4ms, .budget = 100ms, .min_samples = 12, .target_spread = 0.01, .quantile = 0.5};

Row plan_variant(Session& session, Arena& arena, StreamOperation operation, const RowId& id) {
  const KernelTable& table = *session.tables.back();
  Row row{.id = id, .policy = policy};
  for (const StreamEntry& entry : std::span(table.streams, table.stream_count)) {
    if (std::string_view(entry.operation) == name_of(operation)) {
      row.shapes.push_back({entry.shape, [&, operation, threads = id.threads] {
                              return std::make_unique<StreamWorkload>(session, arena, entry,
                                                                      operation, threads);
                            }});
    }
  }
  return row;
}

}  // namespace

std::vector<Row> plan_global_bandwidth(Session& session, Arena& arena, std::string_view test) {
  using enum StreamOperation;
  std::vector<Row> rows;
  for (const StreamOperation operation : {read, write, copy, triad}) {
    if (test == concat("bandwidth.global.", name_of(operation))) {
      for (const RowId& id : session.rows_for(test, *session.tables.back())) {
        rows.push_back(plan_variant(session, arena, operation, id));
      }
    }
  }
  return rows;
}

}  // namespace clpeak::cpu
