#include <cmath>
#include <cstddef>

#include "support/public_api.hpp"

namespace clpeak::test {
namespace {

constexpr clpeak_status invalid = CLPEAK_ERROR_INVALID_ARGUMENT;

clpeak_status create(const clpeak_context_options& options) {
  clpeak_context* context = nullptr;
  const clpeak_status status = clpeak_context_create(&options, &context);
  CHECK((context != nullptr) == (status == CLPEAK_OK));
  clpeak_context_destroy(context);
  return status;
}

}  // namespace

TEST_CASE("a null where something is needed is refused by name") {
  const Context context;
  clpeak_report* report = nullptr;
  clpeak_device_list* list = nullptr;
  clpeak_text* text = nullptr;
  uint32_t selected = 0;
  CHECK(clpeak_context_create(nullptr, nullptr) == invalid);
  CHECK(clpeak_enumerate(nullptr, "cpu", &list) == invalid);
  CHECK(clpeak_measure(nullptr, "cpu", nullptr, nullptr, &report) == invalid);
  CHECK(contains(clpeak_context_error(nullptr), "'context'"));
  CHECK(clpeak_measure(context.get(), "cpu", nullptr, nullptr, nullptr) == invalid);
  CHECK(contains(context.error(), "'report'"));
  CHECK(clpeak_enumerate(context.get(), "cpu", nullptr) == invalid);
  CHECK(clpeak_measure_compute(context.get(), "cpu", 0, nullptr, nullptr) == invalid);
  CHECK(clpeak_report_save(context.get(), nullptr, "a.json") == invalid);
  CHECK(clpeak_report_to_json(context.get(), nullptr, &text) == invalid);
  CHECK(clpeak_device_list_to_json(context.get(), nullptr, &text) == invalid);
  CHECK(clpeak_text_save(context.get(), nullptr, "a.json") == invalid);
  CHECK(clpeak_check_output_path(context.get(), nullptr) == invalid);
  CHECK(clpeak_test_is_selected(context.get(), "compute", nullptr, &selected) == invalid);
}

TEST_CASE("accessors and destroy functions accept null, and values out of range") {
  clpeak_cancel(nullptr);
  clpeak_withdraw_cancel(nullptr);
  clpeak_context_destroy(nullptr);
  clpeak_device_list_destroy(nullptr);
  clpeak_report_destroy(nullptr);
  clpeak_result_destroy(nullptr);
  clpeak_text_destroy(nullptr);
  CHECK(clpeak_report_size(nullptr) == 0);
  CHECK(clpeak_report_at(nullptr, 0) == nullptr);
  CHECK(clpeak_report_peak(nullptr, nullptr, "compute.fp32") == nullptr);
  CHECK(clpeak_device_list_at(nullptr, 0) == nullptr);
  CHECK(clpeak_device_list_backend_at(nullptr, 0) == nullptr);
  CHECK(clpeak_test_at(clpeak_test_count()) == nullptr);
  CHECK(std::string(clpeak_text_string(nullptr)).empty());
  CHECK(std::string(clpeak_data_type_name(-1)).empty());
  CHECK(std::string(clpeak_cause_name(99)).empty());
  CHECK(std::string(clpeak_status_string(-1)) == "unknown status");
}

TEST_CASE("options out of range are refused") {
  constexpr uint32_t size = sizeof(clpeak_context_options);
  CHECK(create({.struct_size = 0}) == invalid);
  CHECK(create({.struct_size = size, .isolation = 3}) == invalid);
  CHECK(create({.struct_size = size, .timeout_seconds = -1}) == invalid);
  CHECK(create({.struct_size = size, .timeout_seconds = std::nan("")}) == invalid);
  for (const double scale : {-1.0, 0.001, 1001.0, std::nan("")}) {
    CHECK(Context().measure("cpu", "compute.fp32", {.time_scale = scale}).status == invalid);
  }
}

TEST_CASE("an older caller's options end at its struct_size") {
  CHECK(create({.struct_size = offsetof(clpeak_context_options, timeout_seconds),
                .timeout_seconds = -1}) == CLPEAK_OK);
}

TEST_CASE("a newer caller's options are taken unless they set a field that is unknown here") {
  struct {
    clpeak_context_options known;
    uint64_t added;
  } newer{};
  newer.known.struct_size = sizeof(newer);
  CHECK(create(newer.known) == CLPEAK_OK);
  newer.added = 1;
  CHECK(create(newer.known) == CLPEAK_ERROR_UNSUPPORTED);
}

TEST_CASE("an unknown test, a bad selector and a missing device each have their own status") {
  const Context context;
  CHECK(context.measure("cpu", "compute.fp33").status == CLPEAK_ERROR_UNKNOWN_TEST);
  CHECK(context.measure("cuba", "").status == CLPEAK_ERROR_BAD_SELECTOR);
  CHECK(context.measure("cpu:1", "").status == CLPEAK_ERROR_NO_DEVICE);
  CHECK(contains(context.error(), "'cpu:1'"));
}

TEST_CASE("an error is one short line, whatever it quotes") {
  const Context context;
  context.measure("cpu", "a\nb" + std::string(5000, 'x'));
  CHECK(context.error().starts_with("unknown test"));
  CHECK(context.error().size() < 300);
  CHECK_FALSE(contains(context.error(), "\n"));
}

TEST_CASE("a typed function refuses a value outside its enumeration, and clears its output") {
  const Context context;
  clpeak_result stale{};
  clpeak_result* peak = &stale;
  CHECK(clpeak_measure_compute(context.get(), "cpu", 999, nullptr, &peak) == invalid);
  CHECK(peak == nullptr);
  CHECK(clpeak_measure_gemm(context.get(), "cpu", -1, nullptr, &peak) == invalid);
  CHECK(clpeak_measure_matrix(context.get(), "cpu", 0, 2, nullptr, &peak) == invalid);
  CHECK(clpeak_measure_bandwidth(context.get(), "cpu", -1, nullptr, &peak) == invalid);
  CHECK(clpeak_measure_transfer(context.get(), "cpu", 999, nullptr, &peak) == invalid);
  CHECK(clpeak_measure_latency(context.get(), "cpu", 999, nullptr, &peak) == invalid);
}

}  // namespace clpeak::test
