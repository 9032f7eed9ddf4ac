// The C++ wrapper's saved runs: loading them, comparing two, and surveying many.
#include <fstream>

#include "api/wrapper_support.hpp"

namespace wrapper_test {
namespace {

struct WrittenRow {
  std::string test;
  int gflops = 0;  // none for a row that failed
};

// Returns the file's path.
std::string write_run_file(const Folder& folder, const std::string& host,
                           const std::vector<WrittenRow>& rows,
                           const std::string& device = "Card") {
  std::string path = folder.path + "/" + host + ".csv";
  std::ofstream file(path);
  file << "host,backend,device,id,variant,test,metric,unit,status,value\n";
  for (const WrittenRow& row : rows) {
    file << host << ",OpenCL," << device << ',' << row.test << ",plain," << row.test
         << ",plain,gflops," << (row.gflops > 0 ? "ok," : "error,") << row.gflops << '\n';
  }
  return path;
}

}  // namespace

static_assert(std::ranges::random_access_range<Comparison>);

TEST_CASE("a loaded Report says where it comes from") {
  const Folder folder;
  std::ofstream(folder.path + "/run") << R"({
    "schema_version": 1, "clpeak_version": "0.0.7", "host": "node", "os": "Linux",
    "date": "2024-05-06T07:08:09Z", "cancelled": true, "elapsed_seconds": 1.5,
    "backends": [{"name": "vulkan", "advice": "install the loader"}],
    "devices": [{"backend": "OpenCL", "device": "Card", "platform_index": 2}],
    "entries": []})";
  const Report report = load_report(folder.path + "/run");
  const Run run = report.run();
  CHECK(run.host == "node");
  CHECK(run.date == "2024-05-06T07:08:09Z");
  CHECK(run.os == "Linux");
  CHECK(run.version == "0.0.7");
  CHECK_FALSE(run.from_upstream);
  CHECK(run.cancelled);
  CHECK(report.cancelled());
  CHECK(report.elapsed() == 1500ms);
  CHECK(report.devices()[0].platform_index == 2);
  CHECK(report.devices().backends().at(0).advice == "install the loader");
}

TEST_CASE("a Report comes back from each Format") {
  const Folder folder;
  const Report report = load_report(write_run_file(folder, "node", {{"compute.fp32", 2}}));
  for (const auto& [format, start] :
       {std::pair{Format::json, "{"}, {Format::csv, "format_version,"}, {Format::xml, "<"}}) {
    const Text text = report.format(format);
    CHECK(text.string().starts_with(start));
    text.save(folder.path + "/copy");
    CHECK(load_report(folder.path + "/copy")[0].value == test::about(2e9));
  }
}

TEST_CASE("a file that is absent or damaged is an Error that names it") {
  const Folder folder;
  const std::string path = folder.path + "/cut.json";
  CHECK(error_of([&] { load_report(path); }).status() == Status::io);
  std::ofstream(path) << R"({"entries": [)";
  for (const Error& error :
       {error_of([&] { load_report(path); }), error_of([&] { Context().load_fleet({path}); })}) {
    CHECK(error.status() == Status::bad_file);
    CHECK(test::contains(error.what(), "cut.json"));
  }
}

TEST_CASE("a Comparison has a Change for each row, and outlives its Reports") {
  const Folder folder;
  const std::string before = write_run_file(
      folder, "before", {{"compute.fp32", 100}, {"compute.fp64", 10}, {"compute.fp16", 200}});
  const std::string after = write_run_file(
      folder, "after", {{"compute.fp32", 80}, {"compute.fp64"}, {"compute.bf16", 200}});
  const Comparison changes = compare(load_report(before), load_report(after));
  REQUIRE(changes.size() == 4);
  CHECK(changes[0].kind == ChangeKind::worse);
  CHECK(changes[0].ratio == test::about(0.8));
  CHECK(changes[0].noise == test::about(0.01));
  CHECK(changes[0].before.value().value == test::about(100e9));
  CHECK(changes[0].after.value().value == test::about(80e9));
  CHECK(changes[1].kind == ChangeKind::lost);
  CHECK(changes[2].kind == ChangeKind::vanished);
  CHECK_FALSE(changes[2].after);
  CHECK(changes[3].kind == ChangeKind::appeared);
  CHECK_FALSE(changes[3].before);
  CHECK(test::contains(changes.to_json().string(), "\"worse\""));
}

TEST_CASE("Reports of devices with different names are compared only on request") {
  const Folder folder;
  const Report before = load_report(write_run_file(folder, "old", {{"compute.fp32", 100}}));
  const Report after = load_report(write_run_file(folder, "new", {{"compute.fp32", 200}}, "Newer"));
  CHECK(error_of([&] { compare(before, after); }).status() == Status::nothing_in_common);
  CHECK(compare(before, after, {.any_device = true})[0].kind == ChangeKind::better);
}

TEST_CASE("a Fleet names its failed and its slow members") {
  const Folder folder;
  for (const char* host : {"a", "b", "c", "d", "e"}) {
    write_run_file(folder, host, {{"compute.fp32", 100}});
  }
  write_run_file(folder, "fast", {{"compute.fp32", 101}});
  const std::string slow = write_run_file(folder, "slow", {{"compute.fp32", 50}});
  const std::string broken = write_run_file(folder, "broken", {{"compute.fp32"}});

  const Fleet fleet = Context().load_fleet({folder.path});
  CHECK(fleet.run_count() == 8);
  const Group group = fleet.groups().at(0);
  CHECK(group.device.name == "Card");
  CHECK(group.member_count == 8);
  REQUIRE(group.peaks.size() == 1);
  CHECK(group.peaks[0].test == "compute.fp32");
  CHECK(group.peaks[0].count == 7);
  CHECK(group.peaks[0].worst == test::about(50e9));
  CHECK(group.peaks[0].median == test::about(100e9));
  CHECK(group.peaks[0].best == test::about(101e9));

  const std::vector<Outlier> outliers = fleet.outliers();
  REQUIRE(outliers.size() == 2);
  CHECK(outliers[0].host == "broken");
  CHECK(outliers[0].failed_rows == 1);
  CHECK(outliers[0].tests == "compute.fp32");
  CHECK(outliers[1].file == slow);
  CHECK(outliers[1].ratio == test::about(0.5));
  CHECK(fleet.to_json().string().starts_with('{'));
  CHECK(test::contains(fleet.to_html().string(), "<html"));

  CHECK(Context().load_fleet({folder.path}, {.tolerance = 0.6}).outliers().size() == 1);
  CHECK(Context().load_fleet({slow, broken}).run_count() == 2);
}

TEST_CASE("a Context cancels the loading of a Fleet") {
  const Folder folder;
  write_run_file(folder, "node", {{"compute.fp32", 100}});
  Context context;
  context.cancel();
  CHECK(error_of([&] { context.load_fleet({folder.path}); }).status() == Status::cancelled);
  CHECK(context.load_fleet({folder.path}).run_count() == 1);
}

}  // namespace wrapper_test
