// Numbers as a spreadsheet writes them in its user's language: "1.234,5", "1 234,5", "1,234.5".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clpeak {

// '.' or ',' if the number shows which is its decimal mark. "1,234" and "12" do not.
std::optional<char> decimal_mark_in(std::string_view number);

// With a decimal point and without grouping. Nothing if the other mark stands where no group ends.
std::optional<std::string> plain_number(std::string_view number, char decimal_mark);

}  // namespace clpeak
