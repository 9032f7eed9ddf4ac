// What a host and its worker say to each other: whole orders and results, one line of JSON each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "records/device_info.hpp"
#include "records/result.hpp"
#include "records/work_order.hpp"

namespace clpeak::message {

// From the host, beside WorkOrder.
struct ListDevices {
  std::string backend;
  std::vector<uint32_t> cpus;  // that the worker is to run on; none for those that it inherits
};
struct Build {
  uint32_t index = 0;
};

// From the worker, beside BackendListing and Result.
struct Hello {
  std::string protocol;
};
struct Log {
  LogLevel level = LogLevel::debug;
  std::string text;
};
struct NewPhase {
  Phase phase = Phase::start;
};
struct Plan {
  std::vector<RowId> rows;
};
struct OfferBuilds {
  uint32_t count = 0;
  uint32_t most_builders = 0;
};
struct WantBuild {};      // the host answers with Build, or with Done
struct AwaitBuilders {};  // the host answers with Done
struct Alive {};
struct Done {};

using Message = std::variant<Hello, ListDevices, BackendListing, WorkOrder, Plan, NewPhase, Log,
                             Alive, Result, Done, OfferBuilds, AwaitBuilders, WantBuild, Build>;

// Text that is not valid UTF-8, as drivers' names can be, is mended on the way.
std::string encode(const Message& message);
// Nothing for a line that is malformed, or says what no sound peer would.
std::optional<Message> decode(std::string_view line);

}  // namespace clpeak::message
