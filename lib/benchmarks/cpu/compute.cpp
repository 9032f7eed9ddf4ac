#include "benchmarks/cpu/compute.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "specs/arithmetic.hpp"

namespace clpeak::cpu {
namespace {

template <class Scalar>
class ArithmeticWorkload final : public Workload {
 public:
  ArithmeticWorkload(Session& session, const ArithmeticEntry& entry, DataType type,
                     uint32_t threads)
      : session_(session),
        entry_(entry),
        spec_{type,        Route::native, Recurrence::independent,
              entry.lanes, entry.chains,  entry.rounds},
        inputs_(make_inputs(spec_)),
        states_(threads) {}

  void verify() override {
    reset();
    session_.team->run(threads(), [&](uint32_t thread) { step(thread, checked_trips); });
    for (uint32_t thread = 0; thread < states_.size(); ++thread) {
      const std::vector<double> right = reference_values(spec_, inputs_, thread, checked_trips);
      for (size_t value = 0; value < right.size(); ++value) {
        if (const double found = states_[thread].values[value]; found != right[value]) {
          throw Failure(Cause::wrong_answer,
                        concat("value ", value, " of thread ", thread, " is ", decimal(found, 2),
                               " where the host reference has ", decimal(right[value], 2)));
        }
      }
    }
  }

  Timing run(uint64_t units) override {
    reset();
    const uint64_t piece = std::max<uint64_t>(units / 64, 1);
    return {session_.team->share(threads(), units * threads(), piece,
                                 [&](uint32_t thread, uint64_t trips) { step(thread, trips); })};
  }

  double work_per_unit() const override {
    return static_cast<double>(spec_.operations_per_trip() * states_.size());
  }
  std::vector<std::string> warnings() const override { return session_.warnings(); }

 private:
  struct alignas(128) State {
    std::array<Scalar, 256> values;
  };

  uint32_t threads() const { return static_cast<uint32_t>(states_.size()); }

  void reset() {
    for (uint32_t thread = 0; thread < threads(); ++thread) {
      for (uint32_t value = 0; value < spec_.values(); ++value) {
        const int32_t seed = inputs_.seeds[value * seed_period + thread % seed_period];
        states_[thread].values.at(value) = static_cast<Scalar>(seed);
      }
    }
  }

  void step(uint32_t thread, uint64_t trips) {
    entry_.run(states_[thread].values.data(), operand_value(spec_.type, inputs_.operands[0]),
               operand_value(spec_.type, inputs_.operands[1]), trips);
  }

  Session& session_;
  const ArithmeticEntry& entry_;
  ArithmeticKernel spec_;
  ArithmeticInputs inputs_;
  std::vector<State> states_;
};

// Neighbours can only slow a sample down, so there are many short ones and a high quantile.
constexpr SamplingPolicy policy{
    .batch = 1ms, .budget = 120ms, .min_samples = 40, .target_spread = 0.003, .quantile = 0.95};

}  // namespace

std::unique_ptr<Workload> make_arithmetic_workload(Session& session, const ArithmeticEntry& entry,
                                                   uint32_t threads) {
  if (std::string_view(entry.type) == name_of(DataType::fp64)) {
    return std::make_unique<ArithmeticWorkload<double>>(session, entry, DataType::fp64, threads);
  }
  return std::make_unique<ArithmeticWorkload<float>>(session, entry, DataType::fp32, threads);
}

std::vector<Row> plan_compute(Session& session, std::string_view test) {
  std::vector<Row> rows;
  for (const KernelTable* table : session.tables) {
    for (const ArithmeticEntry& entry : std::span(table->arithmetic, table->arithmetic_count)) {
      if (test != concat("compute.", entry.type)) {
        continue;
      }
      for (const RowId& id : session.rows_for(test, *table)) {
        const auto create = [&session, &entry, threads = id.threads] {
          return make_arithmetic_workload(session, entry, threads);
        };
        rows.push_back(
            {.id = id, .shapes = {{name_of(Recurrence::independent), create}}, .policy = policy});
      }
    }
  }
  return rows;
}

}  // namespace clpeak::cpu
