// A host whose C and C++ locale write 1.234,5.
#include <clocale>
#include <fstream>
#include <locale>
#include <map>
#include <sstream>

#include "host/every_call.hpp"

namespace clpeak::test {
namespace {

// Every text that the calls give, and every file that they write but those with a date.
std::map<std::string, std::string> everything_written(const EveryCall& every) {
  std::map<std::string, std::string> written;
  for (const TwistedCall& call : every.calls) {
    const Outcome outcome = call.make({});
    CHECK_MESSAGE(outcome.status == CLPEAK_OK, call.name, ": ", every.error());
    if (call.name != "clpeak_profile_list_to_json") {
      written[call.name] += outcome.text;
    }
  }
  for (const auto& file : std::filesystem::recursive_directory_iterator(every.scratch.folder)) {
    if (file.is_regular_file() && file.path().parent_path().filename() != "cache") {
      std::ostringstream contents;
      contents << std::ifstream(file.path()).rdbuf();
      written[file.path()] = contents.str();
    }
  }
  return written;
}

}  // namespace

TEST_CASE("a locale with a decimal comma gives the same texts and files") {
  const auto plain = everything_written(EveryCall());
  std::locale::global(std::locale("de_DE.ISO-8859-1"));
  REQUIRE(std::to_string(0.5) == "0,500000");
  const EveryCall every;
  const auto german = everything_written(every);
  const std::string profile =
      std::ranges::find(every.calls, "clpeak_profile_list_to_json", &TwistedCall::name)
          ->make({})
          .text;
  CHECK(std::to_string(0.5) == "0,500000");
  std::locale::global(std::locale::classic());

  CHECK(contains(profile, "1000000.0"));
  CHECK(german.size() == plain.size());
  for (const auto& [name, text] : plain) {
    const std::string where = name;
    CHECK_MESSAGE(german.at(name) == text, where);
  }
}

}  // namespace clpeak::test
