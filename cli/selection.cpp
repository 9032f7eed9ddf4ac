#include "selection.hpp"

#include <algorithm>
#include <array>

namespace clpeak::cli {
namespace {

using Kind = Switch::Kind;

constexpr const char* legacy_tests =
    "bandwidth.global.read,compute.fp32,compute.fp16,compute.fp64,compute.int32,compute.int24,"
    "compute.int8,compute.int16,transfer.h2d,transfer.d2h,latency.launch.roundtrip";

constexpr auto switch_table = std::to_array<Switch>({
    {Kind::backend, "cpu", "cpu"},
    {Kind::backend, "cuda", "cuda", 0, "cuda-device"},
    {Kind::backend, "opencl", "opencl", 0, "cl-device"},
    {Kind::backend, "vulkan", "vulkan", 0, "vk-device"},
    {Kind::backend, "rocm", "hip", 0, "rocm-device"},
    {Kind::backend, "oneapi", "oneapi", 0, "oneapi-device"},
    {Kind::backend, "metal", "metal", 0, "mtl-device"},

    {Kind::category, "fp-compute", "compute,matrix,gemm", CLPEAK_UNIT_FLOPS},
    {Kind::category, "int-compute", "compute,matrix,gemm", CLPEAK_UNIT_OPS},
    {Kind::category, "bandwidth", "bandwidth,transfer"},
    {Kind::category, "latency", "latency"},
    {Kind::category, "crypto", "crypto"},
    {Kind::category, "string", "string"},

    {Kind::test, "single-precision-compute", "compute.fp32"},
    {Kind::test, "half-precision-compute", "compute.fp16"},
    {Kind::test, "double-precision-compute", "compute.fp64"},
    {Kind::test, "mixed-precision-compute", "compute.mixed"},
    {Kind::test, "bfloat16-compute", "compute.bf16,compute.bf16_fma"},
    {Kind::test, "integer-compute", "compute.int32"},
    {Kind::test, "integer-compute-fast", "compute.int24"},
    {Kind::test, "integer-compute-char", "compute.int8"},
    {Kind::test, "integer-compute-short", "compute.int16"},
    {Kind::test, "int8-dot-product-compute", "compute.int8_dot"},
    {Kind::test, "int16-dot-product-compute", "compute.int16_dot"},
    {Kind::test, "fp8-dot-product-compute", "compute.fp8_dot"},
    {Kind::test, "divide-sqrt-compute", "compute.divide,compute.sqrt", CLPEAK_UNIT_FLOPS},
    {Kind::test, "integer-divide-compute", "compute.divide.int64"},
    {Kind::test, "smt-scaling", "compute.smt_scaling"},
    {Kind::test, "amx", "cpu:matrix"},
    {Kind::test, "accelerate", "cpu:gemm"},
    {Kind::test, "wmma", "cuda:matrix"},
    {Kind::test, "cublas", "cuda:gemm"},
    {Kind::test, "coopmat", "vulkan:matrix"},
    {Kind::test, "mfma", "hip:matrix"},
    {Kind::test, "rocwmma", "hip:matrix"},
    {Kind::test, "rocblas", "hip:gemm"},
    {Kind::test, "joint-matrix", "oneapi:matrix"},
    {Kind::test, "onemkl", "oneapi:gemm"},
    {Kind::test, "simdgroup-matrix", "metal:matrix"},
    {Kind::test, "mps-gemm", "metal:gemm"},
    {Kind::test, "mps-attention", "none"},
    {Kind::test, "texture-sample", "none"},
    {Kind::test, "aes", "crypto.aes128"},
    {Kind::test, "sha256", "crypto.sha256"},
    {Kind::test, "sha512", "crypto.sha512"},
    {Kind::test, "crc32c", "crypto.crc32c"},
    {Kind::test, "string-scan", "string.scan"},
    {Kind::test, "utf8-validate", "string.utf8"},
    {Kind::test, "global-memory-bandwidth", "bandwidth.global"},
    {Kind::test, "local-memory-bandwidth", "bandwidth.local"},
    {Kind::test, "image-memory-bandwidth", "bandwidth.image"},
    {Kind::test, "cache-bandwidth", "bandwidth.l1,bandwidth.l2,bandwidth.l3"},
    {Kind::test, "transfer-bandwidth", "transfer"},
    {Kind::test, "kernel-launch-latency", "latency.launch"},
    {Kind::test, "memory-latency",
     "latency.l1,latency.l2,latency.l3,latency.dram,latency.dram_linear,"
     "latency.dram_parallel,latency.tlb_miss"},
    {Kind::test, "atomics", "latency.atomic"},
    {Kind::test, "branch-penalty", "latency.branch_miss"},
    {Kind::test, "store-forward", "latency.store_forward"},

    {Kind::legacy_test, "all-tests", legacy_tests},
    {Kind::legacy_test, "global-bandwidth", "bandwidth.global.read"},
    {Kind::legacy_test, "compute-sp", "compute.fp32"},
    {Kind::legacy_test, "compute-dp", "compute.fp64"},
    {Kind::legacy_test, "compute-hp", "compute.fp16"},
    {Kind::legacy_test, "compute-integer", "compute.int32"},
    {Kind::legacy_test, "compute-intfast", "compute.int24"},
    {Kind::legacy_test, "compute-char", "compute.int8"},
    {Kind::legacy_test, "compute-short", "compute.int16"},
    {Kind::legacy_test, "kernel-latency", "latency.launch.roundtrip"},
});

bool names_single_tests(const Selection& selection) {
  return !selection.tests.empty() || selection.has(Kind::test) || selection.has(Kind::legacy_test);
}

// `name` is the test's, behind a backend.
bool allows_test(const Session& session, const Selection& selection, const clpeak_test& test,
                 const std::string& name) {
  const auto is_in = [&](const std::vector<const Switch*>& flags, Kind kind) {
    return std::ranges::any_of(flags, [&](const Switch* flag) {
      return flag->kind == kind && (flag->in_unit == 0 || flag->in_unit == test.unit) &&
             is_selected(session, flag->takes, name);
    });
  };
  const bool is_named = is_in(selection.with, Kind::test) ||
                        is_in(selection.with, Kind::legacy_test) ||
                        (!selection.tests.empty() && is_selected(session, selection.tests, name));
  return (is_named || !names_single_tests(selection)) &&
         (is_in(selection.with, Kind::category) || !selection.has(Kind::category)) &&
         (!selection.is_legacy || is_selected(session, legacy_tests, name)) &&
         !is_in(selection.without, Kind::test) && !is_in(selection.without, Kind::category);
}

}  // namespace

std::span<const Switch> switches() {
  return switch_table;
}

std::string meaning_of(const Switch& flag) {
  std::string list;
  for (const char letter : std::string_view(flag.takes)) {
    list += letter == ',' ? std::string(", ") : std::string(1, letter);
  }
  return flag.kind == Kind::backend          ? "Every device of the backend " + list
         : list == "none"                    ? "Accepted; there is no such test here"
         : flag.in_unit == CLPEAK_UNIT_FLOPS ? "The floating-point tests of " + list
         : flag.in_unit == CLPEAK_UNIT_OPS   ? "The integer tests of " + list
                                             : list;
}

bool Selection::has(Kind kind) const {
  return std::ranges::count(with, kind, &Switch::kind) > 0;
}

bool Selection::allows_backend(std::string_view backend) const {
  const auto is_it = [backend](const Switch* flag) {
    return flag->kind == Kind::backend && flag->takes == backend;
  };
  return (!is_legacy || backend == "opencl") && std::ranges::none_of(without, is_it) &&
         (!has(Kind::backend) || std::ranges::any_of(with, is_it));
}

bool Selection::names_tests() const {
  return names_single_tests(*this) || has(Kind::category);
}

bool is_selected(const Session& session, const std::string& tests, const std::string& name) {
  uint32_t selected = 0;
  session.check(clpeak_test_is_selected(session.context(), tests.c_str(), name.c_str(), &selected));
  return selected != 0;
}

std::string choose_tests(const Session& session, const Selection& selection) {
  if (selection.with.empty() && selection.without.empty() && !selection.is_legacy) {
    return selection.tests;
  }
  std::string list;
  for (const Switch& backend : switch_table) {
    if (backend.kind != Kind::backend || !selection.allows_backend(backend.takes)) {
      continue;
    }
    for (size_t index = 0; index < clpeak_test_count(); ++index) {
      const clpeak_test& test = *clpeak_test_at(index);
      const std::string name = std::string(backend.takes) + ':' + test.name;
      list += allows_test(session, selection, test, name) ? name + ',' : "";
    }
  }
  return list.empty() ? "none" : list;
}

}  // namespace clpeak::cli
