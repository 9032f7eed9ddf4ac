#include "os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "core/text.hpp"
#include "os/environment.hpp"
#include "os/library.hpp"

namespace clpeak::os {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> list(texts.size() + 1);
  std::ranges::transform(texts, list.begin(), [](std::string& text) { return text.data(); });
  return list;
}

}  // namespace

Process::Process(const std::string& program, std::vector<std::string> arguments,
                 const Socket& channel, const Socket& output) {
  arguments.insert(arguments.begin(), program);
  std::vector<std::string> settings = environment();
  const std::vector<char*> words = null_terminated(arguments);
  const std::vector<char*> variables = null_terminated(settings);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output.number(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, channel.number(), inherited_socket);

  // The child gets default signals, and a process group of its own so that Ctrl-C reaches only
  // the host, which decides what it means.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const int error =
      posix_spawn(&id_, program.c_str(), &files, &attributes, words.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), in_quotes(program));
  }
}

bool Process::has_ended() {
  if (id_ == 0) {
    return true;
  }
  int status = 0;
  const pid_t waited = waitpid(id_, &status, WNOHANG);
  if (waited == 0) {
    return false;
  }
  id_ = 0;
  if (waited < 0) {
    ending_ = "ended";  // the host reaps its children itself
  } else if (WIFSIGNALED(status)) {
    ending_ = concat("was ended by signal ", WTERMSIG(status), " (",
                     strsignal(WTERMSIG(status)),  // NOLINT(concurrency-mt-unsafe): constant text
                     ")");
  } else {
    ending_ = concat("exited with status ", WEXITSTATUS(status));
  }
  return true;
}

bool Process::wait_for(Seconds limit) {
  const auto deadline = HostClock::now() + limit;
  while (!has_ended() && HostClock::now() < deadline) {
    std::this_thread::sleep_for(200us);
  }
  return has_ended();
}

std::string Process::stop(Seconds grace) {
  if (!wait_for(grace)) {
    kill(-id_, SIGKILL);  // the group, since some drivers start compilers
    // A process stuck inside a kernel driver cannot be reaped; the host must not hang with it.
    if (!wait_for(2s)) {
      id_ = 0;
      ending_ = "is stuck in the kernel";
    }
  }
  return ending_;
}

void stop_in_background(std::shared_ptr<Process> process, Seconds grace) noexcept {
  if (process->wait_for(5ms)) {
    return;
  }
  keep_own_code_loaded();
  // The thread inherits the mask, so none of the host's signals lands on it.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  try {
    std::thread([process, grace] { process->stop(grace); }).detach();
    process.reset();
  } catch (const std::exception&) {
    // Then the caller waits after all.
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (process) {
    process->stop(grace);
  }
}

void close_descriptors_above(int number) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, number + 1, ~0U, 0) == 0) {
    return;
  }
#endif
  for (int other = number + 1; other < 4096; ++other) {
    close(other);
  }
}

}  // namespace clpeak::os
