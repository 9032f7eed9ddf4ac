// What the tests of memory and of the caches share: the streaming kernels, and their check.
#pragma once

#include <functional>

#include "benchmarks/cpu/session.hpp"
#include "specs/stream.hpp"

namespace clpeak::cpu {

StreamOperation operation_of(const StreamEntry& entry);
bool has_streaming_stores(const StreamEntry& entry);

// Throws a Failure unless the kernel's output over several passes matches the host's.
void verify_stream(const StreamEntry& entry, StreamOperation operation);

// A row in which every kernel that suits the test races.
Row stream_row(const TeamSession& session, const Test& test, const Placement& placement,
               const std::function<std::unique_ptr<Workload>(const StreamEntry&)>& create);

}  // namespace clpeak::cpu
