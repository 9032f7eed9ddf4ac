// One GPU's kernels: those that are planned, and each of them built once.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/sampling/row.hpp"
#include "gpu/device.hpp"

namespace clpeak::gpu {

class KernelStore {
 public:
  // Returns its name, for a shape.
  std::string plan(const KernelSpec& spec);
  const std::map<std::string, KernelSpec>& planned() const { return planned_; }

  // From any thread. A failure to build is kept, and thrown to everyone who asks.
  Kernel& get(Device& device, const KernelSpec& spec);

  // Each builds up to `in_a_program` of the rows' kernels. A program holds kernels of one test, so
  // that a driver's cache knows it again whichever other tests are chosen.
  Bench::Errands builds(Device& device, std::span<const Row> rows, uint32_t in_a_program);

 private:
  using Built = std::shared_future<std::unique_ptr<Kernel>>;
  using Names = std::vector<std::string>;

  // What is already kept under the name, or else `built`.
  Built keep(const std::string& name, const Built& built);
  Built lone_build(Device& device, const KernelSpec& spec);
  bool is_built(const Names& names);  // or being built
  void build_program(Device& device, const Names& names);

  std::map<std::string, KernelSpec> planned_;
  std::mutex mutex_;
  std::map<std::string, Built> kernels_;
};

}  // namespace clpeak::gpu
