#include "report/upstream_names.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/catalogue.hpp"
#include "core/text.hpp"

namespace clpeak {
namespace {

struct SharedTest {
  std::string_view id;
  std::string_view test;
  std::string_view metric;  // a vector's width follows it
};

constexpr std::array shared_tests{
    SharedTest{"compute.fp32", "single_precision_compute", "float"},
    SharedTest{"compute.fp64", "double_precision_compute", "double"},
    SharedTest{"compute.fp16", "half_precision_compute", "half"},
    SharedTest{"compute.mixed", "mixed_precision_compute", "mp"},
    SharedTest{"compute.bf16", "bfloat16_compute", "bf16"},
    SharedTest{"compute.bf16_fma", "bfloat16_fma_compute", "bf16_fma"},
    SharedTest{"compute.int8", "integer_compute_char", "char"},
    SharedTest{"compute.int16", "integer_compute_short", "short"},
    SharedTest{"compute.int24", "integer_compute_fast", "int"},
    SharedTest{"compute.int32", "integer_compute", "int"},
    SharedTest{"compute.int8_dot", "integer_compute_int8_dp", "int8_dp"},
    SharedTest{"bandwidth.global.read", "global_memory_bandwidth", "float"},
};

using Rename = std::pair<std::string_view, std::string_view>;

constexpr std::array backend_names{Rename{"cpu", "CPU"},       Rename{"cuda", "CUDA"},
                                   Rename{"opencl", "OpenCL"}, Rename{"vulkan", "Vulkan"},
                                   Rename{"hip", "ROCm"},      Rename{"oneapi", "oneAPI"},
                                   Rename{"metal", "Metal"}};

// "4" from "float4", "bf16x4_via_fp32" or "dot4"; nothing from a scalar's name.
std::string width_of(std::string_view variant) {
  const std::string_view type = variant.substr(0, variant.find('_'));
  const size_t digits = type.find_last_not_of("0123456789") + 1;
  return std::string(type == "bf16" ? "" : type.substr(digits));
}

void name_gpu_row(const SharedTest& shared, const RowId& row, UpstreamRow& named) {
  const std::string width = width_of(row.variant);
  const bool needs_gap = !width.empty() && shared.metric.starts_with("bf16");
  named.test = shared.test;
  named.metric = concat(shared.metric, needs_gap ? "_" : "", width);
}

// A CPU variant is an instruction set, then "_st" for one thread or "_mt" for all.
void name_cpu_row(const SharedTest* shared, const RowId& row, UpstreamRow& named) {
  const bool all_threads = row.variant.ends_with("_mt");
  if (!all_threads && !row.variant.ends_with("_st")) {
    return;
  }
  constexpr std::string_view memory = "bandwidth.global.";
  if (row.test.starts_with(memory)) {
    named.test = "global_memory_bandwidth";
    named.metric = concat(row.test.substr(memory.size()), all_threads ? "" : " ST");
  } else if (shared != nullptr) {
    const std::string isa = row.variant.substr(0, row.variant.size() - 3);
    named.test = concat(shared->test, '_', isa == "avx512" ? "avx_512" : isa);
    named.metric = concat(shared->metric, all_threads ? " MT" : " ST");
  }
}

UpstreamRow own_names(const RowId& row) {
  UpstreamRow named{.test = row.test, .metric = row.variant.empty() ? "all" : row.variant};
  std::ranges::replace(named.test, '.', '_');
  const auto set = [&named](const char* category, const char* unit, double unit_size) {
    named.category = category;
    named.unit = unit;
    named.unit_size = unit_size;
  };
  switch (find_test(row.test).unit) {
    case CLPEAK_UNIT_FLOPS:
      set("fp_compute", "gflops", 1e9);
      break;
    case CLPEAK_UNIT_OPS:
      set("int_compute", "gops", 1e9);
      break;
    case CLPEAK_UNIT_BYTES_PER_SECOND:
      set("bandwidth", "gbps", 1e9);
      break;
    default:
      set("latency", "us", 1e-6);
  }
  return named;
}

}  // namespace

UpstreamRow upstream_row(std::string_view backend, const RowId& row) {
  UpstreamRow named = own_names(row);
  const auto* shared = std::ranges::find(shared_tests, row.test, &SharedTest::id);
  shared = shared == shared_tests.end() ? nullptr : shared;
  if (backend == "cpu") {
    name_cpu_row(shared, row, named);
  } else if (shared != nullptr && !row.variant.empty()) {
    name_gpu_row(*shared, row, named);
  }
  return named;
}

std::string upstream_backend(std::string_view backend) {
  const auto* found = std::ranges::find(backend_names, backend, &Rename::first);
  return std::string(found == backend_names.end() ? backend : found->second);
}

}  // namespace clpeak
