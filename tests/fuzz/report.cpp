// The input is a result file in any format and encoding.
#include "properties.hpp"
#include "report/json.hpp"
#include "report/read/load.hpp"
#include "targets.hpp"

namespace clpeak::fuzz {

void fuzz_report(const std::string& input) {
  const auto report =
      unless_refused(CLPEAK_ERROR_BAD_FILE, [&] { return parse_report("file", input); });
  if (!report) {
    return;
  }
  demand_usable(*report);
  // Upstream's rows lack the selector that tells equal cards apart.
  if (!report->run.from_upstream) {
    const std::string json = report_json(*report);
    demand_same(json, report_json(parse_report("written", json)), "our JSON loses nothing");
  }
}

}  // namespace clpeak::fuzz
