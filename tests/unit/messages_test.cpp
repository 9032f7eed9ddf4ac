#include "run/isolation/messages.hpp"

#include "run/isolation/channel.hpp"

#include "support/checks.hpp"

namespace clpeak::test {
namespace {

template <class Body>
Body round_trip(const Body& body) {
  std::string received = message::encode(body);
  const auto decoded = message::decode(take_line(received).value_or(""));
  CHECK(received.empty());
  return std::get<Body>(decoded.value_or(message::Hello{"not decoded"}));
}

}  // namespace

TEST_CASE("a result crosses to the host unchanged") {
  const Result result = round_trip(Result{{"compute.fp32", "float4", 3},
                                          ResultStatus::error,
                                          Cause::build,
                                          "two\nlines",
                                          1e15 / 3,
                                          true,
                                          7,
                                          0.25,
                                          1980,
                                          5e13,
                                          "coupled",
                                          {Warning("noisy")}});
  CHECK(result.id.test == "compute.fp32");
  CHECK(result.id.variant == "float4");
  CHECK(result.id.threads == 3);
  CHECK(result.status == ResultStatus::error);
  CHECK(result.cause == Cause::build);
  CHECK(result.reason == "two\nlines");
  CHECK(result.value == 1e15 / 3);
  CHECK(result.verified);
  CHECK(result.samples == 7);
  CHECK(result.spread == 0.25);
  CHECK(result.clock_mhz == 1980);
  CHECK(result.ceiling == 5e13);
  CHECK(result.shape == "coupled");
  CHECK(result.warnings.at(0).tag == WarningTag::noisy);
}

TEST_CASE("a job crosses to the worker unchanged") {
  const WorkOrder order = round_trip(
      WorkOrder{2, {"a", "b"}, {0.5, 30, "sse2", 0.25, 0, 6, -1}, true, 1.5, true, 9, false, true});
  CHECK(order.options.max_sampling_seconds == 0.25);
  CHECK(order.options.warm_up_batches == -1);
  CHECK(order.is_a_builders);
  CHECK(order.quick);
  CHECK(order.waits_for_the_clock);
  CHECK(order.budget_seconds == 1.5);
  CHECK(order.options.cpu_max_isa == "sse2");
  CHECK(order.options.sustained_seconds == 30);
  CHECK(order.device == 2);
  CHECK(order.tests.at(1) == "b");
  CHECK(order.options.time_scale == 0.5);
  CHECK(order.first_row == 9);
  CHECK_FALSE(order.build_ahead);
}

TEST_CASE("a listing keeps all 64 bits of a size, and a name that is not UTF-8 is mended") {
  const DeviceInfo sent{.backend = "cuda", .name = "GPU \xff", .memory_bytes = UINT64_MAX - 1};
  const DeviceInfo device = round_trip(BackendListing{"cuda", {sent}}).devices.at(0);
  CHECK(device.name == "GPU \xef\xbf\xbd");
  CHECK(device.memory_bytes == UINT64_MAX - 1);
}

TEST_CASE("a message that is cut short or malformed is refused") {
  const std::string line = message::encode(message::Plan{{{"compute.fp32", "float"}}});
  for (size_t length = 0; length + 1 < line.size(); ++length) {
    CHECK_FALSE(message::decode(line.substr(0, length)).has_value());
  }
  for (const char* malformed : {"[99,null]", "[0,7]", "[0,{}]", "{}", "[\"0\",null]"}) {
    CHECK_FALSE(message::decode(malformed).has_value());
  }
}

TEST_CASE("a message that no sound worker would send is refused") {
  const auto is_taken = [](const message::Message& sent) {
    return message::decode(message::encode(sent)).has_value();
  };
  CHECK(is_taken(Result{.id = {"compute.fp32", "float"}, .value = 1}));
  CHECK_FALSE(is_taken(Result{.id = {"compute.fp32", "float"}, .value = -1}));
  CHECK_FALSE(is_taken(message::Plan{{{"compute.fp33", "float"}}}));
  CHECK_FALSE(is_taken(message::OfferBuilds{10, 1000}));
  CHECK_FALSE(is_taken(message::OfferBuilds{UINT32_MAX, 1}));
  CHECK_FALSE(is_taken(BackendListing{"cuda", {{.backend = "cuda", .index = 1}}}));

  std::string line = message::encode(message::OfferBuilds{1, 7});
  line.replace(line.rfind('7'), 1, "4294967297");
  CHECK_FALSE(message::decode(line).has_value());
  CHECK_FALSE(message::decode(std::string(1000000, '[') + std::string(1000000, ']')).has_value());
}

TEST_CASE("a driver's name is cut to its limit between two characters") {
  DeviceInfo device{.name = std::string(longest_device_name - 1, 'x') + "\xc3\xa9"};
  bound_names(device);
  CHECK(device.name == std::string(longest_device_name - 1, 'x'));
}

TEST_CASE("a line is taken only when it is whole") {
  std::string received = "one\ntw";
  CHECK(take_line(received).value_or("") == "one");
  CHECK_FALSE(take_line(received).has_value());
  CHECK(received == "tw");
}

}  // namespace clpeak::test
