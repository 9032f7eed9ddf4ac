#include "benchmarks/gpu/cache_sweep.hpp"

#include <utility>

#include "benchmarks/gpu/array_read.hpp"
#include "benchmarks/gpu/chase_workload.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {
namespace {

constexpr uint64_t smallest_working_set = 4 * KiB;
// In bytes a second. A slower device, such as a simulator, would need long launches.
constexpr double slowest_memory = 2.5e9;
constexpr ChaseKernel plain_chase{ChaseOperation::follow};
constexpr ChaseKernel chase_past_l1{ChaseOperation::follow_past_l1};

class WithItsCurve final : public WorkloadWrapper {
 public:
  WithItsCurve(std::unique_ptr<Workload> workload, std::shared_ptr<CacheSweep> sweep,
               const Test& test)
      : WorkloadWrapper(std::move(workload)), sweep_(std::move(sweep)), test_(test) {}

  void describe(Result& result) const override {
    WorkloadWrapper::describe(result);
    sweep_->describe(test_, result);
  }

 private:
  std::shared_ptr<CacheSweep> sweep_;
  const Test& test_;
};

}  // namespace

Refusal refuses_level(const DeviceInfo& device, Level level) {
  if (device.type == DeviceType::cpu && (level == Level::l2 || level == Level::l3)) {
    return "a CPU's outer caches are measured on the device 'cpu'";
  }
  return std::nullopt;
}

double CacheSweep::rate_of(std::unique_ptr<Workload> workload, Seconds batch) {
  const auto watched = session_.lookout().watch(std::move(workload));
  watched->verify();
  const Measurement measured =
      Sampler(*watched, {.batch = batch, .budget = 5ms, .quantile = 1}, session_.monitor())
          .estimate();
  company_ = measured.company == Company::none || company_ == Company::other_work
                 ? company_
                 : measured.company;
  return measured.work_per_second;
}

Hierarchy CacheSweep::sweep() {
  const Room room(session_);
  const uint64_t largest = room.array_size(1).buffer_bytes;
  room.working_set(largest).require_enough();
  const auto arrays = std::make_shared<StreamArrays>(session_, ArraySize{largest});
  Hierarchy found;
  for (uint64_t bytes = largest; bytes >= smallest_working_set; bytes /= 2) {
    const double rate = rate_of(make_array_read(session_, arrays, bytes), 0.3ms);
    if (bytes == largest && rate < slowest_memory) {
      throw Unsupported("the device is too slow for a sweep of working sets");
    }
    found.bandwidth.insert(found.bandwidth.begin(), {bytes, rate});
  }
  // The chases come second, as their links overwrite what the reads are checked against.
  const std::shared_ptr<Buffer> nodes(arrays, arrays->a().front().get());
  const auto seconds_of = [&](const ChaseKernel& spec, uint64_t bytes) {
    // A launch starts with an empty first-level cache, and a longer one hides the filling.
    return 1 / rate_of(make_chase(session_, spec, {bytes}, nodes), bytes < MiB ? 1ms : 0.3ms);
  };
  for (const CurvePoint& point : found.bandwidth) {
    found.latency.push_back({point.bytes, seconds_of(plain_chase, point.bytes)});
  }
  name_levels(found, session_.adapter().can_skip_l1 ? seconds_of(chase_past_l1, 128 * KiB) : 0);
  for (size_t place = 0; place < found.latency.size(); ++place) {
    const CurvePoint& point = found.latency[place];
    session_.monitor().log(
        LogLevel::info,
        formatted("{:>8}: {:6.1f} ns, {:7.1f} GB/s {}", byte_size(point.bytes), 1e9 * point.value,
                  found.bandwidth[place].value / 1e9, point.level));
  }
  return found;
}

void CacheSweep::sweep_once() {
  if (found_ || failure_) {
    return;
  }
  try {
    found_ = sweep();
  } catch (const Unsupported&) {
    failure_ = std::current_exception();
  } catch (const Failure& failure) {
    if (failure.cause() == Cause::device_lost) {
      throw;
    }
    session_.monitor().log(LogLevel::info,
                           formatted("the sweep of the caches failed: {}", failure.what()));
    failure_ = std::current_exception();
  }
}

FoundCache CacheSweep::cache(Level level) {
  sweep_once();
  if (!found_) {
    std::rethrow_exception(failure_);
  }
  if (const std::optional<FoundCache>& cache = found_->caches.at(static_cast<size_t>(level) - 1)) {
    return *cache;
  }
  if (company_ == Company::other_work && level == Level::l2) {
    throw Skipped("other work hides the cache");
  }
  throw Unsupported(level == Level::l3
                        ? "a sweep of working sets shows no cache between L2 and memory"
                        : "a sweep of working sets shows no such cache");
}

Shape CacheSweep::shape(std::string name, std::vector<KernelSpec> kernels, const Test& test,
                        std::function<std::unique_ptr<Workload>()> create) {
  // The native backend has a CPU's curve, and a profile keeps none.
  if (session_.info().type == DeviceType::cpu || session_.is_quick) {
    return session_.shape(std::move(name), kernels, std::move(create));
  }
  kernels.insert(kernels.end(), {array_read_kernel, StreamArrays::fill_kernel(session_.info()),
                                 link_kernel, plain_chase});
  return session_.shape(std::move(name), kernels, [self = shared_from_this(), &test, create] {
    self->sweep_once();
    return std::make_unique<WithItsCurve>(create(), self, test);
  });
}

void CacheSweep::describe(const Test& test, Result& result) const {
  if (!found_) {
    return;
  }
  result.curve = test.unit == CLPEAK_UNIT_SECONDS ? found_->latency : found_->bandwidth;
  if (test.level != Level::memory) {
    result.effective_cache_bytes = found_->caches.at(static_cast<size_t>(test.level) - 1)
                                       .value_or(FoundCache{})
                                       .effective_bytes;
  }
  result.advertised_cache_bytes = test.level == Level::l2 ? session_.info().l2_cache_bytes : 0;
}

}  // namespace clpeak::gpu
