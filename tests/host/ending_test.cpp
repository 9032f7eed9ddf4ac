// A call that is cancelled while the driver hangs, and a driver that crashes.
#include "host/endings.hpp"

namespace clpeak::test {
namespace {

double seconds_to_cancel(const char* script) {
  const Context context = scripted(script);
  Stopwatch::time_point asked;
  std::thread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    asked = Stopwatch::now();
    clpeak_cancel(context.get());
  });
  CHECK(context.measure("cpu", "compute.fp32").status == CLPEAK_CANCELLED);
  canceller.join();
  return seconds_since(asked);
}

}  // namespace

TEST_CASE("a cancel takes effect within 200 ms, wherever the driver hangs") {
  for (const std::string script :
       {"list_hang", "hang", "hang_in_teardown", "hang_at_exit", "hang_up"}) {
    CAPTURE(script);
    CHECK(shortest([&] { return seconds_to_cancel(script.c_str()); }, 0.2) < 0.2);
    CHECK(eventually(no_child_is_left));
  }
}

TEST_CASE("a crash is seen at once and ends the worker's child, which holds its socket open") {
  const Context context = scripted("crash_with_a_child,ok");
  CHECK(outcomes(context.measure("cpu", "compute.fp32")) == "crash,ok");
  const auto told =
      std::ranges::find_if(context.log, [](auto& line) { return family_in(line).compiler != 0; });
  REQUIRE(told != context.log.end());
  const Family family = family_in(*told);
  CHECK(eventually([&] { return !is_running(family.compiler); }));
}

}  // namespace clpeak::test
