#include "properties.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "api/views.hpp"
#include "records/document.hpp"
#include "report/compare.hpp"
#include "report/formats.hpp"
#include "report/json.hpp"
#include "report/read/load.hpp"
#include "support/text.hpp"
#include "tuning/clblast_export.hpp"
#include "tuning/database.hpp"
#include "tuning/look_up.hpp"
#include "tuning/suggestion.hpp"

namespace clpeak::fuzz {
namespace {

bool is_text(std::string_view text) {
  return valid_utf8(text) == text;
}

void demand_sound_views(const Report& report) {
  const clpeak_report views(report);
  for (const clpeak_device& device : views.devices.devices) {
    demand(device.type >= CLPEAK_DEVICE_UNKNOWN && device.type <= CLPEAK_DEVICE_ACCELERATOR,
           "a device's type is one of the header's");
    demand(is_text(device.selector) && is_text(device.name), "a device's names are UTF-8");
  }
  for (const ResultView& view : views.results) {
    const clpeak_result& result = view.get();
    demand(result.status >= CLPEAK_RESULT_OK && result.status <= CLPEAK_RESULT_ERROR &&
               result.cause >= CLPEAK_CAUSE_NONE && result.cause <= CLPEAK_CAUSE_DRIVER,
           "a row's status and cause are among the header's");
    for (const double amount : {result.value, result.spread, result.clock_mhz, result.ceiling}) {
      demand(std::isfinite(amount) && amount >= 0, "a row's amounts are finite and not negative");
    }
  }
}

void demand_equal_to_itself(const Report& report) {
  const auto changes = unless_refused(CLPEAK_ERROR_NOTHING_IN_COMMON,
                                      [&] { return compare_reports(report, report, false); });
  const bool has_value = std::ranges::any_of(report.entries, [](const Entry& entry) {
    return entry.result.status == ResultStatus::ok && entry.result.value > 0;
  });
  demand(changes || !has_value, "a run with a value has something in common with itself");
  if (changes) {
    demand(std::ranges::count(*changes, CLPEAK_CHANGE_WITHIN_NOISE, &Change::kind) ==
               std::ssize(*changes),
           "a run does not differ from itself");
    demand(is_text(changes_json(report, report, *changes)), "a comparison is UTF-8");
  }
}

// A format may lose something once, such as the blanks around a cell, but then nothing more.
void demand_round_trip(const Report& report, std::string (*write)(const Report&)) {
  const std::string first = write(report);
  const std::string second = write(parse_report("written", first));
  if (second != first) {
    demand_same(second, write(parse_report("written again", second)),
                "a file that was read and written is not changed by doing so again");
  }
}

void demand_legal_answers(const tuning::Entries& entries, const tuning::Entry& entry) {
  // By its own name and as a stranger of its vendor; by name alone and with limits.
  for (const char* name : {entry.device.name.c_str(), "another"}) {
    for (const uint32_t work_group : {0, 256}) {
      const clpeak_device device{.type = CLPEAK_DEVICE_DISCRETE_GPU,
                                 .backend = "opencl",
                                 .name = name,
                                 .vendor = entry.device.vendor.c_str(),
                                 .architecture = entry.device.architecture.c_str(),
                                 .max_work_group_size = work_group,
                                 .local_memory_bytes = 32 * KiB};
      const tuning::Answer answer =
          tuning::look_up(entries, {.device = &device}, *entry.kernel, *entry.precision,
                          [](const std::string& why) { demand(!why.empty(), "it says why"); });
      const tuning::Purpose purpose = tuning::purpose_for(device, *entry.kernel, *entry.precision);
      demand(answer.origin == CLPEAK_ORIGIN_NONE ? !answer.reason.empty()
                                                 : !why_unfit(purpose, answer.parameters),
             "a look-up gives a legal set or a reason");
    }
  }
}

}  // namespace

void demand(bool holds, std::string_view property) {
  if (!holds) {
    std::fprintf(stderr, "%s\n", formatted("broken property: {}", property).c_str());
    std::abort();
  }
}

void demand_same(std::string_view first, std::string_view second, std::string_view property) {
  if (first != second) {
    const auto alike = std::ranges::mismatch(first, second).in1 - first.begin();
    const auto from = static_cast<size_t>(std::max<ptrdiff_t>(alike - 60, 0));
    demand(false, formatted("{}\n  {}\n  {}", property, in_quotes(first.substr(from)),
                            in_quotes(second.substr(from))));
  }
}

void demand_proper_refusal(const CallError& error, clpeak_status status) {
  const std::string_view message = error.what();
  demand(error.status() == status, formatted("a refusal has the documented status: {}", message));
  demand(!message.empty() && is_text(message), formatted("a refusal is UTF-8: {}", message));
}

void demand_usable(const Report& report) {
  demand_sound_views(report);
  demand_equal_to_itself(report);
  demand(is_text(legacy_text(report)), "upstream 1.x's text is UTF-8");
  demand_round_trip(report, report_json);
  // CSV keeps the head in its rows, and one without any is refused as cut short.
  if (!report.entries.empty()) {
    demand_round_trip(report, report_csv);
  }
#ifndef CLPEAK_WITHOUT_XML
  demand_round_trip(report, report_xml);
#endif
}

void demand_usable(const tuning::Entries& entries) {
  const std::string text = tuning::database_text(entries);
  demand_same(text, tuning::database_text(tuning::parse_database("written", text)),
              "a database survives a round trip");
  tuning::Entries of_clblast = entries;
  std::erase_if(of_clblast, [](const tuning::Entry& entry) { return entry.kernel == nullptr; });
  for (const tuning::Entry& entry : of_clblast) {
    demand_legal_answers(entries, entry);
  }
  for (const auto& [name, contents] : tuning::tuner_files(of_clblast)) {
    const Document document(name, contents);
    demand(document.root()["results"].items().at(0)["time"].number() > 0,
           "an exported file starts with a time");
  }
  for (const auto& [name, contents] : tuning::database_headers(of_clblast)) {
    demand(std::ranges::all_of(contents, [](char byte) { return byte == '\n' || byte >= ' '; }),
           "an exported header has no control character");
  }
}

}  // namespace clpeak::fuzz
