#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/row.hpp"
#include "os/socket.hpp"

namespace clpeak {

using TargetFinder = std::function<std::vector<Target>(std::string_view backend, Monitor&)>;

// The worker's side: answers a host until it closes the socket.
void serve(os::Socket& socket, const TargetFinder& find) noexcept;

// The whole of a worker program.
int worker_main(const TargetFinder& find);

}  // namespace clpeak
