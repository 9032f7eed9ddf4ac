#include "benchmarks/cpu/memory_latency.hpp"

#include "benchmarks/cpu/chase.hpp"
#include "benchmarks/cpu/chase_ground.hpp"
#include "benchmarks/working_set.hpp"
#include "core/text.hpp"
#include "os/host.hpp"

namespace clpeak::cpu {
namespace {

// A chase, with what its row says beside the number.
class DescribedChase final : public ChaseWorkload {
 public:
  using ChaseWorkload::ChaseWorkload;

  void describe(Result& result) const override {
    result.working_set_bytes = bytes;
    result.advertised_cache_bytes = advertised_bytes;
    result.effective_cache_bytes = effective_bytes;
    result.curve = curve;
    if (bytes < wanted_bytes) {
      result.warnings.push_back(short_working_set_warning(bytes, wanted_bytes));
    }
  }

  uint64_t bytes = 0;
  uint64_t wanted_bytes = 0;
  uint64_t advertised_bytes = 0;
  uint64_t effective_bytes = 0;
  std::vector<CurvePoint> curve;
};

std::unique_ptr<DescribedChase> chase_memory(Session& session, Crew crew, ChaseGround& ground,
                                             Ring::Order order, uint32_t chains) {
  const uint64_t bytes = ground.bytes();
  auto chase = std::make_unique<DescribedChase>(session, crew, ground.ring(bytes, order), chains);
  chase->bytes = bytes;
  chase->wanted_bytes = ground.wanted_bytes();
  return chase;
}

std::unique_ptr<DescribedChase> chase_cache(Session& session, Crew crew, ChaseGround& ground,
                                            uint32_t level) {
  const std::optional<Plateau>& plateau = ground.sweep(crew).plateaus.at(level - 1);
  if (!plateau) {
    throw Unsupported(concat("the sweep of working sets shows no plateau for an L", level));
  }
  auto chase = std::make_unique<DescribedChase>(
      session, crew, ground.ring(plateau->middle_bytes, Ring::Order::scattered));
  chase->bytes = plateau->middle_bytes;
  chase->advertised_bytes = session.cpu_of(crew.first).caches.at(level - 1).bytes;
  chase->effective_bytes = plateau->effective_bytes;
  return chase;
}

// The same number of cache lines, one on each small page and then side by side on huge ones.
class TlbWorkload final : public CrewWorkload {
 public:
  TlbWorkload(Session& session, Crew crew)
      : CrewWorkload(session, crew),
        line_(session.machine.topology.line_bytes),
        // The extra line spreads the nodes over the caches' sets.
        stride_(os::page_bytes() + line_),
        spread_memory_(map_up_to(pages * stride_, pages * stride_, os::Pages::Size::small)),
        packed_memory_(crew, pages * line_),
        spread_(session, crew, {spread_memory_.pages->data(), pages, stride_, order}),
        packed_(session, crew, {packed_memory_.of<std::byte>(crew.first), pages, line_, order}) {}

  void verify() override {
    spread_.verify();
    packed_.verify();
  }

  // Each gets a lap to take the caches back from the other.
  Timing run(uint64_t units) override {
    const auto lap = pages / static_cast<uint64_t>(work_per_unit());
    packed_.run(lap);
    const Seconds without_misses = packed_.run(units).host;
    spread_.run(lap);
    return spread_.run(units).beyond(without_misses);
  }

  double work_per_unit() const override { return spread_.work_per_unit(); }
  void describe(Result& result) const override { result.working_set_bytes = spread_memory_.bytes; }

 private:
  // Three times what the largest TLBs hold.
  static constexpr uint64_t pages = 12288;
  static constexpr Ring::Order order = Ring::Order::scattered;

  uint64_t line_;
  uint64_t stride_;
  Mapping spread_memory_;
  ThreadBuffers packed_memory_;
  ChaseWorkload spread_;
  ChaseWorkload packed_;
};

using MakeChase = std::function<std::unique_ptr<Workload>(Crew)>;

void add_chase_rows(std::vector<Row>& rows, const Session& session, std::string_view test,
                    const std::string& method, const char* shape, const MakeChase& create) {
  for (const Placement& placement : session.one_thread()) {
    rows.push_back(
        {.id = row_id(test, method, placement),
         .shapes = {{shape, [create, crew = placement.crew] { return create(crew); }}},
         .policy = {.batch = 1ms, .budget = 40ms, .min_samples = 20, .target_spread = 0.005}});
  }
}

}  // namespace

std::vector<Row> plan_level_latency(Session& session, std::string_view test) {
  const auto ground = session.shared.get<ChaseGround>(session);
  const uint32_t level = test == "latency.dram" ? 0 : static_cast<uint32_t>(test.back() - '0');
  std::vector<Row> rows;
  add_chase_rows(
      rows, session, test, "chase", "random_lines", [&session, ground, level](Crew crew) {
        const Sweep& sweep = ground->sweep(crew);
        auto chase = level > 0 ? chase_cache(session, crew, *ground, level)
                               : chase_memory(session, crew, *ground, Ring::Order::scattered, 1);
        chase->curve = sweep.curve;
        return chase;
      });
  for (Row& row : rows) {
    // Neighbours can only take a cache away.
    row.policy.quantile = level > 0 ? 0.9 : 0.5;
  }
  return rows;
}

std::vector<Row> plan_linear_latency(Session& session, std::string_view test) {
  const auto ground = session.shared.get<ChaseGround>(session);
  std::vector<Row> rows;
  add_chase_rows(rows, session, test, "chase", "next_line", [&session, ground](Crew crew) {
    return chase_memory(session, crew, *ground, Ring::Order::linear, 1);
  });
  return rows;
}

std::vector<Row> plan_parallel_latency(Session& session, std::string_view test) {
  const auto ground = session.shared.get<ChaseGround>(session);
  std::vector<Row> rows;
  for (const uint32_t chains : {8U, 32U}) {
    add_chase_rows(rows, session, test, concat(chains, "_chains"), "random_lines",
                   [&session, ground, chains](Crew crew) {
                     return chase_memory(session, crew, *ground, Ring::Order::scattered, chains);
                   });
  }
  return rows;
}

std::vector<Row> plan_tlb_latency(Session& session, std::string_view test) {
  std::vector<Row> rows;
  add_chase_rows(rows, session, test, "chase", "random_pages",
                 [&session](Crew crew) { return std::make_unique<TlbWorkload>(session, crew); });
  return rows;
}

}  // namespace clpeak::cpu
