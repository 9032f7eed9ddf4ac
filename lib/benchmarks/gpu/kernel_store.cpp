#include "benchmarks/gpu/kernel_store.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace clpeak::gpu {
namespace {

std::vector<std::vector<std::string>> kernels_by_test(std::span<const Row> rows) {
  std::vector<std::vector<std::string>> tests;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (row == 0 || rows[row].id.test != rows[row - 1].id.test) {
      tests.emplace_back();
    }
    for (const Shape& shape : rows[row].shapes) {
      for (const std::string& name : shape.kernels) {
        if (std::ranges::count(tests.back(), name) == 0) {
          tests.back().push_back(name);
        }
      }
    }
  }
  return tests;
}

}  // namespace

std::string KernelStore::plan(const KernelSpec& spec) {
  return planned_.emplace(name_of(spec), spec).first->first;
}

KernelStore::Built KernelStore::keep(const std::string& name, const Built& built) {
  const std::lock_guard lock(mutex_);
  return kernels_.try_emplace(name, built).first->second;
}

KernelStore::Built KernelStore::lone_build(Device& device, const KernelSpec& spec) {
  return keep(name_of(spec),
              std::async(std::launch::deferred, [&device, spec] { return device.build(spec); }));
}

Kernel& KernelStore::get(Device& device, const KernelSpec& spec) {
  return *lone_build(device, spec).get();
}

bool KernelStore::is_built(const Names& names) {
  const std::lock_guard lock(mutex_);
  return std::ranges::all_of(names, [this](const auto& name) { return kernels_.contains(name); });
}

void KernelStore::build_program(Device& device, const Names& names) {
  if (is_built(names)) {
    return;
  }
  std::vector<KernelSpec> specs;
  for (const std::string& name : names) {
    specs.push_back(planned_.at(name));
  }
  if (specs.size() > 1) {
    try {
      std::vector<std::unique_ptr<Kernel>> kernels = device.build_together(specs);
      for (size_t index = 0; index < names.size(); ++index) {
        std::promise<std::unique_ptr<Kernel>> built;
        built.set_value(std::move(kernels[index]));
        keep(names[index], built.get_future());
      }
      return;
    } catch (const std::exception&) {
      // The fault may be that of one kernel, and must not cost the others.
    }
  }
  for (const KernelSpec& spec : specs) {
    lone_build(device, spec).wait();
  }
}

Bench::Errands KernelStore::builds(Device& device, std::span<const Row> rows,
                                   uint32_t in_a_program) {
  Bench::Errands builds;
  std::set<Names> programs;
  for (const Names& test : kernels_by_test(rows)) {
    const size_t count = (test.size() + in_a_program - 1) / in_a_program;
    const auto start_of = [&](size_t program) {
      return test.begin() + static_cast<ptrdiff_t>(test.size() * program / count);
    };
    for (size_t program = 0; program < count; ++program) {
      const Names names(start_of(program), start_of(program + 1));
      if (programs.insert(names).second) {
        builds.emplace_back([this, &device, names] { build_program(device, names); });
      }
    }
  }
  return builds;
}

}  // namespace clpeak::gpu
