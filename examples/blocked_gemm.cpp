// Multiplies matrices on the CPU with the block sizes that libclpeak's model picks, checks the
// answer, and tells how near the roofline it comes. Usage: blocked_gemm [MxNxK]
#include "blocked_gemm.hpp"

#include <cstdio>

int main(int count, char** words) try {
  const clpeak::GemmShape shape = clpeak::parse_gemm_shape(count > 1 ? words[1] : "1000x1000x1000");
  clpeak::Context context;
  const clpeak::Profile cpu = context.profile("cpu", {.fields = clpeak::tile_fields()});
  const clpeak::Tile tile = clpeak::tiles(cpu, shape)[0];

  Product product{shape.m, shape.n, shape.k};
  unsigned state = 1;
  const auto small_number = [&] { return static_cast<float>((state = state * 69069 + 1) >> 30); };
  std::ranges::generate(product.a, small_number);
  std::ranges::generate(product.b, small_number);
  const auto multiply = blocked_gemm(product, tile);
  multiply();
  for (std::size_t index = 0; index < product.c.size(); index += 97) {
    float sum = 0;
    for (std::size_t step = 0; step < shape.k; ++step) {
      sum +=
          product.a[step * shape.m + index % shape.m] * product.b[index / shape.m * shape.k + step];
    }
    if (product.c[index] != sum) {
      throw std::runtime_error("the answer is wrong");
    }
  }

  const auto repeat = [&](std::uint32_t, std::uint64_t repeats) {
    for (; repeats > 0; --repeats) {
      multiply();
    }
  };
  const clpeak::Job job =
      clpeak::routine_job("GEMM", clpeak::Precision::single, {shape.n, shape.m, shape.k});
  const clpeak::Timing timing = context.time_in_turns(
      {.on_run = repeat, .time = clpeak::Seconds(0.3), .profile = cpu, .job = job})[0];
  std::printf(
      "mr %u, nr %u, mc %u, nc %u, kc %u: %.2f ms, predicted %.2f; %.0f%% of the roofline%s\n",
      tile.mr, tile.nr, tile.mc, tile.nc, tile.kc, 1e3 * timing.time.count(),
      1e3 * tile.time.count(), 100 * timing.share_of_roofline,
      timing.is_busy ? ", beside other work" : "");
} catch (const std::exception& error) {
  std::fprintf(stderr, "blocked_gemm: %s\n", error.what());
  return 1;
}
