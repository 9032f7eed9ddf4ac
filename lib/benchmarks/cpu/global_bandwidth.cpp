// The bandwidth.global.* tests on the native CPU.
#include <algorithm>
#include <utility>

#include "benchmarks/cpu/arena.hpp"
#include "benchmarks/cpu/session.hpp"
#include "benchmarks/cpu/streams.hpp"
#include "benchmarks/working_set.hpp"

namespace clpeak::cpu {
namespace {

// A unit is one block of each array on every thread. The arrays are equal parts of a slice, and
// a lone thread goes through all the slices on its NUMA node.
class MemoryWorkload final : public CrewWorkload {
 public:
  MemoryWorkload(TeamSession& session, Crew crew, Arena& arena, const StreamEntry& entry)
      : CrewWorkload(session, crew), arena_(arena), entry_(entry), operation_(operation_of(entry)) {
    arena.prepare();
    array_words_ = arena.slice_words() / arrays_counted(operation_);
    for (uint32_t member = 0; member < session.info.compute_units; ++member) {
      if (crew.count > 1 || session.cpu_of(member).node == session.cpu_of(crew.first).node) {
        slices_.push_back(arena.slice(member));
      }
    }
  }

  void verify() override {
    verify_stream(entry_, operation_);
    const DeviceInfo seen{.type = DeviceType::cpu, .last_level_cache_bytes = cache_bytes()};
    WorkingSet{swept_bytes(), least_working_set(seen)}.require_enough();
    // Until the cache is full of this kernel's lines, stores cost no write-back and read too fast.
    // Those of the shape before will do, if it was of the same kind.
    const Arena::Sweeper kind{crew().first, crew().count, operation_, has_streaming_stores(entry_)};
    const bool is_filled = std::exchange(arena_.last_sweeper, kind) == kind;
    const uint64_t cache = operation_ == StreamOperation::read || is_filled ? 0 : cache_bytes();
    for (uint64_t moved = 0; moved < std::min(cache, swept_bytes());
         moved += 16 * static_cast<uint64_t>(work_per_unit())) {
      session().monitor.checkpoint();
      run(16);
    }
  }

  Timing run(uint64_t units) override {
    return share(units, [&](uint32_t member, uint64_t blocks) {
      for (uint64_t block = arena_.take_blocks(member, blocks), end = block + blocks;
           block < end;) {
        block += sweep(member, block, end - block);
      }
    });
  }

  double work_per_unit() const override {
    return 4.0 * Arena::block_words * arrays_counted(operation_) * crew().count;
  }

  void describe(Result& result) const override { result.working_set_bytes = swept_bytes(); }

 private:
  uint64_t swept_bytes() const { return 4 * arena_.slice_words() * slices_.size(); }

  uint64_t cache_bytes() const {
    return crew().count > 1 ? session().info.last_level_cache_bytes
                            : session().cpu_of(crew().first).last_level_cache_bytes();
  }

  // Returns how many of the blocks there were before the array's end. They are one call, as
  // streaming stores wait for memory at the end of each. Arrays that the operation does not use
  // coincide with one that it does.
  uint64_t sweep(uint32_t member, uint64_t block, uint64_t most) const {
    const uint64_t in_an_array = array_words_ / Arena::block_words;
    const uint64_t blocks = std::min(most, in_an_array - block % in_an_array);
    uint32_t* a = slices_[crew().count == 1 ? block / in_an_array % slices_.size() : member] +
                  block % in_an_array * Arena::block_words;
    entry_.run({.out = a + (arrays_counted(operation_) - 1) * array_words_,
                .a = a,
                .b = operation_ == StreamOperation::triad ? a + array_words_ : a,
                .words = blocks * Arena::block_words,
                .passes = 1,
                .first = static_cast<uint32_t>(1 + (a - slices_[0]) / stream_step_words)});
    return blocks;
  }

  Arena& arena_;
  const StreamEntry& entry_;
  StreamOperation operation_;
  uint64_t array_words_ = 0;
  std::vector<uint32_t*> slices_;
};

// The median, as a cache can make a sample fast. Many threads lose some percent of a short batch
// as they start and end.
SamplingPolicy policy_for(Crew crew) {
  const bool many = crew.count > 4;
  return {.batch = many ? 10ms : 3ms,
          .budget = many ? 50ms : 35ms,
          .min_samples = many ? 5U : 9U,
          .target_spread = 0.01,
          .race_samples = many ? 1U : 0U};
}

}  // namespace

std::vector<Row> plan_global_bandwidth(TeamSession& session, const Test& test) {
  const auto arena = session.shared.get<Arena>(session);
  std::vector<Row> rows;
  for (const Placement& placement : session.one_thread_and_all()) {
    const auto create = [&session, arena, crew = placement.crew](const StreamEntry& entry) {
      return std::make_unique<MemoryWorkload>(session, crew, *arena, entry);
    };
    Row& row = rows.emplace_back(stream_row(session, test, placement, create));
    row.policy = policy_for(placement.crew);
  }
  return rows;
}

}  // namespace clpeak::cpu
