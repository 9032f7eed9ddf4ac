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

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "os/signals.hpp"

namespace clpeak::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, const std::string& why = last_error()) {
  throw CallError(CLPEAK_ERROR_IO, concat("cannot write ", in_quotes(path), ": ", why));
}

// The mode of what is at the path already, if anything is.
std::optional<mode_t> inspect(const std::string& path) {
  if (path.empty()) {
    refuse(path, "the name is empty");
  }
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) {
      refuse(path);
    }
    return std::nullopt;
  }
  if (S_ISDIR(status.st_mode)) {
    refuse(path, "it is a folder");
  }
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
    refuse(path);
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
      refuse(path_);
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(name_.c_str()); }

  const Descriptor& file() const { return file_; }

  void move_into_place() const {
    if (rename(name_.c_str(), target_.c_str()) != 0) {
      refuse(path_);
    }
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path name_;
  Descriptor file_;
};

void write_all(const Descriptor& file, std::string_view contents, const std::string& path) {
  const WriteSignalsDropped signals;
  while (!contents.empty()) {
    const ssize_t written = write(file.number(), contents.data(), contents.size());
    if (written < 0 && errno != EINTR) {
      refuse(path);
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

std::optional<std::string> read_small_file(const std::string& path) {
  struct stat status {};
  const bool is_small =
      stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= (1 << 20);
  return is_small ? read_file(path) : std::nullopt;
}

std::optional<std::string> read_whole_file(const std::string& path, uint64_t limit) {
  const auto unreadable = [&](const std::string& why) {
    return CallError(CLPEAK_ERROR_IO, concat("cannot read ", in_quotes(path), ": ", why));
  };
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return errno == ENOENT ? std::nullopt : throw unreadable(last_error());
  }
  if (!S_ISREG(status.st_mode)) {
    throw unreadable(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a plain file");
  }
  if (static_cast<uint64_t>(status.st_size) > limit) {
    throw unreadable("it is larger than " + byte_size(limit));
  }
  std::optional<std::string> contents = read_file(path);
  return contents ? std::move(contents) : throw unreadable(last_error());
}

std::string file_stamp(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? concat(status.st_size, '@', status.st_mtime) : "";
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
      refuse(path);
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
      refuse(path);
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
      refuse(path, "another process keeps its folder locked");
    }
    pause_up_to(2ms);
  }
  return lock;
}

}  // namespace clpeak::os
