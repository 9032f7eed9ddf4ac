// A question to a profile, and its answer.
#pragma once

#include <cstdint>

#include "enums.hpp"
#include "seconds.hpp"

namespace clpeak {
inline namespace cpp_v1 {

struct Job {
  DataType type = DataType::fp32;
  double operations = 0;  // a multiply-add is two
  double bytes = 0;       // read from and written to the device's memory
  // The next three cost nothing on the native CPU.
  double upload_bytes = 0;
  double download_bytes = 0;
  std::uint32_t launches = 0;
  bool uses_matrix_engine = false;
};

struct Estimate {
  Bound bound{};
  Seconds time{};          // the larger of compute and memory, plus transfers and launches
  double uncertainty = 0;  // as a share of that
  Seconds compute_time{};
  Seconds memory_time{};
  Seconds transfer_time{};
  Seconds launch_time{};

  static Estimate from(const clpeak_estimate& record) {
    return {.bound = static_cast<Bound>(record.bound),
            .time = Seconds(record.seconds),
            .uncertainty = record.uncertainty,
            .compute_time = Seconds(record.compute_seconds),
            .memory_time = Seconds(record.memory_seconds),
            .transfer_time = Seconds(record.transfer_seconds),
            .launch_time = Seconds(record.launch_seconds)};
  }
};

namespace detail {

inline clpeak_job view_of(const Job& job) {
  clpeak_job record{};
  record.struct_size = sizeof record;
  record.type = static_cast<clpeak_data_type>(job.type);
  record.operations = job.operations;
  record.bytes = job.bytes;
  record.upload_bytes = job.upload_bytes;
  record.download_bytes = job.download_bytes;
  record.launches = job.launches;
  record.uses_matrix_engine = job.uses_matrix_engine;
  return record;
}

inline clpeak_estimate blank_estimate() {
  clpeak_estimate record{};
  record.struct_size = sizeof record;
  return record;
}

}  // namespace detail
}  // namespace cpp_v1
}  // namespace clpeak
