#include "os/socket.hpp"

#include <future>

#include "support/checks.hpp"

namespace clpeak::test {

TEST_CASE("more bytes than any buffer holds arrive whole and in order, and then the end") {
  auto ends = os::Socket::make_pair();
  std::string sent;
  for (int number = 0; sent.size() < MiB; ++number) {
    sent += std::to_string(number);
  }
  auto sending = std::async(std::launch::async, [&] {
    const bool worked = ends.second.send(sent);
    ends.second.hang_up();
    return worked;
  });
  std::string received;
  while (ends.first.is_open()) {
    os::Socket::wait_for_any({&ends.first}, 1h);
    ends.first.receive_into(received);
  }
  CHECK(sending.get());
  CHECK((received == sent));
}

TEST_CASE("waiting takes its time on a silent socket, and nothing from one that has data") {
  auto [ours, theirs] = os::Socket::make_pair();
  const os::Socket closed;
  const auto start = HostClock::now();
  os::Socket::wait_for_any({&closed, &ours}, 100ms);
  CHECK(HostClock::now() - start > 50ms);
  std::string received;
  ours.receive_into(received);
  REQUIRE(theirs.send("word"));
  os::Socket::wait_for_any({&closed, &ours}, 1h);
  CHECK_FALSE(ours.peer_is_gone(0s));
  ours.receive_into(received);
  CHECK(received == "word");

  theirs.hang_up();
  CHECK(ours.peer_is_gone(1min));
  CHECK_FALSE(ours.send("unheard"));
}

}  // namespace clpeak::test
