#include <cmath>
#include <set>

#include "benchmarks/gpu/compute.hpp"
#include "specs/narrow_float.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"

namespace clpeak::test {
namespace {

// As a GPU gets them, and CPUs with SSE, AVX2 and AVX-512, at every width.
std::vector<ArithmeticKernel> arithmetic_kernels() {
  std::vector<ArithmeticKernel> kernels;
  std::set<std::string> names;
  for (const uint32_t vector_bytes : {4U, 16U, 32U, 64U}) {
    FakeAdapter adapter;
    adapter.info.type = vector_bytes == 4 ? DeviceType::discrete_gpu : DeviceType::cpu;
    adapter.info.vector_bytes = vector_bytes;
    adapter.pays_for_dot_chains = true;
    adapter.max_arithmetic_lanes = 16;
    for (const gpu::KernelSpec& spec : kernels_of_the_catalogue(adapter)) {
      const auto* kernel = std::get_if<ArithmeticKernel>(&spec);
      if (kernel != nullptr && names.insert(name_of(*kernel)).second) {
        kernels.push_back(*kernel);
      }
    }
  }
  REQUIRE_FALSE(kernels.empty());
  return kernels;
}

// Whether the type that a kernel multiplies in holds the value exactly, as a normal number.
bool fits(DataType type, double value) {
  if (type == DataType::fp32 || type == DataType::fp64) {
    return type == DataType::fp64 ? std::abs(value) < 0x1p50 : static_cast<float>(value) == value;
  }
  const bool is_fp16 = type == DataType::fp16 || type == DataType::mixed;
  const NarrowFormat format = is_fp16 ? fp16_format : bf16_format;
  const bool in_range = std::abs(value) >= 0x1p-14 && std::abs(value) <= 65504;
  return value == 0 || (in_range && format.decode(format.encode(value)) == value);
}

ArithmeticKernel fit(DeviceType device, DataType type, uint32_t lanes) {
  return gpu::fit_arithmetic({.type = device, .vector_bytes = device == DeviceType::cpu ? 32U : 4U},
                             type, Route::native, Recurrence::coupled, lanes);
}

}  // namespace

TEST_CASE("narrow floats match known bit patterns, and every normal one round-trips") {
  CHECK(fp16_format.encode(1) == 0x3c00);
  CHECK(fp16_format.encode(-0.5) == 0xb800);
  CHECK(fp16_format.encode(2049) == 0x6800);
  CHECK(fp16_format.decode(0x7bff) == 65504);
  CHECK(fp16_format.decode(1) == 0x1p-24);
  CHECK(bf16_format.encode(-3) == 0xc040);
  for (const NarrowFormat format : {fp16_format, bf16_format}) {
    const uint32_t least_normal = 1U << format.fraction_bits;
    uint32_t changed = 0;
    for (uint32_t bits = least_normal; bits < 0x8000 - least_normal; ++bits) {
      changed += format.encode(format.decode(bits)) != bits;
    }
    CHECK(changed == 0);
  }
}

TEST_CASE("all lanes of all chains start differently, so that no compiler can drop one") {
  for (const ArithmeticKernel& kernel : arithmetic_kernels()) {
    INFO(name_of(kernel));
    const ArithmeticInputs inputs = make_inputs(kernel);
    const uint32_t mask = value_bytes(kernel.type) == 1 ? 0xff : UINT32_MAX;
    std::set<uint32_t> seeds;
    for (uint32_t value = 0; value < kernel.values(); ++value) {
      seeds.insert(static_cast<uint32_t>(inputs.seeds[size_t{value} * seed_period]) & mask);
    }
    // bf16 keeps only 83 seeds exact. Seeds are loaded, so a compiler cannot see the repeats.
    const bool is_bf16 = kernel.type == DataType::bf16 || kernel.type == DataType::bf16_fma;
    CHECK(seeds.size() == std::min(kernel.values(), is_bf16 ? 83 : UINT32_MAX));
  }
}

TEST_CASE("the answer depends on the trip count and on every lane of every chain") {
  for (const ArithmeticKernel& kernel : arithmetic_kernels()) {
    INFO(name_of(kernel));
    ArithmeticInputs inputs = make_inputs(kernel);
    // Two items, as an 8-bit chain can come back to its start by chance.
    const auto answer = [&](uint32_t trips) {
      return uint64_t{reference_checksum(kernel, inputs, 0, trips)} << 32 |
             reference_checksum(kernel, inputs, 1, trips);
    };
    const uint64_t right = answer(checked_trips);
    CHECK(answer(0) != right);
    CHECK(answer(checked_trips - 1) != right);
    CHECK(answer(checked_trips + 1) != right);
    uint32_t unseen = 0;
    for (uint32_t value = 0; value < kernel.values(); ++value) {
      int32_t& seed = inputs.seeds[size_t{value} * seed_period];
      const int32_t change = has_narrow_inputs(kernel.type) ? 0x400 : 1;
      seed += change;
      unseen += reference_checksum(kernel, inputs, 0, checked_trips) == right >> 32;
      seed -= change;
    }
    CHECK(unseen == 0);
  }
}

// For mixed and bf16 this is why the chain needs no narrowing.
TEST_CASE("every step of a checked run is exact and finite in the type that is multiplied") {
  for (ArithmeticKernel kernel : arithmetic_kernels()) {
    if (is_integer(kernel.type)) {
      continue;
    }
    INFO(name_of(kernel));
    const ArithmeticInputs inputs = make_inputs(kernel);
    const uint32_t rounds = kernel.rounds * checked_trips;
    uint32_t misfits = 0;
    for (const uint32_t round : {0U, 1U, 2U, 3U, 4U, 5U, rounds - 1, rounds}) {
      kernel.rounds = round;
      for (uint32_t item = 0; item < seed_period; ++item) {
        for (const double value : reference_values(kernel, inputs, item, 1)) {
          misfits += !fits(kernel.type, value);
        }
      }
    }
    CHECK(misfits == 0);
  }
}

TEST_CASE("a coupled chain comes back to its start, so a run of any length stays exact") {
  for (const ArithmeticKernel& kernel : arithmetic_kernels()) {
    if (!is_integer(kernel.type) && kernel.recurrence == Recurrence::coupled) {
      INFO(name_of(kernel));
      const ArithmeticInputs inputs = make_inputs(kernel);
      CHECK(reference_values(kernel, inputs, 5, 3) == reference_values(kernel, inputs, 5, 0));
    }
  }
}

TEST_CASE("16-bit floats get twice fp32's values, which is the same number of registers") {
  for (const DataType type : {DataType::fp16, DataType::bf16_fma}) {
    for (const uint32_t lanes : {1U, 2U, 4U, 8U}) {
      CHECK(fit(DeviceType::discrete_gpu, type, lanes).chains ==
            2 * fit(DeviceType::discrete_gpu, DataType::fp32, lanes).chains);
    }
  }
}

TEST_CASE("chains on AVX2 neither stall nor spill") {
  CHECK(fit(DeviceType::cpu, DataType::fp32, 16).chains == 6);
  for (const DataType type : {DataType::fp32, DataType::fp64}) {
    for (const uint32_t lanes : {1U, 2U, 4U, 8U}) {
      const uint32_t registers =
          fit(DeviceType::cpu, type, lanes).chains * std::max(1U, lanes * value_bytes(type) / 32);
      CHECK(registers >= 10);
      CHECK(registers <= 14);
    }
  }
}

TEST_CASE("the fixed factors of a chain in fp32 need no conversion") {
  for (const DataType type : {DataType::mixed, DataType::bf16}) {
    CHECK(make_inputs(fit(DeviceType::discrete_gpu, type, 1)).operands ==
          std::array<uint64_t, 2>{0x40000000, 0xbf000000});
  }
}

TEST_CASE("dot products feed each other, 64 or more to a trip") {
  uint32_t seen = 0;
  for (const ArithmeticKernel& kernel : arithmetic_kernels()) {
    if (kernel.type == DataType::int8_dot) {
      INFO(name_of(kernel));
      CHECK(kernel.recurrence != Recurrence::independent);
      CHECK(kernel.values() * kernel.rounds >= 64);
      ++seen;
    }
  }
  CHECK(seen > 0);
}

}  // namespace clpeak::test
