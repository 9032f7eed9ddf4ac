#include "api/scripted_context.hpp"

namespace clpeak::test {

TEST_CASE("a sustained run adds one row, whose timeline crosses from the worker whole") {
  const Context context = scripted("ok,ok");
  const Run run = context.measure("cpu", "compute.fp32", {.sustained_seconds = 0.5});
  REQUIRE(run.size() == 3);
  CHECK(run[1].timeline_count == 0);

  const clpeak_result& held = run[2];
  CHECK(std::string(held.variant) == "sustained");
  CHECK(held.verified == 1);
  CHECK(held.value == about(run[1].value));
  CHECK(clpeak_report_peak(run.report.get(), nullptr, "compute.fp32") == &run[1]);
  REQUIRE(held.timeline_count == 10);
  double seconds = 0;
  for (uint32_t index = 0; index < held.timeline_count; ++index) {
    const clpeak_time_point& point = *held.timeline[index];
    CHECK(point.struct_size == sizeof(point));
    CHECK(point.seconds > seconds);
    CHECK(point.value == about(held.value));
    seconds = point.seconds;
  }
  CHECK(seconds >= 0.5);

  clpeak_text* made = nullptr;
  REQUIRE(clpeak_report_to_json(context.get(), run.report.get(), &made) == CLPEAK_OK);
  const Owned<clpeak_text> json(made);
  CHECK(contains(clpeak_text_string(made), R"("timeline":[{"seconds":)"));
}

TEST_CASE("a duration out of range is refused") {
  for (const double seconds : {-1.0, 0.01, 1e6}) {
    CHECK(scripted("ok").measure("cpu", "compute.fp32", {.sustained_seconds = seconds}).status ==
          CLPEAK_ERROR_INVALID_ARGUMENT);
  }
}

}  // namespace clpeak::test
