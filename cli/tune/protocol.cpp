#include "protocol.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "common/nesting.hpp"

namespace clpeak::tune {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, routine, precision, n, k, batches, transposed, offset,
                                   rounds, m, b_is_transposed, is_row_major)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, task, problems, contenders, seconds, database,
                                   no_database)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, built_in, seconds, rounding)

namespace {

nlohmann::json parse_message(const std::string& line) {
  if (is_nested_too_deep(line)) {
    throw std::runtime_error("the message is nested too deep");
  }
  return nlohmann::json::parse(line);
}

}  // namespace

std::string encode(const Request& request) {
  return nlohmann::json(request).dump();
}

std::string encode(const Outcome& outcome) {
  return nlohmann::json(outcome).dump();
}

Request decode_request(const std::string& line) {
  return parse_message(line).get<Request>();
}

std::optional<Outcome> decode_outcome(const std::string& line) try {
  return parse_message(line).get<Outcome>();
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace clpeak::tune
