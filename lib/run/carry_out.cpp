#include "run/carry_out.hpp"

#include <algorithm>
#include <new>
#include <span>

#include "benchmarks/catalogue.hpp"
#include "benchmarks/sampling/company.hpp"
#include "benchmarks/sampling/measure_row.hpp"
#include "hardware/sensors.hpp"
#include "os/load.hpp"
#include "os/signals.hpp"
#include "run/build_ahead.hpp"
#include "run/errand_threads.hpp"

namespace clpeak {
namespace {

// Not a std::exception, so that no handler for a shape's failure swallows it.
struct OutOfTime {};

// Ends a row at its next checkpoint once the order's budget is spent.
class BudgetKeeper final : public Monitor {
 public:
  explicit BudgetKeeper(Monitor& monitor) : monitor_(monitor) {}

  void start(Seconds budget) {
    if (budget > 0s) {
      deadline_ = HostClock::now() + std::chrono::duration_cast<HostClock::duration>(budget);
    }
  }

  void log(LogLevel level, std::string_view message) override { monitor_.log(level, message); }
  void phase(Phase phase) override {
    require_time();
    monitor_.phase(phase);
  }
  void checkpoint() override {
    require_time();
    monitor_.checkpoint();
  }

 private:
  void require_time() const {
    if (HostClock::now() > deadline_) {
      throw OutOfTime{};
    }
  }

  Monitor& monitor_;
  HostClock::time_point deadline_ = HostClock::time_point::max();
};

double load_once_our_threads_rest() {
  os::pause_up_to(5ms);
  return os::load_of_others();
}

class Runner {
 public:
  Runner(const DeviceInfo& device, Bench& bench, const WorkOrder& order, BudgetKeeper& monitor,
         OrderMonitor& host)
      : device_(device), bench_(bench), order_(order), monitor_(monitor), host_(host) {}

  // Takes the first of `rows`.
  Result take(std::span<const Row> rows) {
    const Row& row = rows.front();
    const bool sustained = row.id.variant == sustained_variant;
    if (peak_ && peak_->row.id.test != row.id.test) {
      peak_.reset();
    }
    if (sustained && !peak_) {
      return without_value(row.id, ResultStatus::skipped, "no variant of the test was measured");
    }
    if (row.shapes.empty() && !row.find && !sustained) {
      return without_value(row.id, ResultStatus::unsupported, row.unsupported);
    }
    try {
      get_ready(rows);
      return sustained ? hold_peak() : row.find ? find(row) : measure(row);
    } catch (const OutOfTime&) {
      return without_value(row.id, ResultStatus::skipped, "it did not fit the budget");
    } catch (const Skipped& reason) {
      return without_value(row.id, ResultStatus::skipped, reason.what());
    } catch (const Unsupported& reason) {
      return without_value(row.id, ResultStatus::unsupported, reason.what());
    } catch (const Failure& failure) {
      return without_value(row.id, ResultStatus::error, failure.what(), failure.cause());
    } catch (const std::bad_alloc&) {
      return without_value(row.id, ResultStatus::error, "the host is out of memory",
                           Cause::out_of_memory);
    } catch (const std::exception& error) {
      return without_value(row.id, ResultStatus::error, error.what(), Cause::driver);
    }
  }

 private:
  struct Peak {
    Row row;
    Shape shape;
    Result result;
  };

  Result measure(Row row) {
    row.policy.settles_when_busy = order_.quick;
    if (!bench_.trusts_its_unit_count()) {
      row.ceiling.work_per_cycle = 0;
    }
    auto [result, winner] = measure_row(row, order_.options, monitor_);
    if (!order_.quick && result.status == ResultStatus::ok) {
      bench_.note_condition(result);
    }
    if (device_.type == DeviceType::cpu) {
      lingering_work_.mark(find_test(row.id.test).family, result);
    }
    if (order_.options.sustained_seconds > 0 && (!peak_ || is_better(result, peak_->result))) {
      peak_ = {row, winner, result};
    }
    return result;
  }

