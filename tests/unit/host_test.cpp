#include "os/host.hpp"

#include <array>
#include <ctime>

#include "os/files.hpp"
#include "os/processors.hpp"
#include "support/checks.hpp"

namespace clpeak::test {

TEST_CASE("the date is the C library's") {
  const auto agrees = [] {
    const auto now = static_cast<std::time_t>(os::seconds_since_1970());
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&now));
    return os::utc_now() == text.data();
  };
  CHECK((agrees() || agrees()));  // a second may end in between
}

TEST_CASE("the system's accounts of this machine agree") {
  const std::vector<os::Processor> processors = os::allowed_processors();
  std::vector<uint32_t> ids(processors.size());
  std::ranges::transform(processors, ids.begin(), &os::Processor::id);
  CHECK(ids == os::allowed_cpus());
  CHECK(ids.size() <= os::online_cpus());
  CHECK(os::available_memory_bytes(os::read_file) > 0);
  CHECK(os::available_memory_bytes(os::read_file) <= os::physical_memory_bytes());
  CHECK(os::page_bytes() % 4096 == 0);
  CHECK_FALSE(os::host_name().empty());
  CHECK(os::kernel_release().find_first_of("123456789") == 0);
}

}  // namespace clpeak::test
