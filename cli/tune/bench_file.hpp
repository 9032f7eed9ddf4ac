// The text and the JSON file of a benchmark, a row at a time.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/display.hpp"
#include "cli/outputs.hpp"
#include "cli/program.hpp"
#include "crew.hpp"
#include "subject.hpp"
#include "tuned_device.hpp"

namespace clpeak::tune {

class BenchFile {
 public:
  // An empty path saves nothing.
  explicit BenchFile(const std::string& path)
      : outputs_(path.empty() ? cli::FileNames() : cli::FileNames{{cli::FileKind::json, path}},
                 {}) {}

  std::ostream& text() { return outputs_.text(); }

  nlohmann::ordered_json& add_row(const TunedDevice& device, const Subject& subject) {
    return rows_.emplace_back(
        nlohmann::ordered_json{{"selector", device.profile().device.selector},
                               {"device", device.profile().device.name},
                               {"name", subject.name},
                               {"precision", to_string(subject.problem.precision)},
                               {"n", subject.problem.n}});
  }

  // If it is one, it ends the last row.
  bool report_failure(const Outcome& outcome) {
    if (!outcome.failure.empty()) {
      a_row_failed_ = true;
      rows_.back()["failure"] = outcome.why();
      text() << "  error: " << cli::printable(outcome.why()) << std::endl;
    }
    return !outcome.failure.empty();
  }

  // Times each device until the run is interrupted, and saves the rows so far.
  template <class Time>
  cli::ExitStatus fill(const std::vector<TunedDevice>& devices, const Time& time_device) {
    unless_cancelled([&] { std::ranges::for_each(devices, time_device); });
    if (!rows_.empty() || !cli::was_interrupted()) {
      outputs_.save(cli::FileKind::json, [&] { return as_json(); });
    }
    outputs_.finish();
    return cli::was_interrupted() ? cli::interrupted : a_row_failed_ ? cli::failed : cli::done;
  }

 private:
  Text as_json() const {
    std::vector<std::string> lines;
    for (const nlohmann::ordered_json& object : rows_) {
      lines.push_back(object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    return Text::from(clpeak_text_create,
                      "{\"schema_version\":1,\"rows\":[\n" + cli::joined(lines, ",\n") + "\n]}\n");
  }

  cli::Outputs outputs_;
  std::vector<nlohmann::ordered_json> rows_;
  bool a_row_failed_ = false;
};

}  // namespace clpeak::tune
