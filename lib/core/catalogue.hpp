// Every test by name, in the order that a run takes them.
#pragma once

#include <clpeak/clpeak.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak {

std::span<const clpeak_test> catalogue();

// Throws a CallError that names the nearest test if there is none of this name.
const clpeak_test& find_test(std::string_view name);

// The tests that a list of names and prefixes takes in, in catalogue order; all for an empty list.
std::vector<std::string> select_tests(std::string_view list);

}  // namespace clpeak
