// The C API's constants as scoped enumerations.
#pragma once

#include <clpeak/clpeak.h>

#include <string>

namespace clpeak {
inline namespace cpp_v1 {

enum class Isolation : clpeak_isolation {
  automatic = CLPEAK_ISOLATION_AUTO,
  required = CLPEAK_ISOLATION_REQUIRED,
  off = CLPEAK_ISOLATION_OFF
};

enum class LogLevel : clpeak_log_level {
  warning = CLPEAK_LOG_WARNING,
  info = CLPEAK_LOG_INFO,
  debug = CLPEAK_LOG_DEBUG
};

enum class DataType : clpeak_data_type {
  fp32 = CLPEAK_TYPE_FP32,
  fp64 = CLPEAK_TYPE_FP64,
  fp16 = CLPEAK_TYPE_FP16,
  mixed = CLPEAK_TYPE_MIXED,
  bf16 = CLPEAK_TYPE_BF16,
  bf16_fma = CLPEAK_TYPE_BF16_FMA,
  int8 = CLPEAK_TYPE_INT8,
  int16 = CLPEAK_TYPE_INT16,
  int24 = CLPEAK_TYPE_INT24,
  int32 = CLPEAK_TYPE_INT32,
  int64 = CLPEAK_TYPE_INT64,
  int8_dot = CLPEAK_TYPE_INT8_DOT,
  fp16_f16acc = CLPEAK_TYPE_FP16_F16ACC,
  tf32 = CLPEAK_TYPE_TF32,
  fp8_e4m3 = CLPEAK_TYPE_FP8_E4M3,
  fp8_e5m2 = CLPEAK_TYPE_FP8_E5M2,
  int4 = CLPEAK_TYPE_INT4,
  fp4 = CLPEAK_TYPE_FP4,
  mxfp4 = CLPEAK_TYPE_MXFP4,
  nvfp4 = CLPEAK_TYPE_NVFP4,
  int16_dot = CLPEAK_TYPE_INT16_DOT,
  fp8_dot = CLPEAK_TYPE_FP8_DOT
};

enum class DeviceType : clpeak_device_type {
  unknown = CLPEAK_DEVICE_UNKNOWN,
  cpu = CLPEAK_DEVICE_CPU,
  discrete_gpu = CLPEAK_DEVICE_DISCRETE_GPU,
  integrated_gpu = CLPEAK_DEVICE_INTEGRATED_GPU,
  accelerator = CLPEAK_DEVICE_ACCELERATOR
};

enum class Unit : clpeak_unit {
  flops = CLPEAK_UNIT_FLOPS,
  ops = CLPEAK_UNIT_OPS,
  bytes_per_second = CLPEAK_UNIT_BYTES_PER_SECOND,
  seconds = CLPEAK_UNIT_SECONDS
};

enum class ResultStatus : clpeak_result_status {
  ok = CLPEAK_RESULT_OK,
  unsupported = CLPEAK_RESULT_UNSUPPORTED,
  skipped = CLPEAK_RESULT_SKIPPED,
  error = CLPEAK_RESULT_ERROR
};

enum class Cause : clpeak_cause {
  none = CLPEAK_CAUSE_NONE,
  wrong_answer = CLPEAK_CAUSE_WRONG_ANSWER,
  build = CLPEAK_CAUSE_BUILD,
  out_of_memory = CLPEAK_CAUSE_OUT_OF_MEMORY,
  timeout = CLPEAK_CAUSE_TIMEOUT,
  crash = CLPEAK_CAUSE_CRASH,
  device_lost = CLPEAK_CAUSE_DEVICE_LOST,
  driver = CLPEAK_CAUSE_DRIVER
};

enum class Bandwidth : clpeak_bandwidth_kind {
  global_read = CLPEAK_BANDWIDTH_GLOBAL_READ,
  global_write = CLPEAK_BANDWIDTH_GLOBAL_WRITE,
  global_copy = CLPEAK_BANDWIDTH_GLOBAL_COPY,
  global_triad = CLPEAK_BANDWIDTH_GLOBAL_TRIAD,
  local = CLPEAK_BANDWIDTH_LOCAL,
  image = CLPEAK_BANDWIDTH_IMAGE,
  l1_read = CLPEAK_BANDWIDTH_L1_READ,
  l2_read = CLPEAK_BANDWIDTH_L2_READ,
  l3_read = CLPEAK_BANDWIDTH_L3_READ,
  l1_write = CLPEAK_BANDWIDTH_L1_WRITE,
  l2_write = CLPEAK_BANDWIDTH_L2_WRITE,
  l3_write = CLPEAK_BANDWIDTH_L3_WRITE,
  l1_copy = CLPEAK_BANDWIDTH_L1_COPY,
  l2_copy = CLPEAK_BANDWIDTH_L2_COPY,
  l3_copy = CLPEAK_BANDWIDTH_L3_COPY
};

enum class Transfer : clpeak_transfer_kind {
  host_to_device = CLPEAK_TRANSFER_HOST_TO_DEVICE,
  device_to_host = CLPEAK_TRANSFER_DEVICE_TO_HOST,
  bidirectional = CLPEAK_TRANSFER_BIDIRECTIONAL,
  peer = CLPEAK_TRANSFER_PEER
};

enum class Latency : clpeak_latency_kind {
  launch_roundtrip = CLPEAK_LATENCY_LAUNCH_ROUNDTRIP,
  launch_dispatch = CLPEAK_LATENCY_LAUNCH_DISPATCH,
  l1 = CLPEAK_LATENCY_L1,
  l2 = CLPEAK_LATENCY_L2,
  dram = CLPEAK_LATENCY_DRAM,
  l3 = CLPEAK_LATENCY_L3,
  dram_linear = CLPEAK_LATENCY_DRAM_LINEAR,
  dram_parallel = CLPEAK_LATENCY_DRAM_PARALLEL,
  tlb_miss = CLPEAK_LATENCY_TLB_MISS,
  atomic_uncontended = CLPEAK_LATENCY_ATOMIC_UNCONTENDED,
  atomic_contended = CLPEAK_LATENCY_ATOMIC_CONTENDED,
  branch_miss = CLPEAK_LATENCY_BRANCH_MISS,
  store_forward = CLPEAK_LATENCY_STORE_FORWARD
};

enum class Sparsity : clpeak_sparsity { dense = CLPEAK_DENSE, sparse = CLPEAK_SPARSE };

enum class CacheMode : clpeak_cache_mode {
  use = CLPEAK_CACHE_USE,
  refresh = CLPEAK_CACHE_REFRESH,
  off = CLPEAK_CACHE_OFF,
  only = CLPEAK_CACHE_ONLY
};

enum class Bound : clpeak_bound {
  compute = CLPEAK_BOUND_COMPUTE,
  memory = CLPEAK_BOUND_MEMORY,
  transfer = CLPEAK_BOUND_TRANSFER,
  launch = CLPEAK_BOUND_LAUNCH
};

inline std::string to_string(DataType type) {
  return clpeak_data_type_name(static_cast<clpeak_data_type>(type));
}

inline std::string to_string(Cause cause) {
  return clpeak_cause_name(static_cast<clpeak_cause>(cause));
}

}  // namespace cpp_v1
}  // namespace clpeak
