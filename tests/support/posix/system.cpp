#include "support/system.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>

namespace clpeak::test {

void set_variable(const char* name, const char* value) {
  if (value == nullptr) {
    unsetenv(name);
  } else {
    setenv(name, value, 1);
  }
}

bool no_child_is_left() {
  siginfo_t child{};
  return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == -1 && errno == ECHILD;
}

bool is_running(int process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line);
  return kill(process, 0) == 0 && line.find(") Z ") == std::string::npos;
}

void crash() {
  std::raise(SIGKILL);  // leaves no core file, and no sanitizer catches it
}

std::string words_for_a_crash() {
  return "signal 9";
}

int start_idle_child() {
  const pid_t child = fork();
  if (child == 0) {
    _exit(static_cast<int>(sleep(600)));
  }
  return child;
}

}  // namespace clpeak::test
