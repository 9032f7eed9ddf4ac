#include "outputs.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <iostream>

#include "launcher.hpp"

namespace clpeak::cli {
namespace {

bool is_same_file(const std::string& one, const std::string& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

}  // namespace

Outputs::Outputs(const Session& session, const FileNames& names,
                 const std::vector<std::string>& inputs)
    : session_(session), text_(std::cout.rdbuf()) {
  for (const auto& [kind, name] : names) {
    const std::string path = expand_file_name(name);
    if (std::ranges::count(paths_, path, &FileNames::value_type::second) > 0) {
      throw Stop(bad_input, "two outputs are given the name '" + path + "'");
    }
    if (std::ranges::any_of(inputs, [&path](auto& input) { return is_same_file(path, input); })) {
      throw Stop(bad_input,
                 "'" + path + "' is both read and written; give the output another name");
    }
    if (path == "-") {
      text_.rdbuf(nullptr);
    } else {
      session.check(clpeak_check_output_path(session.context(), path.c_str()));
    }
    paths_[kind] = path;
  }
}

void Outputs::write(const std::string& path, const clpeak_text* contents) {
  if (path == "-") {
    std::cout << clpeak_text_string(contents);
  } else if (clpeak_text_save(session_.context(), contents, path.c_str()) != CLPEAK_OK) {
    failures_ += failures_.empty() ? "" : "; ";
    failures_ += clpeak_context_error(session_.context());
  }
}

void Outputs::finish() const {
  if (!failures_.empty()) {
    throw Stop(failed, failures_);
  }
}

}  // namespace clpeak::cli
