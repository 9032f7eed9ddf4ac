// A host that is killed while the driver hangs.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <tuple>

#include "host/endings.hpp"

namespace clpeak::test {
namespace {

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

TEST_CASE("a worker and what it started are gone within a second of their host, forked or not") {
  for (const bool forks : {false, true}) {
    CHECK(shortest([&] { return seconds_to_outlive_the_host(forks); }, 1) < 1);
  }
}

}  // namespace clpeak::test
