#include "os/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <new>

#include "core/text.hpp"
#include "core/units.hpp"
#include "os/file_status.hpp"
#include "os/posix/descriptor.hpp"
#include "os/posix/dialect.hpp"
#include "os/signals.hpp"

namespace clpeak::os {
namespace {

namespace fs = std::filesystem;

// The mode of what is at the path already, if anything is.
std::optional<mode_t> inspect(const std::string& path) {
  struct stat status {};
  if (kind_to_replace(path) == FileStatus::Kind::absent || stat(path.c_str(), &status) != 0) {
    return std::nullopt;
  }
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
    refuse_to_write(path);
  }
  return status.st_mode;
}

// A link stays a link, even if its target does not exist yet.
fs::path behind_links(fs::path path) {
  std::error_code error;
  for (int depth = 0; depth < 40 && fs::is_symlink(path, error); ++depth) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

// A new file beside `target`, removed again unless it is moved into its place.
class Draft {
 public:
  Draft(std::string path, fs::path target) : path_(std::move(path)), target_(std::move(target)) {
    static std::atomic<uint32_t> drafts{0};
    do {
      name_ = target_.parent_path() / concat(".clpeak-", getpid(), '-', drafts++, ".tmp");
      file_ = open_file(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL);
    } while (!file_.is_open() && errno == EEXIST);
    if (!file_.is_open()) {
      refuse_to_write(path_);
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(name_.c_str()); }

  const Descriptor& file() const { return file_; }

  void move_into_place() const {
    if (rename(name_.c_str(), target_.c_str()) != 0) {
      refuse_to_write(path_);
    }
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path name_;
  Descriptor file_;
};

void write_all(const Descriptor& file, std::string_view contents, const std::string& path) {
  while (!contents.empty()) {
    const ssize_t written = write_without_signals(file, contents);
    if (written < 0 && errno != EINTR) {
      refuse_to_write(path);
    }
    contents.remove_prefix(written < 0 ? 0 : static_cast<size_t>(written));
  }
}

}  // namespace

std::optional<std::string> read_file(const std::string& path) {
  const Descriptor file = open_file(path.c_str(), O_RDONLY);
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
  const Draft draft(path, path);
  write_all(draft.file(), contents, path);
  draft.move_into_place();
}

void save_file(const std::string& path, std::string_view contents) {
  const std::optional<mode_t> mode = inspect(path);
  if (mode && !S_ISREG(*mode)) {
    const Descriptor stream = open_file(path.c_str(), O_WRONLY);
    if (!stream.is_open()) {
      refuse_to_write(path);
    }
    write_all(stream, contents, path);
    return;
  }
  const Draft draft(path, behind_links(path));
  if (mode) {
    fchmod(draft.file().number(), *mode & 0777);
  }
  write_all(draft.file(), contents, path);
  while (fsync(draft.file().number()) != 0) {
    if (errno != EINTR) {
      refuse_to_write(path);
    }
  }
  draft.move_into_place();
}

void require_writable(const std::string& path) {
  const std::optional<mode_t> mode = inspect(path);
  if (!mode || S_ISREG(*mode)) {
    const Draft trial(path, behind_links(path));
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