  Result find(const Row& row) {
    monitor_.phase(Phase::sample);
    Result result = row.find();
    result.id = row.id;
    return result;
  }

  Result hold_peak() {
    monitor_.phase(Phase::open_sensors);
    const std::unique_ptr<Sensors> sensors = open_sensors(device_, monitor_);
    return sustain_row(peak_->row, peak_->shape, Seconds(order_.options.sustained_seconds),
                       *sensors, monitor_);
  }

  void get_ready(std::span<const Row> rows) {
    if (failure_to_open_) {
      std::rethrow_exception(failure_to_open_);
    }
    if (!opened_) {
      open_and_build(rows);
      monitor_.phase(Phase::warm_up);
      bench_.warm_up();
    }
  }

  void open_and_build(std::span<const Row> rows) {
    monitor_.phase(Phase::open);
    ErrandThreads errands;
    const bool runs_errands = CLPEAK_IS_SMALL == 0 && order_.build_ahead && !order_.quick;
    if (runs_errands) {
      errands.start(bench_.errands_on_the_host());
    }
    try {
      bench_.open();
    } catch (const std::exception&) {
      failure_to_open_ = std::current_exception();
      throw;
    }
    opened_ = true;
    monitor_.start(Seconds(order_.budget_seconds));
    if (order_.build_ahead) {
      monitor_.phase(Phase::build_ahead);
      // A budget that ends during the building must not cost the first rows too.
      const Bench::Errands builds =
          bench_.builds(order_.quick ? rows.first(std::min<size_t>(rows.size(), 2)) : rows);
      const uint32_t most_builders = runs_errands ? bench_.most_builders() : 0;
      if (most_builders > 0) {
        host_.offer_builds(static_cast<uint32_t>(builds.size()), most_builders);
        build_as_dealt(builds, host_);
      }
      // Not before, as they hold builds up, which would then seem to need builders.
      if (runs_errands) {
        errands.start(bench_.errands_on_the_device());
      }
      build_on_threads(builds, monitor_);
      if (most_builders > 0) {
        host_.await_builders();
      }
    }
  }

  const DeviceInfo& device_;
  Bench& bench_;
  const WorkOrder& order_;
  BudgetKeeper& monitor_;
  OrderMonitor& host_;
  std::optional<Peak> peak_;  // of the test in hand, if it is to be sustained
  LingeringWork lingering_work_{load_once_our_threads_rest};
  bool opened_ = false;
  std::exception_ptr failure_to_open_;
};

}  // namespace

void carry_out(const FoundDevice& found, const WorkOrder& order, OrderMonitor& monitor) {
  BudgetKeeper keeper(monitor);
  const std::unique_ptr<Bench> bench = found.make_bench(order, keeper);
  std::vector<Row> rows;
  std::vector<RowId> ids;
  for (const std::string& test : order.tests) {
    std::vector<Row> planned = bench->plan(find_test(test));
    if (planned.empty()) {
      planned.push_back({.id = {test}, .unsupported = "this backend has no such test"});
    }
    const auto can_run = [](const Row& row) { return !row.shapes.empty(); };
    if (order.options.sustained_seconds > 0 && std::ranges::any_of(planned, can_run)) {
      planned.push_back({.id = {test, sustained_variant}});
    }
    for (Row& row : planned) {
      ids.push_back(row.id);
      rows.push_back(std::move(row));
    }
  }
  if (CLPEAK_IS_SMALL == 0 && order.is_a_builders) {
    bench->open();
    build_as_dealt(bench->builds(std::span(rows).subspan(order.first_row)), monitor);
    return;
  }
  monitor.planned(ids);

  Runner runner(found.info, *bench, order, keeper, monitor);
  for (size_t index = order.first_row; index < rows.size(); ++index) {
    const Result result = runner.take(std::span(rows).subspan(index));
    monitor.finished(result);
    if (result.cause == Cause::device_lost) {
      break;
    }
    // What a row's shapes share, such as large buffers, goes with the last row that needs it.
    rows[index] = {};
  }
  monitor.phase(Phase::teardown);
}

}  // namespace clpeak
