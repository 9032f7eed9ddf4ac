// The matrix.* tests.
#pragma once

#include "benchmarks/gpu/session.hpp"

namespace clpeak::gpu {

std::vector<Row> plan_matrix(Session& session, std::string_view test);

}  // namespace clpeak::gpu
