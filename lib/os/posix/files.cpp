#include "os/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <memory>
#include <new>

#include "os/file_status.hpp"
#include "os/posix/descriptor.hpp"
#include "os/posix/dialect.hpp"
#include "os/posix/draft.hpp"
#include "os/signals.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clpeak::os {
namespace {

namespace fs = std::filesystem;

// Of what is at the path already, if anything is.
std::optional<struct stat> inspect(const std::string& path) {
  struct stat status {};
  if (kind_to_replace(path) == FileStatus::Kind::absent || stat(path.c_str(), &status) != 0) {
    return std::nullopt;
  }
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
    refuse_to_write(path);
  }
  return status;
}

// The number in a path such as /dev/fd/1, which names a file that this process has open.
std::optional<int> own_descriptor_at(const fs::path& path) {
  const std::optional<uint64_t> number = parse_unsigned(path.filename().string());
  const fs::path folder = path.parent_path();
  const bool is_one =
      number && *number <= INT_MAX && (folder == "/dev/fd" || folder == "/proc/self/fd");
  return is_one ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

// A link stays a link, even if its target does not exist yet.
fs::path behind_links(fs::path path) {
  std::error_code error;
  for (int depth = 0; depth < 40 && !own_descriptor_at(path) && fs::is_symlink(path, error);
       ++depth) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

void write_all(const Descriptor& file, std::string_view contents, const std::string& path) {
  while (!contents.empty()) {
    const ssize_t written = write_without_signals(file, contents);
    if (written < 0 && errno != EINTR) {
      refuse_to_write(path);
    }
    contents.remove_prefix(written < 0 ? 0 : static_cast<size_t>(written));
  }
}

void write_in_place(const Descriptor& file, std::string_view contents, const std::string& path) {
  if (!file.is_open()) {
    refuse_to_write(path);
  }
  write_all(file, contents, path);
}

void write_durably(const Descriptor& file, std::string_view contents, const std::string& path) {
  write_all(file, contents, path);
  while (fsync(file.number()) != 0) {
    if (errno != EINTR) {
      refuse_to_write(path);
    }
  }
}

// Only root can give a file away, and a save by root must not take a user's file from them.
void pass_on_rights(const struct stat& from, const Descriptor& to) {
  [[maybe_unused]] const int refused = fchown(to.number(), from.st_uid, from.st_gid);
  fchmod(to.number(), from.st_mode & 0777);
}

}  // namespace

std::optional<std::string> read_file(const std::string& path) {
  // Nothing can be printed into it, so it may have a standard stream's number.
  const Descriptor file = open_under_any_number(path.c_str(), O_RDONLY);
  std::string contents;
  std::array<char, 4096> chunk{};
  while (file.is_open()) {
    const ssize_t count = read(file.number(), chunk.data(), chunk.size());
    if (count == 0) {
      return contents;
    }
    if (count > 0) {
      contents.append(chunk.data(), static_cast<size_t>(count));
    } else if (errno != EINTR) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<FileStatus> status_of(const std::string& path) {
  using Kind = FileStatus::Kind;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return errno == ENOENT ? std::optional(FileStatus{}) : std::nullopt;
  }
  const Kind kind = S_ISREG(status.st_mode)   ? Kind::plain
                    : S_ISDIR(status.st_mode) ? Kind::folder
                                              : Kind::other;
  return FileStatus{kind, static_cast<uint64_t>(status.st_size), status.st_mtime};
}

bool is_a_program(const std::string& path) {
  return access(path.c_str(), X_OK) == 0;
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
  if (!entries && errno == ENOMEM) {
    throw std::bad_alloc();
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe): safe on a stream of its own
  for (const dirent* entry = nullptr; entries && (entry = readdir(entries.get())) != nullptr;) {
    if (const std::string_view name = entry->d_name; name != "." && name != "..") {
      names.emplace_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

void replace_cached_file(const std::string& path, std::string_view contents) {
  const Draft draft(path, path, [&](const Descriptor& file) { write_all(file, contents, path); });
  if (!draft.move_into_place()) {
    refuse_to_write(path);
  }
  draft.remove_abandoned_drafts();
}

void save_file(const std::string& path, std::string_view contents) {
  const std::optional<struct stat> old = inspect(path);
  if (old && !S_ISREG(old->st_mode)) {
    write_in_place(open_file(path.c_str(), O_WRONLY), contents, path);
    return;
  }
  const fs::path target = behind_links(path);
  // /dev/stdout may lead to a log, which must keep what it has.
  if (const std::optional<int> number = own_descriptor_at(target)) {
    write_in_place(Descriptor(fcntl(*number, F_DUPFD_CLOEXEC, inherited_socket + 1)), contents,
                   path);
    return;
  }
  const Draft draft(path, target, [&](const Descriptor& file) {
    if (old) {
      pass_on_rights(*old, file);
    }
    write_durably(file, contents, path);
  });
  if (!draft.move_into_place()) {
    // A file that is mounted into a container, or another user's in /tmp, can only be written over.
    if (!old || (errno != EBUSY && errno != EPERM)) {
      refuse_to_write(path);
    }
    write_in_place(open_file(path.c_str(), O_WRONLY | O_TRUNC), contents, path);
  }
  draft.remove_abandoned_drafts();
}

void require_writable(const std::string& path) {
  const std::optional<struct stat> old = inspect(path);
  const fs::path target = behind_links(path);
  if (!old || (S_ISREG(old->st_mode) && !own_descriptor_at(target))) {
    const Draft trial(path, target, [](const Descriptor&) {});
  }
}

Descriptor lock_folder_of(const std::string& path) {
  const fs::path folder = behind_links(path).parent_path() / ".";
  Descriptor lock = open_file(folder.c_str(), O_RDONLY | O_DIRECTORY);
  const auto deadline = HostClock::now() + 20s;
  // Any other error is from a file system without such locks, or one that saving will report.
  while (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (HostClock::now() > deadline) {
      refuse_to_write(path, "another process keeps its folder locked");
    }
    pause_up_to(2ms);
  }
  return lock;
}

}  // namespace clpeak::os
