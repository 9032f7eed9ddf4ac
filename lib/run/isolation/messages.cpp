#include "run/isolation/messages.hpp"

#include "records/members_json.hpp"
#include "run/isolation/plausibility.hpp"

namespace clpeak {

CLPEAK_JSON_MEMBERS(WorkOrder, device, tests, options, quick, budget_seconds, waits_for_the_clock,
                    first_row, build_ahead, is_a_builders, is_in_the_host)
CLPEAK_JSON_MEMBERS(RowId, test, variant, threads)

namespace message {

CLPEAK_JSON_MEMBERS(ListDevices, backend, cpus)
CLPEAK_JSON_MEMBERS(Hello, protocol)
CLPEAK_JSON_MEMBERS(Log, level, text)
CLPEAK_JSON_MEMBERS(NewPhase, phase)
CLPEAK_JSON_MEMBERS(Plan, rows)
CLPEAK_JSON_MEMBERS(OfferBuilds, count, most_builders)
CLPEAK_JSON_MEMBERS(Build, index)

namespace {

using nlohmann::json;

template <size_t Index = 0>
std::optional<Message> from_body(size_t kind, const json& body) {
  if constexpr (Index == std::variant_size_v<Message>) {
    return std::nullopt;
  } else {
    using Body = std::variant_alternative_t<Index, Message>;
    if (kind != Index) {
      return from_body<Index + 1>(kind, body);
    }
    if constexpr (std::is_empty_v<Body>) {
      return Body{};
    } else {
      return body.get<Body>();
    }
  }
}

}  // namespace

std::string encode(const Message& message) {
  const auto to_body = []<class Body>(const Body& body) -> json {
    if constexpr (std::is_empty_v<Body>) {
      return nullptr;
    } else {
      return body;
    }
  };
  const json line = json::array({message.index(), std::visit(to_body, message)});
  return line.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

std::optional<Message> decode(std::string_view line) {
  std::optional<Message> message = read_json<Message>(line, [](const json& parsed) {
    size_t kind = 0;
    read_exactly(parsed.at(0), kind);
    return from_body(kind, parsed.at(1));
  });
  return message && is_plausible(*message) ? std::move(message) : std::nullopt;
}

}  // namespace message
}  // namespace clpeak
