// A call that is cancelled, and a host that is killed, while the driver hangs.
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <tuple>

#include "api/scripted_context.hpp"

namespace clpeak::test {
namespace {

using Stopwatch = std::chrono::steady_clock;

double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

// The best of three, since a busy machine can only add to a delay.
template <class Trial>
double shortest(const Trial& trial, double good_enough) {
  double best = trial();
  for (int again = 0; again < 2 && best >= good_enough; ++again) {
    best = std::min(best, trial());
  }
  MESSAGE(best, " s");
  return best;
}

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

// A zombie is gone too: whoever adopts it may be slow to reap it.
bool is_running(pid_t process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line);
  return !line.empty() && !contains(line, ") Z ");
}

struct Family {
  pid_t worker;
  pid_t compiler;  // the worker's child
  pid_t fork_of_host;
};

// From the scripted worker's "WORKER started COMPILER"; zeroes for any other line.
Family family_in(const std::string& line) {
  Family family{};
  std::string word;
  std::istringstream(line) >> word >> word >> family.worker >> word >> family.compiler;
  return contains(line, " started ") ? family : Family{};
}

// Tells who is there through the pipe, and hangs.
[[noreturn]] void be_a_host(int pipe_end, bool forks) {
  static const int report_to = pipe_end;
  static const bool host_forks = forks;
  const auto on_log = [](void*, clpeak_log_level, const char* line) {
    if (Family family = family_in(line); family.compiler != 0) {
      if (host_forks && (family.fork_of_host = fork()) == 0) {
        _exit(static_cast<int>(sleep(60)));
      }
      std::ignore = write(report_to, &family, sizeof family);
    }
  };
  scripted("hang_with_a_child", {.on_log = on_log}).measure("cpu", "compute.fp32");
  _exit(1);
}

double seconds_to_outlive_the_host(bool host_forks) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t host = fork();
  if (host == 0) {
    be_a_host(ends[1], host_forks);
  }
  close(ends[1]);
  Family family{};
  REQUIRE(read(ends[0], &family, sizeof family) == sizeof family);
  close(ends[0]);
  CHECK(is_running(family.worker));
  CHECK(is_running(family.compiler));
  const auto killed = Stopwatch::now();
  kill(host, SIGKILL);
  waitpid(host, nullptr, 0);
  CHECK(eventually([&] { return !is_running(family.worker) && !is_running(family.compiler); }));
  const double seconds = seconds_since(killed);
  if (family.fork_of_host > 0) {
    kill(family.fork_of_host, SIGKILL);
  }
  return seconds;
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

TEST_CASE("a worker and what it started are gone within a second of their host, forked or not") {
  for (const bool forks : {false, true}) {
    CHECK(shortest([&] { return seconds_to_outlive_the_host(forks); }, 1) < 1);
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
