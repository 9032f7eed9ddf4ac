#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

namespace clpeak::test {

// An empty folder for the length of one test case.
struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directory(folder); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  auto file_count() const { return std::distance(std::filesystem::directory_iterator(folder), {}); }

  std::filesystem::path folder = "scratch-" + std::to_string(getpid());
};

}  // namespace clpeak::test
