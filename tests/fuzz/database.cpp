// The input is a tuning database.
#include "tuning/database.hpp"

#include "properties.hpp"
#include "targets.hpp"

namespace clpeak::fuzz {

void fuzz_database(const std::string& input) {
  const auto entries =
      unless_refused(CLPEAK_ERROR_BAD_FILE, [&] { return tuning::parse_database("file", input); });
  if (!entries) {
    return;
  }
  demand_usable(*entries);
  tuning::Entries merged = *entries;
  for (const tuning::Entry& entry : *entries) {
    merge_into(merged, entry);
  }
  demand(tuning::parse_database("merged", database_text(merged)).size() == entries->size(),
         "storing what a database holds adds no entry");
}

}  // namespace clpeak::fuzz
