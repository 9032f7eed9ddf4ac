// The caller's own work, timed in turns.
#include <chrono>
#include <thread>

#include "support.hpp"

namespace clpeak::test {

using namespace std::chrono_literals;

TEST_CASE("contenders take turns, the preparation is not timed, and one far behind drops out") {
  std::string order;
  const auto run = [](uint32_t one, uint64_t repeats) {
    CHECK(repeats == 1);
    std::this_thread::sleep_for(one == 0 ? 1ms : 40ms);
  };
  const auto prepare = [&](uint32_t one) {
    order += std::to_string(one);
    std::this_thread::sleep_for(one == 0 ? 40ms : 0ms);
  };
  const auto timings = Context().time_in_turns(
      {.count = 2, .on_run = run, .on_prepare = prepare, .most_repeats = 1, .no_warm_up = true});
  CHECK(order == "01010100");
  CHECK(timings[0].turns == 5);
  CHECK(timings[0].time >= 1ms);
  CHECK(timings[0].time < 25ms);
  CHECK(timings[1].time >= 40ms);
}

TEST_CASE("brief work is repeated in batches, and the time is that of one repeat") {
  uint64_t most = 0;
  const auto run = [&](uint32_t, uint64_t repeats) {
    most = std::max(most, repeats);
    const auto end = std::chrono::steady_clock::now() + repeats * 1us;
    while (std::chrono::steady_clock::now() < end) {
    }
  };
  const auto timings = Context().time_in_turns({.on_run = run});
  CHECK(most > 30);
  CHECK(timings[0].time >= 1us);
  CHECK(timings[0].time < 30us);
}

TEST_CASE("a device that starts slowly is timed once it is warm") {
  const auto start = std::chrono::steady_clock::now();
  const auto run = [&](uint32_t, uint64_t repeats) {
    const Seconds cold = std::max<Seconds>(start + 60ms - std::chrono::steady_clock::now(), 0s);
    std::this_thread::sleep_for(repeats * (1ms + cold / 10));
  };
  Context().time_in_turns({.on_run = run});
  CHECK(std::chrono::steady_clock::now() - start > 60ms);
}

TEST_CASE("a probe that has to wait shows other work on a GPU") {
  const auto run = [](uint32_t, uint64_t repeats) { std::this_thread::sleep_for(repeats * 1ms); };
  const auto waits = [](uint32_t) { std::this_thread::sleep_for(2ms); };
  CHECK(Context().time_in_turns({.on_run = run, .on_probe = waits})[0].is_busy);
}

TEST_CASE("what a contender throws ends the timing, and work that is not done is refused") {
  Context context;
  const auto fail = [](auto...) { throw std::logic_error("mine"); };
  const auto idle = [](auto...) {};
  CHECK_THROWS_WITH(context.time_in_turns({.count = 2, .on_run = fail, .time = 1h}), "mine");
  CHECK_THROWS_WITH(context.time_in_turns({.on_run = idle, .on_prepare = fail}), "mine");
  const auto time_nothing = [&] { context.time_in_turns({.on_run = idle, .time = 10s}); };
  CHECK(contains(refusal(Status::invalid_argument, time_nothing), "does not grow"));
}

}  // namespace clpeak::test
