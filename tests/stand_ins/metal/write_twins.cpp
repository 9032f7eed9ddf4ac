// Writes the twins of all of Metal's kernels.
#include <iostream>

#include "benchmarks/gpu/bench.hpp"
#include "gpu/kernel_writer.hpp"
#include "gpu/metal/source.hpp"
#include "gpu/portable_source.hpp"
#include "gpu/typical_adapter.hpp"
#include "stand_ins/on_host/twins.hpp"

int main() try {
  using namespace clpeak;
  gpu::TypicalAdapter adapter(gpu::metal::refuses);
  gpu::metal::describe_kernels({.has_matrices = true, .has_bf16 = true}, adapter);
  std::string text;
  for (const gpu::KernelSpec& spec : kernels_planned_for(adapter)) {
    text += on_host::twin_source(spec, gpu::self_contained(spec, gpu::metal::source(spec)));
  }
  gpu::save_if_different("twins.cpp", text);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
