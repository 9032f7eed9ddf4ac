#include "benchmarks/gpu/bench.hpp"

#include <utility>

#include "benchmarks/gpu/compute.hpp"
#include "benchmarks/gpu/global_bandwidth.hpp"
#include "benchmarks/gpu/warm_up.hpp"

namespace clpeak {
namespace gpu {
namespace {

class GpuBench final : public Bench {
 public:
  GpuBench(const Adapter& adapter, Monitor& monitor) : session_(adapter, monitor) {}

  std::vector<Row> plan(std::string_view test) override {
    if (test.starts_with("compute.")) {
      return plan_compute(session_, test);
    }
    return global_bandwidth_.plan(test);
  }

  void open() override { session_.open(); }
  void warm_up() override { warm_up_and_fill(session_); }

 private:
  Session session_;
  GlobalBandwidth global_bandwidth_{session_};
};

}  // namespace
}  // namespace gpu

Target gpu_target(std::shared_ptr<const gpu::Adapter> adapter) {
  DeviceInfo info = adapter->info;
  info.compute_types = gpu::compute_types(*adapter);
  return {std::move(info), [adapter = std::move(adapter)](Monitor& monitor) {
            return std::make_unique<gpu::GpuBench>(*adapter, monitor);
          }};
}

}  // namespace clpeak
