// The bandwidth.global.* tests.
#pragma once

#include "benchmarks/gpu/stream_workload.hpp"

namespace clpeak::gpu {

class GlobalBandwidth {
 public:
  explicit GlobalBandwidth(Session& session) : session_(session) {}

  std::vector<Row> plan(std::string_view test);

 private:
  Row plan_variant(StreamOperation operation, uint32_t lanes,
                   const std::shared_ptr<StreamArrays>& arrays);

  Session& session_;
  // The rows own the arrays, which so go when the last of them is done.
  std::weak_ptr<StreamArrays> arrays_;
};

// Of each of the three arrays. Throws a Failure if `allowance` leaves too little.
uint64_t global_array_bytes(const DeviceInfo& device, uint64_t allowance);

}  // namespace clpeak::gpu
