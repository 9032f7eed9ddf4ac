#include "isolation/messages.hpp"

#include "core/device_info_json.hpp"

namespace clpeak {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SamplingLimits, max_seconds, samples, warm_up_batches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildShare, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, device, tests, time_scale, limits, sustained_seconds,
                                   cpu_max_isa, quick, budget_seconds, first_row, build_ahead,
                                   share)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimePoint, seconds, value, clock_mhz, watts, celsius)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, bytes, seconds, level)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RowId, test, variant, threads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, id, status, cause, reason, value, verified, samples,
                                   spread, clock_mhz, ceiling, shape, warnings, timeline,
                                   working_set_bytes, advertised_cache_bytes, effective_cache_bytes,
                                   curve)

namespace message {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListDevices, backend)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hello, protocol)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Log, level, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Phase, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, rows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallBuilders, count)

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
  try {
    const json parsed = json::parse(line);
    return from_body(parsed.at(0).get<size_t>(), parsed.at(1));
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace message
}  // namespace clpeak
