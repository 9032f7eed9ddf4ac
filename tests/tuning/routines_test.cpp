#include "support.hpp"

namespace clpeak::test {

TEST_CASE("there are 52 routines, 198 with their precisions, and each names real kernels") {
  size_t pairs = 0;
  for (const Routine& routine : routines()) {
    for (const ParameterSet& set :
         tuning_look_up(named("A"), {true, "", routine.kernels, routine.precisions})) {
      CHECK(routine_job(routine.name, set.precision, {.n = 10, .k = 3}).bytes > 0);
    }
    pairs += (routine.precisions.size() + 1) / 2;
  }
  CHECK(routines().size() == 52);
  CHECK(pairs == 198);
}

TEST_CASE("a routine's operations and bytes are those of its definition") {
  const auto has = [](const char* name, Precision precision, Dimensions size, double operations,
                      double bytes) {
    const Job job = routine_job(name, precision, size);
    CHECK(job.operations == operations);
    CHECK(job.bytes == bytes);
  };
  has("gemm", Precision::single, {.n = 3, .m = 2, .k = 5}, 60, 4 * (10 + 15 + 6));
  has("GEMM", Precision::complex_double, {.n = 10}, 8000, 16 * 300);
  has("GEMMBATCHED", Precision::half, {.n = 10, .batch_count = 7}, 14000, 2 * 2100);
  has("AXPY", Precision::double_, {.n = 100}, 200, 2400);
  has("SCAL", Precision::complex_single, {.n = 100}, 600, 1600);
  has("NRM2", Precision::complex_single, {.n = 100}, 400, 800);
  has("GEMV", Precision::single, {.n = 3, .m = 2}, 12, 4 * 11);
  has("SYRK", Precision::single, {.n = 4, .k = 2}, 40, 4 * 18);
  has("TRSM", Precision::single, {.n = 5, .m = 3}, 60, 4 * 36);
  has("SBMV", Precision::single, {.n = 4, .k = 1}, 20, 4 * 15);
  has("IM2COL", Precision::single, {.n = 4, .k = 3, .batch_count = 2}, 0, 4 * 2 * (16 + 36));
}

TEST_CASE("a band is counted element by element") {
  for (uint64_t turn = 0; turn < 216; ++turn) {
    const Dimensions size{.n = 1 + turn % 6, .m = 1 + turn / 6 % 6, .k = 1 + turn / 36};
    double inside = 0;
    for (uint64_t at = 0; at < size.m * size.n; ++at) {
      inside +=
          std::max(at % size.m, at / size.m) - std::min(at % size.m, at / size.m) <= size.k ? 1 : 0;
    }
    CHECK(routine_job("GBMV", Precision::single, size).operations == 2 * inside);
  }
}

TEST_CASE("the roofline gives a routine's attainable speed, and what bounds it") {
  Profile profile = named("A");
  profile.fp32_flops = 1e12;
  profile.memory_bytes_per_second = 1e11;
  profile.launch_time = Seconds(1e-5);
  const auto estimate = [&](const char* name, uint64_t n) {
    return profile.estimate(routine_job(name, Precision::single, {n}));
  };
  CHECK(estimate("GEMM", 1000).time.count() == about(2.01e-3));
  CHECK(estimate("GEMV", 1000).bound == Bound::memory);
  CHECK(estimate("AXPY", 1000).bound == Bound::launch);
  CHECK(contains(refusal(Status::invalid_argument, [&] { estimate("HERK", 1); }), "only C,Z"));
  CHECK(contains(refusal(Status::invalid_argument, [&] { estimate("SGEMM", 1); }),
                 "did you mean 'GEMM'"));
}

}  // namespace clpeak::test
