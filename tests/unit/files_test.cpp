#include "os/files.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "core/error.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace clpeak::test {
namespace {

namespace fs = std::filesystem;

struct Folder : ScratchFolder {
  std::string contents() const { return os::read_file(file).value_or("(none)"); }

  fs::path file = folder / "run.json";
};

}  // namespace

TEST_CASE_FIXTURE(Folder, "saving replaces a file, keeps its mode and leaves nothing beside it") {
  os::save_file(file, "a longer, older text");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  os::save_file(file, "new");
  CHECK(contents() == "new");
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(Folder, "a write that fails halfway leaves the old file whole") {
  os::save_file(file, "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  clpeak_status status = CLPEAK_OK;
  try {
    os::save_file(file, std::string(100, 'x'));
  } catch (const CallError& error) {
    status = error.status();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  CHECK(status == CLPEAK_ERROR_IO);
  CHECK(contents() == "old");
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(Folder, "a link stays a link, even before its target exists") {
  fs::create_symlink(file.filename(), folder / "link");
  os::save_file(folder / "link", "text");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(contents() == "text");
}

TEST_CASE_FIXTURE(Folder, "checking a path changes nothing, and refuses what saving would") {
  os::require_writable(file);
  CHECK(file_count() == 0);
  os::save_file(file, "old");
  os::require_writable(file);
  CHECK(contents() == "old");
  for (const fs::path& bad : {fs::path(), folder, folder / "missing" / "a.json", file / "a.json"}) {
    CHECK_THROWS_AS(os::require_writable(bad), CallError);
    CHECK_THROWS_AS(os::save_file(bad, "text"), CallError);
  }
}

}  // namespace clpeak::test
