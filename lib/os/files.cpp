#include "os/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/descriptor.hpp"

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

// A new file beside `path`, removed again unless it is moved into its place.
class Draft {
 public:
  explicit Draft(const std::string& path) : path_(path), target_(behind_links(path)) {
    static std::atomic<uint32_t> drafts{0};
    do {
      name_ = target_.parent_path() / concat(".clpeak-", getpid(), '-', drafts++, ".tmp");
      file_ = Descriptor(open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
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
    if (fsync(file_.number()) != 0 || rename(name_.c_str(), target_.c_str()) != 0) {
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
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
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

void save_file(const std::string& path, std::string_view contents) {
  const std::optional<mode_t> mode = inspect(path);
  if (mode && !S_ISREG(*mode)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream.is_open()) {
      refuse(path);
    }
    write_all(stream, contents, path);
    return;
  }
  const Draft draft(path);
  if (mode) {
    fchmod(draft.file().number(), *mode & 0777);
  }
  write_all(draft.file(), contents, path);
  draft.move_into_place();
}

void require_writable(const std::string& path) {
  const std::optional<mode_t> mode = inspect(path);
  if (!mode || S_ISREG(*mode)) {
    const Draft trial(path);
  }
}

}  // namespace clpeak::os
