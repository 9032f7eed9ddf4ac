// The bandwidth.global.* tests.
#include <algorithm>
#include <optional>

#include "benchmarks/gpu/session.hpp"
#include "benchmarks/gpu/stream_workload.hpp"
#include "hardware/gpu_design.hpp"

namespace clpeak::gpu {
namespace {

// The four tests share three arrays. Where those would be too small, each test in turn gets the
// whole room for the arrays that it needs.
class GlobalArrays {
 public:
  explicit GlobalArrays(DeviceSession& session) : session_(session) {}

  std::unique_ptr<Workload> workload_for(const StreamKernel& spec) {
    const Room& room = room_ ? *room_ : room_.emplace(session_);
    const uint32_t count = arrays_counted(spec.operation);
    const bool are_shared = room.bytes_for(3) >= MiB &&
                            room.array_size(3).bytes() >= least_working_set(session_.info());
    if (!arrays_ || (!are_shared && spec.operation != operation_)) {
      arrays_.emplace(session_, room.array_size(are_shared ? 3 : count));
      operation_ = spec.operation;
    }
    return make_stream_workload(session_, *arrays_, spec,
                                room.working_set(count * arrays_->size().bytes()));
  }

 private:
  DeviceSession& session_;
  std::optional<Room> room_;
  std::optional<StreamArrays> arrays_;
  StreamOperation operation_{};  // that they were made for
};

Row plan_variant(DeviceSession& session, const Test& test, uint32_t lanes,
                 const std::shared_ptr<GlobalArrays>& arrays) {
  Row row{.id = {test.name, words_name(lanes)},
          .policy = session.policy(),
          .ceiling = memory_ceiling(session.info())};
  row.policy.quantile = 0.5;  // a cache can make a sample fast, too
  const auto enter = [&](const char* name, Walk walk, uint32_t accesses) {
    const StreamKernel spec{test.operation, walk, lanes, accesses};
    const auto create = [arrays, spec] { return arrays->workload_for(spec); };
    row.shapes.push_back(
        session.shape(name, {spec, StreamArrays::fill_kernel(session.info())}, create));
  };
  // Each work-item puts 64 bytes there. The likeliest winner goes first, as its samples are kept.
  if (test.operation != StreamOperation::read && lanes > 4 &&
      session.info().local_memory_bytes >= uint64_t{64} * preferred_group_size) {
    enter(name_of(Walk::through_local), Walk::through_local, 16 / lanes);
  }
  // Hopper is fastest with 16 bytes a work-item, and in reading with one vector if that is more.
  if (session.info().type != DeviceType::cpu &&
      (lanes <= 4 || test.operation == StreamOperation::read)) {
    enter("strided_short", Walk::strided, std::max(4 / lanes, 1U));
  }
  for (const Walk walk : {Walk::strided, Walk::blocked}) {
    enter(name_of(walk), walk, std::max(16 / lanes, 2U));
  }
  return row;
}

}  // namespace

std::vector<Row> plan_global_bandwidth(DeviceSession& session, const Test& test) {
  const auto arrays = session.shared.get<GlobalArrays>(session);
  std::vector<Row> rows;
  for (uint32_t lanes = 1; lanes <= session.adapter().max_access_lanes; lanes *= 2) {
    rows.push_back(plan_variant(session, test, lanes, arrays));
  }
  return rows;
}

}  // namespace clpeak::gpu
