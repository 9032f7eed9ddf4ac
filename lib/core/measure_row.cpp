#include "core/measure_row.hpp"

#include <exception>
#include <optional>

#include "core/catalogue.hpp"
#include "core/text.hpp"

namespace clpeak {
namespace {

struct Entrant {
  std::string shape;
  std::unique_ptr<Workload> workload;
  std::unique_ptr<Sampler> sampler;
  double work_per_second = 0;
};

Entrant enter(const Shape& shape, const SamplingPolicy& policy, Monitor& monitor) {
  monitor.phase("build");
  Entrant entrant{shape.name, shape.create()};
  monitor.phase("check");
  entrant.workload->verify();
  monitor.phase("launch");
  entrant.sampler = std::make_unique<Sampler>(*entrant.workload, policy, monitor);
  entrant.work_per_second = entrant.sampler->estimate().work_per_second;
  return entrant;
}

Entrant race(const Row& row, const SamplingPolicy& policy, Monitor& monitor,
             std::vector<std::string>& warnings) {
  std::optional<Entrant> winner;
  std::exception_ptr first_failure;
  for (const Shape& shape : row.shapes) {
    const std::string label = concat(row.id.test, ' ', row.id.variant, ", shape ", shape.name);
    try {
      Entrant entrant = enter(shape, policy, monitor);
      monitor.log(LogLevel::info,
                  concat(label, ": ", decimal(entrant.work_per_second / 1e9, 3), " G/s"));
      if (!winner || entrant.work_per_second > winner->work_per_second) {
        winner = std::move(entrant);
      }
    } catch (const Failure& failure) {
      if (failure.cause() == Cause::device_lost) {
        throw;
      }
      monitor.log(LogLevel::info, concat(label, ": ", failure.what()));
      if (!failure.detail().empty()) {
        monitor.log(LogLevel::debug, failure.detail());
      }
      warnings.push_back(concat("shape ", shape.name, " failed: ", failure.what()));
      first_failure = first_failure ? first_failure : std::current_exception();
    }
  }
  if (!winner) {
    std::rethrow_exception(first_failure);
  }
  return std::move(*winner);
}

}  // namespace

Result measure_row(const Row& row, double time_scale, Monitor& monitor) {
  Result result{.id = row.id};
  const Entrant winner = race(row, row.policy.scaled(time_scale), monitor, result.warnings);
  monitor.phase("sample");
  const Measurement measured = winner.sampler->measure();

  const bool is_time = find_test(row.id.test).unit == CLPEAK_UNIT_SECONDS;
  result.value = is_time ? 1 / measured.work_per_second : measured.work_per_second;
  result.verified = true;
  result.samples = measured.samples;
  result.spread = measured.spread;
  result.clock_mhz = measured.clock_hz / 1e6;
  result.ceiling = row.ceiling.at(measured.clock_hz);
  result.shape = winner.shape;
  for (const auto& warnings : {winner.workload->warnings(), measured.warnings}) {
    result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  }
  if (result.ceiling > 0 && result.value > 1.02 * result.ceiling) {
    result.warnings.push_back(
        concat("above the ceiling: ", decimal(100 * result.value / result.ceiling, 0),
               "% of what the hardware should allow"));
  }
  return result;
}

}  // namespace clpeak
