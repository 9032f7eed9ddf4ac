#include "benchmarks/gpu/global_bandwidth.hpp"

#include <algorithm>
#include <bit>

#include "benchmarks/ceilings.hpp"
#include "benchmarks/working_set.hpp"
#include "core/text.hpp"

namespace clpeak::gpu {
namespace {

Row plan_variant(Session& session, StreamOperation operation, uint32_t lanes,
                 const std::shared_ptr<StreamArrays>& arrays) {
  Row row{.id = {concat("bandwidth.global.", name_of(operation)), words_name(lanes)},
          .policy = session.policy(),
          .ceiling = memory_ceiling(session.info())};
  row.policy.quantile = 0.5;  // a cache can make a sample fast, too
  const auto enter = [&](const char* name, Walk walk, uint32_t accesses) {
    const StreamKernel spec{operation, walk, lanes, accesses};
    const auto create = [&session, arrays, spec] {
      const uint64_t swept = arrays->bytes() * arrays_counted(spec.operation);
      return make_stream_workload(session, *arrays, spec,
                                  working_set_warnings(session.info(), swept));
    };
    row.shapes.push_back(
        session.shape(name, {spec, StreamArrays::fill_kernel(session.info())}, create));
  };
  for (const Walk walk : {Walk::strided, Walk::blocked}) {
    enter(name_of(walk), walk, std::max(16 / lanes, 2U));
  }
  // An H100 reads fastest with 16 bytes a work-item, or one vector if that is more.
  if (operation == StreamOperation::read && session.info().type != DeviceType::cpu) {
    enter("strided_short", Walk::strided, std::max(4 / lanes, 1U));
  }
  return row;
}

}  // namespace

uint64_t global_array_bytes(const DeviceInfo& device, uint64_t allowance) {
  // A card's memory is quick to fill, and its cache keeps some of any sweep, so more is better.
  // At most 4 GiB, as kernels count words in 32 bits.
  const uint64_t least = std::bit_ceil(least_working_set(device));
  const uint64_t wanted =
      device.type == DeviceType::discrete_gpu ? std::max(least, 2 * GiB) : least;
  const uint64_t bytes =
      std::bit_floor(std::min({wanted, allowance / 3, device.max_allocation_bytes, 4 * GiB}));
  if (bytes < MiB) {
    throw Failure(Cause::out_of_memory, "the device has no room for three arrays of 1 MiB");
  }
  return bytes;
}

std::vector<Row> plan_global_bandwidth(Session& session, std::string_view test) {
  using enum StreamOperation;
  std::vector<Row> rows;
  for (const StreamOperation operation : {read, write, copy, triad}) {
    if (test != concat("bandwidth.global.", name_of(operation))) {
      continue;
    }
    const auto arrays = session.shared.get<StreamArrays>(session, [&session] {
      return global_array_bytes(session.info(), session.memory_allowance());
    });
    for (uint32_t lanes = 1; lanes <= session.adapter().max_access_lanes; lanes *= 2) {
      rows.push_back(plan_variant(session, operation, lanes, arrays));
    }
  }
  return rows;
}

}  // namespace clpeak::gpu
