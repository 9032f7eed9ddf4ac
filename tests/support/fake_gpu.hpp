// A GPU that runs the arithmetic and stream kernels on the host, in simulated time.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gpu/device.hpp"

namespace clpeak::test {

enum class Fault {
  none,
  flips_a_byte,
  skips_launches,
  cuts_long_loops_short,  // a short run is right, so only the time can give it away
};

struct FakeAdapter final : gpu::Adapter {
  static constexpr double operations_per_second = 1e12;
  static constexpr double bytes_per_second = 1e11;

  FakeAdapter();

  gpu::Refusal refuses(const gpu::KernelSpec& spec) const override { return refusal(spec); }
  std::unique_ptr<gpu::Device> open(Monitor& monitor) const override;

  Fault fault = Fault::none;
  std::function<gpu::Refusal(const gpu::KernelSpec&)> refusal = [](auto&) { return std::nullopt; };
  // As a share of the rates above.
  std::function<double(const gpu::KernelSpec&)> speed = [](auto&) { return 1.0; };
  // These two may be empty. Building happens on several threads, one call at a time.
  std::function<void(const gpu::KernelSpec&)> on_build;
  std::function<void(std::span<const uint32_t>)> on_stream_input;
};

// Every kernel that the catalogue's tests would build on this device.
std::vector<gpu::KernelSpec> kernels_of_the_catalogue(FakeAdapter adapter);

}  // namespace clpeak::test
