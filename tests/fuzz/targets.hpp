// Each takes any bytes, and aborts if a property does not hold. docs/safety.md lists them.
#pragma once

#include <string>

namespace clpeak::fuzz {

void fuzz_clblast_import(const std::string& input);
void fuzz_database(const std::string& input);
void fuzz_messages(const std::string& input);
void fuzz_profile_cache(const std::string& input);
void fuzz_report(const std::string& input);
void fuzz_selectors(const std::string& input);

}  // namespace clpeak::fuzz
