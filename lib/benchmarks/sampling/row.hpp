// What a benchmark hands to the runner.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/sampling/sampler.hpp"
#include "benchmarks/sampling/workload.hpp"
#include "benchmarks/test.hpp"
#include "hardware/ceiling.hpp"
#include "records/device_info.hpp"
#include "records/result.hpp"
#include "records/work_order.hpp"

namespace clpeak {

// One way to write a variant's kernel. A variant's shapes race, and the winner is reported.
struct Shape {
  std::string name;
  std::function<std::unique_ptr<Workload>()> create;
  std::vector<std::string> kernels;  // the names of those that `create` will need
};

struct Row {
  RowId id;
  std::string unsupported;  // the reason, for a row without shapes
  std::vector<Shape> shapes;
  SamplingPolicy policy;
  Ceiling ceiling;
  std::optional<Warning> warning;  // for any number that it gives
  // In place of shapes, for a probe whose value is no rate. It throws as a shape does.
  std::function<Result()> find;
};

// One device and the tests that it can take, for the length of one order.
class Bench {
 public:
  virtual ~Bench() = default;

  // Touches no hardware. Empty for a test that means nothing on this kind of device.
  virtual std::vector<Row> plan(const Test& test) = 0;

  // Slow things that the planned rows will need, such as a library. Each may be done on a thread of
  // its own: the first kind while the device is opened, the second while kernels are built.
  using Errands = std::vector<std::function<void()>>;
  virtual Errands errands_on_the_host() { return {}; }
  virtual Errands errands_on_the_device() { return {}; }
  // Called once, before any shape is built.
  virtual void open() = 0;
  // Each compiles some of the rows' kernels, from any thread, and keeps failures for `create`. The
  // same rows give the same list in every process.
  virtual Errands builds(std::span<const Row> /*rows*/) { return {}; }
  // Above 0 for a driver that compiles one kernel at a time in each process and keeps them in a
  // cache on disk: how many other processes may open the device to fill that.
  virtual uint32_t most_builders() const { return 0; }
  // Called once, before any shape is created.
  virtual void warm_up() = 0;
  // False once the warm-up has shown more compute units than the driver lists.
  virtual bool trusts_its_unit_count() const { return true; }
  // Adds what the device's sensors show, right after a row that has a value.
  virtual void note_condition(Result& /*result*/) const {}
};

// A first profile cannot wait to see whether a slow clock would rise further.
inline Seconds warm_up_window_for(const WorkOrder& order) {
  if (order.options.warm_up_batches == CLPEAK_NO_WARM_UP) {
    return 1ms;
  }
  const bool hurries = order.quick && !order.waits_for_the_clock;
  return hurries ? std::min<Seconds>(order.options.time_scale * 1ms, warm_up_window)
                 : warm_up_window;
}

// A device that a backend has found.
struct FoundDevice {
  DeviceInfo info;
  std::function<std::unique_ptr<Bench>(const WorkOrder&, Monitor&)> make_bench;
};

}  // namespace clpeak
