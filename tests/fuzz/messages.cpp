// The input is what a worker says, one message a line.
#include "run/isolation/messages.hpp"

#include <map>

#include "properties.hpp"
#include "run/device_selection.hpp"
#include "support/reports.hpp"
#include "support/text.hpp"
#include "targets.hpp"

namespace clpeak::fuzz {
namespace {

// Does with each message what the supervisor and the call do.
class Host {
 public:
  void operator()(const BackendListing& listing) {
    demand_usable(Report{{{listing}, DeviceSelection("all").pick({&listing, 1})}});
  }
  // These are the rows that get an error if the worker is lost.
  void operator()(const message::Plan& plan) {
    for (const RowId& row : plan.rows) {
      (*this)(without_value(row, ResultStatus::error, "lost", Cause::crash));
    }
  }
  void operator()(const Result& result) { results_[{result.id.test, result.id.variant}] = result; }
  void operator()(const message::Log& log) {
    demand(log.level >= LogLevel::warning && log.level <= LogLevel::debug,
           "a log's level is one of the header's");
  }
  void operator()(const message::OfferBuilds& offer) {
    demand(offer.most_builders <= 1000,
           "a worker cannot have the host start processes without end");
  }
  template <class Other>
  void operator()(const Other& /*message*/) {}

  // The CPU's rows are named by other code than a GPU's.
  void finish(const char* backend) const {
    std::vector<Result> rows;
    for (const auto& [id, result] : results_) {
      rows.push_back(result);
    }
    if (!rows.empty()) {
      demand_usable(test::a_report(rows, test::a_card(backend)));
    }
  }

 private:
  std::map<std::pair<std::string, std::string>, Result> results_;
};

}  // namespace

void fuzz_messages(const std::string& input) {
  Host host;
  for (const std::string& line : split(input, '\n')) {
    const std::optional<message::Message> decoded = message::decode(line);
    if (!decoded) {
      return;
    }
    const std::string sent = message::encode(*decoded);
    demand(sent.find('\n') == sent.size() - 1, "a message is one line");
    demand_same(sent, message::encode(message::decode(sent).value()),
                "a message survives a round trip");
    std::visit(host, *decoded);
  }
  host.finish(input.size() % 2 == 0 ? "cpu" : "cuda");
}

}  // namespace clpeak::fuzz
