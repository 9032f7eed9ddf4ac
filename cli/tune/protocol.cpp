#include "protocol.hpp"
#include "core/json.hpp"

namespace clpeak::tune {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, routine, precision, n, k, batches, transposed, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, task, problems, contenders, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, is_final, failure, built_in, seconds)

std::string encode(const Request& request) {
  return nlohmann::json(request).dump() + '\n';
}

std::string encode(const Reply& reply) {
  return nlohmann::json(reply).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         '\n';
}

Request decode_request(const std::string& line) {
  return nlohmann::json::parse(line).get<Request>();
}

Reply decode_reply(const std::string& line) {
  return nlohmann::json::parse(line).get<Reply>();
}

}  // namespace clpeak::tune
