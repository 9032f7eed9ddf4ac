#include "change_display.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "common/quantity.hpp"
#include "display.hpp"
#include "result_display.hpp"
#include "terminal.hpp"

namespace clpeak::cli {
namespace {

// By the values of clpeak_change_kind.
constexpr std::array change_words{"within noise", "better",   "worse",
                                  "appeared",     "vanished", "lost"};
constexpr ptrdiff_t most_rows_named = 20;

std::string outcome_of(const clpeak_change& change) {
  const clpeak_result& before = *change.before;
  const Scale scale = scale_for(before.value, before.unit);
  const std::string start = padded_left(scale.digits(before.value), 8) + " -> ";
  if (change.kind == CLPEAK_CHANGE_LOST) {
    return start + in_style(Style::bad, change.after != nullptr
                                            ? "lost, " + why_no_value(*change.after)
                                            : "lost");
  }
  const double growth = change.after->value / before.value - 1;
  const std::string verdict = padded_left((growth < 0 ? "" : "+") + percent(growth), 8) + "  " +
                              change_words.at(static_cast<size_t>(change.kind));
  return start + padded_left(scale.digits(change.after->value), 8) + ' ' + padded(scale.name, 7) +
         (change.kind == CLPEAK_CHANGE_WITHIN_NOISE
              ? verdict
              : in_style(change.kind == CLPEAK_CHANGE_BETTER ? Style::good : Style::bad, verdict)) +
         in_style(Style::quiet, " (+-" + percent(change.noise) + ')');
}

// Each row by name while they are few, and otherwise each test with its number of rows.
void print_unpaired(std::ostream& out, const Changes& changes, clpeak_change_kind kind,
                    bool verbose) {
  const bool names_rows =
      verbose || std::ranges::count(changes, kind, &clpeak_change::kind) <= most_rows_named;
  std::vector<std::string> names;
  std::map<std::string, size_t> counts;
  for (const clpeak_change* change : changes) {
    const clpeak_result& row = kind == CLPEAK_CHANGE_VANISHED && change->before != nullptr
                                   ? *change->before
                                   : row_of(*change);
    const std::string name =
        printable(names_rows ? std::string(row.test) + '/' + row.variant : row.test);
    if (change->kind == kind && counts[name]++ == 0) {
      names.push_back(name);
    }
  }
  std::string text;
  for (const std::string& name : names) {
    text += name + (names_rows ? " " : '(' + std::to_string(counts[name]) + ") ");
  }
  if (!text.empty()) {
    out << wrapped(text, std::string("  ") + change_words.at(static_cast<size_t>(kind)) + ": ", 4);
  }
}

void print_device_changes(std::ostream& out, const Changes& changes, bool verbose) {
  const auto paired = std::ranges::find_if(
      changes, [](auto* change) { return change->before != nullptr && change->after != nullptr; });
  const clpeak_change& first = paired != changes.end() ? **paired : *changes.front();
  out << in_style(Style::heading, heading(*row_of(first).device)) << '\n';
  const auto identity = [](const clpeak_device& device) {
    return std::string(device.selector) + device.name + device.driver;
  };
  if (paired != changes.end() &&
      identity(*first.before->device) != identity(*first.after->device)) {
    out << "  was " << heading(*first.before->device) << '\n';
  }
  std::string_view test;
  for (const clpeak_change* change : changes) {
    if (change->kind == CLPEAK_CHANGE_APPEARED || change->kind == CLPEAK_CHANGE_VANISHED) {
      continue;
    }
    const clpeak_result& row =
        change->kind == CLPEAK_CHANGE_LOST ? *change->before : *change->after;
    out << "  " << padded(test == row.test ? "" : printable(row.test), test_width)
        << padded(printable(row.variant), variant_width - 6) << outcome_of(*change) << '\n';
    if (*change->note != '\0') {
      out << padded("", test_width + 4)
          << in_style(Style::warning, "note: " + printable(change->note)) << '\n';
    }
    test = row.test;
  }
  print_unpaired(out, changes, CLPEAK_CHANGE_APPEARED, verbose);
  print_unpaired(out, changes, CLPEAK_CHANGE_VANISHED, verbose);
  out << '\n';
}

}  // namespace

const clpeak_result& row_of(const clpeak_change& change) {
  return change.after != nullptr ? *change.after : *change.before;
}

void print_changes(std::ostream& out, const Changes& changes, bool verbose) {
  std::map<const clpeak_device*, const clpeak_device*> later_devices;
  for (const clpeak_change* change : changes) {
    if (change->before != nullptr && change->after != nullptr) {
      later_devices[change->before->device] = change->after->device;
    }
  }
  const auto device_of = [&later_devices](const clpeak_change* change) {
    const clpeak_device* device = row_of(*change).device;
    return later_devices.contains(device) ? later_devices.at(device) : device;
  };
  for (auto first = changes.begin(); first != changes.end();) {
    const auto last = std::find_if(
        first, changes.end(), [&](auto* change) { return device_of(change) != device_of(*first); });
    print_device_changes(out, {first, last}, verbose);
    first = last;
  }
  const char* gap = "Rows: ";
  for (size_t kind = 0; kind < change_words.size(); ++kind) {
    if (const auto count = std::ranges::count(changes, static_cast<clpeak_change_kind>(kind),
                                              &clpeak_change::kind)) {
      out << std::exchange(gap, ", ") << count << ' ' << change_words.at(kind);
    }
  }
  out << ".\n";
}

}  // namespace clpeak::cli
