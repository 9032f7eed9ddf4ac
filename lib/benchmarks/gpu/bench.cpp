#include "benchmarks/gpu/bench.hpp"

#include <utility>

#include "benchmarks/catalogue.hpp"
#include "benchmarks/gpu/compute.hpp"
#include "benchmarks/gpu/gemm.hpp"
#include "benchmarks/gpu/matrix.hpp"
#include "benchmarks/gpu/quick.hpp"
#include "benchmarks/gpu/warm_up.hpp"
#include "hardware/condition.hpp"
#include "hardware/nvidia.hpp"
#include "os/allowance.hpp"

namespace clpeak {
namespace gpu {
namespace {

class SilentMonitor final : public Monitor {
 public:
  void log(LogLevel /*level*/, std::string_view /*message*/) override {}
  void phase(Phase /*phase*/) override {}
  void checkpoint() override {}
};

class GpuBench final : public Bench {
 public:
  GpuBench(const Adapter& adapter, const WorkOrder& order, Monitor& monitor)
      : order_(order), session_(adapter, monitor) {
    session_.lookout().is_in_the_host = order.is_in_the_host;
    session_.is_quick = order.quick;
    // Without a clock to see and a rated one to hold it against, only waiting shows that it has
    // risen.
    const bool can_see_it = is_nvidias(adapter.info) && adapter.info.max_clock_mhz > 0;
    order_.waits_for_the_clock |=
        adapter.info.type != DeviceType::cpu && !can_see_it && order.budget_seconds == 0;
  }

  std::vector<Row> plan(const Test& test) override {
    std::vector<Row> rows =
        test.on_gpus != nullptr ? test.on_gpus(session_, test) : std::vector<Row>();
    for (Row& row : rows) {
      if (test.family == Family::gemm && !row.shapes.empty()) {
        gemm_types_.push_back(test.type.value());
      }
      if (!session_.adapter().has_met_hardware) {
        row.warning = {
            WarningTag::untried,
            "this backend has never met hardware; please report this run, with its JSON file"};
      }
      for (Shape& shape : row.shapes) {
        shape.create = [this, create = shape.create] { return session_.lookout().watch(create()); };
      }
    }
    return order_.quick && !test.is_probe ? quick_form(session_, test, rows) : rows;
  }

  Errands errands_on_the_host() override {
    Errands errands;
    if (is_nvidias(session_.info())) {
      errands.emplace_back([this] { session_.open_nvidias_sensors(); });
    }
    if (!gemm_types_.empty()) {
      errands.emplace_back([this] { session_.adapter().load_gemm_library(); });
    }
    return errands;
  }

  Errands errands_on_the_device() override {
    Errands errands;
    // On a full card, a library's kernels could leave no room for ours.
    if (session_.adapter().loads_gemm_kernels_ahead && session_.memory_allowance() >= GiB) {
      for (const DataType type : gemm_types_) {
        errands.emplace_back([this, type] { load_gemm_kernels(session_, type); });
      }
    }
    return errands;
  }

  void open() override { session_.open(); }
  // A profile has few kernels, which threads can build side by side.
  Errands builds(std::span<const Row> rows) override {
    return session_.kernels().builds(session_.device(), rows,
                                     order_.quick ? 1 : session_.adapter().kernels_in_a_program);
  }
  // Each takes a core, and memory for its context on the device and its compiler on the host.
  uint32_t most_builders() const override {
    if (!session_.adapter().compiles_in_turn) {
      return 0;
    }
    const uint64_t cpus = os::usable_cpu_count();
    const uint64_t room = std::min(session_.memory_allowance(), os::available_memory_bytes() / 4);
    return static_cast<uint32_t>(std::min(cpus - 1, room / (600 * MiB)));
  }
  void warm_up() override { warm_up_and_fill(session_, warm_up_window_for(order_)); }
  bool trusts_its_unit_count() const override { return !session_.has_more_units_than_listed; }

  void note_condition(Result& result) const override {
    if (session_.info().type == DeviceType::cpu) {
      return;
    }
    if (result.id.test == "compute.fp32") {
      note_the_cores(session_.info(), session_.sensors(), result);
    } else if (result.id.test == "transfer.h2d" || result.id.test == "transfer.d2h") {
      note_the_link(session_.sensors(), result);
    }
  }

 private:
  WorkOrder order_;
  DeviceSession session_;
  std::vector<DataType> gemm_types_;  // of the planned rows
};

}  // namespace

std::vector<KernelSpec> kernels_planned_for(const Adapter& adapter) {
  SilentMonitor monitor;
  DeviceSession session(adapter, monitor);
  for (const Test& test : catalogue()) {
    if (test.on_gpus != nullptr) {
      test.on_gpus(session, test);
    }
  }
  std::vector<KernelSpec> kernels;
  for (const auto& [name, spec] : session.kernels().planned()) {
    kernels.push_back(spec);
  }
  return kernels;
}

}  // namespace gpu

FoundDevice found_gpu(std::shared_ptr<const gpu::Adapter> adapter) {
  DeviceInfo info = adapter->info;
  gpu::note_compute_types(*adapter, info);
  info.matrix_types = gpu::matrix_types(*adapter);
  return {std::move(info),
          [adapter = std::move(adapter)](const WorkOrder& order, Monitor& monitor) {
            return std::make_unique<gpu::GpuBench>(*adapter, order, monitor);
          }};
}

}  // namespace clpeak
