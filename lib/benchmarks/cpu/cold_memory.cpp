#include "benchmarks/cpu/cold_memory.hpp"

#include <algorithm>
#include <atomic>

#include "benchmarks/catalogue.hpp"
#include "benchmarks/cpu/memory.hpp"
#include "benchmarks/cpu/streams.hpp"
#include "benchmarks/sampling/measure_row.hpp"
#include "cpu/probes.hpp"
#include "os/allowance.hpp"

namespace clpeak::cpu {
namespace {

bool passes_the_caches(const StreamEntry& store) {
  return streaming_stores_reach_memory && has_streaming_stores(store);
}

// Some mebibytes for each thread, which are put out of the caches before each pass.
class ColdLines {
 public:
  explicit ColdLines(TeamSession& session) : session_(session), crew_(session.all_threads().crew) {
    // Well within the tenth of the available memory that threads' buffers may take.
    const uint64_t in_all = std::min(96 * MiB, os::available_memory_bytes() / 12);
    bytes_each_ = std::clamp<uint64_t>(in_all / crew_.count / MiB, 1, 6) * MiB;
  }

  uint64_t bytes_each() const { return bytes_each_; }

  StreamPass pass_of(uint32_t member) const {
    auto* words = buffers_->of<uint32_t>(member);
    return {words, words, words, bytes_each() / 4, 1, 1 + member * (1U << 16)};
  }

  // The last write is the streaming one where there is one, and leaves nothing in a cache.
  void chill(Crew crew) {
    if (!buffers_) {
      buffers_.emplace(crew_, bytes_each());
    }
    const std::vector<StreamEntry>& entries = session_.machine.kernels.streams;
    const StreamEntry& write = *std::find_if(entries.rbegin(), entries.rend(), [](auto& entry) {
      return operation_of(entry) == StreamOperation::write;
    });
    session_.team->run(crew, [&](uint32_t member) {
      const StreamPass pass = pass_of(member);
      write.run(pass);
      if (!passes_the_caches(write)) {
        flush_lines(pass.out, bytes_each());
      }
    });
  }

  std::optional<Result> read_by_all;

 private:
  TeamSession& session_;
  Crew crew_;
  uint64_t bytes_each_ = 0;
  std::optional<ThreadBuffers> buffers_;
};

// The one unit is one pass over them all, at the rate of the time in which every thread is at it.
class ColdWorkload final : public CrewWorkload {
 public:
  ColdWorkload(TeamSession& session, Crew crew, ColdLines& lines, const StreamEntry& entry)
      : CrewWorkload(session, crew), lines_(lines), entry_(entry) {}

  void verify() override { verify_stream(entry_, operation_of(entry_)); }

  // It ends with the first thread that is done. Waiting for the slowest, with the others idle,
  // would cost so short a pass a quarter of its rate.
  Timing run(uint64_t /*units*/) override {
    lines_.chill(crew());
    std::vector<Progress> progress(crew().count);
    std::atomic<bool> is_over{false};
    Seconds time_for_all{};
    Timing timing = run_on_crew([&](uint32_t member) {
      take_pieces(member, progress[member], is_over);
      if (!is_over.exchange(true)) {
        time_for_all = time_at_this_pace(progress);
      }
    });
    timing.interrupted *= time_for_all / timing.host;
    timing.host = time_for_all;
    timing.is_watched = timing.is_watched && !session().has_busy_neighbours;
    return timing;
  }

  double work_per_unit() const override {
    return static_cast<double>(lines_.bytes_each() * crew().count);
  }
  uint64_t max_units() const override { return 1; }

  void describe(Result& result) const override {
    if (crew().count == session().info.compute_units &&
        operation_of(entry_) == StreamOperation::read) {
      lines_.read_by_all = result;
    }
  }

 private:
  static constexpr uint32_t pieces_each = 64;

  struct alignas(128) Progress {
    HostClock::time_point start;  // for others to read once there is a piece
    std::atomic<uint32_t> pieces{0};
  };

  void take_pieces(uint32_t member, Progress& own, const std::atomic<bool>& is_over) const {
    StreamPass piece = lines_.pass_of(member);
    piece.words /= pieces_each;
    own.start = HostClock::now();
    for (uint32_t done = 0; done < pieces_each && !is_over; piece.a += piece.words) {
      entry_.run(piece);
      piece.out += piece.words;
      own.pieces.store(++done, std::memory_order_release);
    }
  }

  static Seconds time_at_this_pace(const std::vector<Progress>& progress) {
    auto start = HostClock::time_point::max();
    double pieces = 0;
    for (const Progress& thread : progress) {
      if (const uint32_t done = thread.pieces; done > 0) {
        start = std::min(start, thread.start);
        pieces += done;
      }
    }
    return (HostClock::now() - start) *
           (pieces_each * static_cast<double>(progress.size()) / pieces);
  }

  ColdLines& lines_;
  const StreamEntry& entry_;
};

}  // namespace

std::optional<Row> cold_row(TeamSession& session, const Test& test, uint32_t threads) {
  const auto lines = session.shared.get<ColdLines>(session);
  const Crew crew{0, threads};
  // Each sample takes as long again to prepare, so only a wide spread is worth more of them.
  Row row{.id = row_id(test, name_of(session.machine.kernels.streams.front().isa),
                       {threads > 1 ? "_mt" : "_st", crew}),
          .policy = {.budget = 3ms, .min_samples = 5, .target_spread = 0.2, .race_samples = 1}};
  const bool reads = test.operation == StreamOperation::read;
  for (const StreamEntry& entry : session.machine.kernels.streams) {
    // Other stores than streaming ones would stay in a cache.
    if (operation_of(entry) == test.operation &&
        (reads ? can_flush_lines : passes_the_caches(entry))) {
      row.shapes.push_back({entry.shape, [&session, crew, lines, &entry] {
                              return std::make_unique<ColdWorkload>(session, crew, *lines, entry);
                            }});
    }
  }
  return row.shapes.empty() ? std::nullopt : std::optional(row);
}

Row cold_reading(TeamSession& session, uint32_t threads) {
  Row row = cold_row(session, find_test("bandwidth.global.read"), threads)
                .value_or(Row{.unsupported = "the processor cannot put lines out of its caches"});
  row.policy.settles_when_busy = true;
  return row;
}

Result rate_of(TeamSession& session, const Row& row) {
  return row.shapes.empty() ? throw Unsupported(row.unsupported)
                            : measure_row(row, {}, session.monitor).result;
}

Result memory_rate(TeamSession& session) {
  const auto lines = session.shared.get<ColdLines>(session);
  return lines->read_by_all ? *lines->read_by_all
                            : rate_of(session, cold_reading(session, session.info.compute_units));
}

}  // namespace clpeak::cpu
