#include "run/isolation/plausibility.hpp"

#include <algorithm>

#include "benchmarks/catalogue.hpp"
#include "support/text.hpp"

namespace clpeak::message {
namespace {

constexpr uint32_t most_builders = 64;
constexpr uint32_t most_builds = 10'000;

// Far beyond any measurement, yet finite in every unit and within what a result file may hold.
template <Described Record>
bool has_only_amounts(const Record& record) {
  bool has = true;
  Record::for_each_member(
      record, [&has]<class Member, class Value>(const Member&, const Value& value) {
        if constexpr (std::is_same_v<Value, double> && !Member::is(stored::of_any_sign)) {
          has = has && value >= 0 && value <= 1e60;
        }
      });
  return has;
}

bool is_plausible_row(const RowId& row) {
  const auto is_printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  return test_named(row.test) != nullptr && row.variant.size() <= longest_device_name &&
         std::ranges::all_of(row.variant, is_printable) && trim(row.variant) == row.variant;
}

bool is_plausible_result(const Result& result) {
  return is_plausible_row(result.id) && *name_of(result.status) != '\0' &&
         (result.cause == Cause::none || *name_of(result.cause) != '\0') &&
         result.company >= Company::unknown && result.company <= Company::other_work &&
         has_only_amounts(result) &&
         std::ranges::all_of(result.timeline, has_only_amounts<TimePoint>) &&
         std::ranges::all_of(result.curve, has_only_amounts<CurvePoint>);
}

}  // namespace

bool is_plausible(const Message& message) {
  if (const auto* listing = std::get_if<BackendListing>(&message)) {
    return is_consistent(*listing);
  }
  if (const auto* plan = std::get_if<Plan>(&message)) {
    return std::ranges::all_of(plan->rows, is_plausible_row);
  }
  if (const auto* result = std::get_if<Result>(&message)) {
    return is_plausible_result(*result);
  }
  if (const auto* entered = std::get_if<NewPhase>(&message)) {
    return *name_of(entered->phase) != '\0';
  }
  if (const auto* log = std::get_if<Log>(&message)) {
    return log->level >= LogLevel::warning && log->level <= LogLevel::debug;
  }
  const auto* offer = std::get_if<OfferBuilds>(&message);
  return offer == nullptr || (offer->count <= most_builds && offer->most_builders <= most_builders);
}

}  // namespace clpeak::message
