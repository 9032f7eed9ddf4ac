#include "cli/system.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace clpeak::cli {
namespace {

std::atomic<void (*)()> interruption_handler{nullptr};

void on_signal(int signal_number) {
  interruption_handler.load()();
  std::signal(signal_number, SIG_DFL);
}

}  // namespace

std::vector<std::string> start_program(int count, char** words) {
  return {words, words + count};
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets one
  return value != nullptr ? value : "";
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

bool output_takes_colour() {
  return isatty(STDOUT_FILENO) != 0;
}

bool errors_go_to_a_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void catch_interruption(void (*handler)()) {
  interruption_handler = handler;
  // Launchers pass Ctrl-C on to their ranks as SIGTERM, and send it at a job's time limit.
  for (const int signal_number : {SIGINT, SIGTERM}) {
    if (std::signal(signal_number, on_signal) == SIG_IGN) {
      std::signal(signal_number, SIG_IGN);  // a background job stays deaf to it
    }
  }
}

// The library's threads take no signals, so the handler runs on the caller's.
void await_interruption_handler() {}

}  // namespace clpeak::cli
