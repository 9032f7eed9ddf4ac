#include "benchmarks/cpu/quick.hpp"

#include <algorithm>

#include "benchmarks/cpu/memory.hpp"
#include "benchmarks/cpu/streams.hpp"
#include "cpu/probes.hpp"

namespace clpeak::cpu {
namespace {

// Some mebibytes for each thread, which are put out of the caches before each read.
class ColdLines {
 public:
  explicit ColdLines(Session& session) : session_(session), crew_(session.all_threads().crew) {}

  uint64_t bytes_each() const {
    return std::clamp(48 * MiB / crew_.count / MiB, uint64_t{1}, uint64_t{4}) * MiB;
  }

  StreamPass pass_of(uint32_t member) const {
    auto* words = buffers_->of<uint32_t>(member);
    return {words, words, words, bytes_each() / 4, 1, 1 + member * (1U << 16)};
  }

  // The last write is the streaming one where there is one, and leaves nothing in a cache.
  void chill() {
    if (!buffers_) {
      buffers_.emplace(crew_, bytes_each());
    }
    const std::vector<StreamEntry>& entries = session_.machine.kernels.streams;
    const StreamEntry& write = *std::find_if(entries.rbegin(), entries.rend(), [](auto& entry) {
      return operation_of(entry.operation) == StreamOperation::write;
    });
    session_.team->run(crew_, [&](uint32_t member) {
      const StreamPass pass = pass_of(member);
      write.run(pass);
      if (write.first_level < memory_level) {
        flush_lines(pass.out, bytes_each());
      }
    });
  }

 private:
  Session& session_;
  Crew crew_;
  std::optional<ThreadBuffers> buffers_;
};

// The one unit is one read of them all.
class ColdReadWorkload final : public CrewWorkload {
 public:
  ColdReadWorkload(Session& session, ColdLines& lines, const StreamEntry& entry)
      : CrewWorkload(session, session.all_threads().crew), lines_(lines), entry_(entry) {}

  void verify() override { verify_stream(entry_, StreamOperation::read); }

  Timing run(uint64_t /*units*/) override {
    lines_.chill();
    return run_on_crew([&](uint32_t member) { entry_.run(lines_.pass_of(member)); });
  }

  double work_per_unit() const override {
    return static_cast<double>(lines_.bytes_each() * crew().count);
  }
  uint64_t max_units() const override { return 1; }

 private:
  ColdLines& lines_;
  const StreamEntry& entry_;
};

Row cold_read(Session& session, std::string_view test) {
  const auto lines = std::make_shared<ColdLines>(session);
  Row row = stream_row(session, test, memory_level, session.all_threads(),
                       [&session, lines](const StreamEntry& entry) {
                         return std::make_unique<ColdReadWorkload>(session, *lines, entry);
                       });
  row.policy = {.budget = 3ms, .min_samples = 7, .target_spread = 0.02};
  return row;
}

}  // namespace

std::vector<Row> quick_form(Session& session, std::vector<Row> rows) {
  if (rows.empty()) {
    return rows;
  }
  Row row = rows.back();
  if (row.id.test == "bandwidth.global.read") {
    return {can_flush_lines ? cold_read(session, row.id.test) : row};
  }
  row.policy = {.batch = 250us, .budget = 6ms, .min_samples = 16, .quantile = 0.97};
  return {row};
}

}  // namespace clpeak::cpu
