#include <future>

#include "support.hpp"

namespace clpeak::test {

TEST_CASE("version 1 of the database opens, and is written back unchanged") {
  const std::string fixture = contents_of(CLPEAK_TEST_DATA "/tuning-v1.json");
  const ScratchDatabase database;
  database.write("tuning.json", fixture);
  const TuningEntry entry = tuning_entries(database.options)[0];
  CHECK(entry.device_architecture == "SM9.0");
  CHECK(entry.size == 8192);
  CHECK(entry.parameters == "WGS1=32 WPT1=1");
  REQUIRE(entry.trials.size() == 3);
  CHECK(entry.trials[0].time == Seconds(0.0004));
  CHECK(entry.trials[2].failure == "a wrong answer at size 601");

  database.store(named("Other"), "Xgemv", {{"WGS1=64 WPT1=1", Seconds(1)}});
  CHECK(contents_of(database.options.database).starts_with(fixture.substr(0, fixture.size() - 4)));
  CHECK(database.file_count() == 1);
}

TEST_CASE("version 2 of the database opens, and keeps its mark and its version") {
  const std::string fixture = contents_of(CLPEAK_TEST_DATA "/tuning-v2.json");
  const ScratchDatabase database;
  database.write("tuning.json", fixture);
  CHECK(tuning_entries(database.options)[0].trials.size() == 2);
  database.store(named("Other"), "Xgemv", {{"WGS1=64 WPT1=1", Seconds(1)}});
  CHECK(contents_of(database.options.database).starts_with(fixture.substr(0, fixture.size() - 4)));
}

TEST_CASE("an update keeps older trials, and the older choice unless it is beaten") {
  const ScratchDatabase database;
  const Profile card = named("A \"quoted\"\n\xff name");
  const auto chosen = [&] {
    return database.look_up(card, "TrsvRoutine").values.at("TRSV_BLOCK_SIZE");
  };
  const auto block = [](int size, double seconds) {
    return Trial{"TRSV_BLOCK_SIZE=" + std::to_string(size), Seconds(seconds)};
  };
  database.store(card, "TrsvRoutine", {block(32, 2)});
  database.store(card, "TrsvRoutine", {block(16, 3)});
  CHECK(chosen() == 32);
  database.store(card, "TrsvRoutine", {block(64, 1)});
  CHECK(chosen() == 64);
  // On a slower day, but timed against the old choice.
  database.store(card, "TrsvRoutine", {block(8, 5), block(64, 6)});
  CHECK(chosen() == 8);
  CHECK(tuning_entries(database.options)[0].trials.size() == 4);

  database.store(card, "TrsvRoutine", {block(24, 50)}, Precision::single, 4096);
  CHECK(chosen() == 24);
  CHECK(tuning_entries(database.options, &card.device).size() == 2);
  const Profile other = named("B");
  CHECK(tuning_entries(database.options, &other.device).empty());
}

TEST_CASE("writers at the same moment lose nothing") {
  const ScratchDatabase database;
  std::vector<std::future<void>> writers;
  for (const char* name : {"A", "B", "C", "D"}) {
    writers.push_back(std::async(std::launch::async, [&database, name] {
      for (uint64_t size = 1; size <= 5; ++size) {
        database.store(named(name), "Xgemv", {{"WGS1=64 WPT1=1", Seconds(1)}}, Precision::single,
                       size);
      }
    }));
  }
  std::ranges::for_each(writers, &std::future<void>::get);
  CHECK(tuning_entries(database.options).size() == 20);
}

TEST_CASE("a damaged database is refused with file, place and cause, and is left alone") {
  const std::string good = contents_of(CLPEAK_TEST_DATA "/tuning-v1.json");
  const std::vector<std::pair<std::string, std::string>> damaged{
      {good.substr(0, good.find("0.0003")), "line 4, column 44: unexpected end of input"},
      {good + "]", "line 7, column 1"},
      {good + '\0' + "more", "line 7, column 1: a null byte"},
      {"\xff\xfe{", "UTF-16"},
      {std::string(1000, '['), "line 1, column 33: it is nested more than 32 deep"},
      {"[]", "at the top: expected an object"},
      {"{}", "not a tuning database"},
      {replaced(good, "\"format_version\":1", "\"format_version\":4"),
       "reads versions 1 to 3 of the format, not 4"},
      {replaced(good, "\"size\":8192", "\"size\":8192,\"size\":1"), "'size' is given twice"},
      {replaced(good, "\"size\":8192", "\"size\":-1"),
       "at entries[0].size: expected a whole number"},
      {replaced(good, "\"size\":8192,", ""), "at entries[0]: 'size' is missing"},
      {replaced(good, "\"tuner\"", "\"note\":1,\"tuner\""), "'note' is not a member"},
      {replaced(good, "Xgemv", "Xgemw"), "at entries[0].kernel: unknown kernel"},
      {replaced(good, "GPU", "DSP"), "at entries[0].device: unknown type"},
      {replaced(good, "0.0004", "\"fast\""),
       "at entries[0].trials[0].seconds: expected a number, not 'fast'"},
      {replaced(good, "0.0004", "1e999"), "line 3"},
      {replaced(good, "0.0004", "-1"), "at entries[0].trials[0]: a trial needs"},
      {replaced(good, "WGS1=128 WPT1=1", "WGS1=128"),
       "trials[0].parameters: Xgemv's parameter WPT1 is missing"},
      {replaced(good, "WGS1=32 WPT1=1", "WGS1=32 WPT1=2"), "not those of a trial that has a time"}};
  const ScratchDatabase database;
  for (const auto& [contents, cause] : damaged) {
    const std::string path = database.write("tuning.json", contents);
    const std::string message =
        refusal(Status::bad_file, [&] { database.look_up(named("A"), "Copy"); });
    INFO(message);
    CHECK(contains(message, path));
    CHECK(contains(message, cause));
    CHECK(message == refusal(Status::bad_file, [&] {
            database.store(named("A"), "Xgemv", {{"WGS1=64 WPT1=1", Seconds(1)}});
          }));
    CHECK(contents_of(path) == contents);
  }
}

TEST_CASE("a database may be missing, empty or saved on Windows, but not a folder") {
  const ScratchDatabase database;
  CHECK(tuning_entries(database.options).empty());
  database.write("tuning.json", "");
  CHECK(tuning_entries(database.options).empty());
  database.write(
      "tuning.json",
      "\xef\xbb\xbf" + replaced(contents_of(CLPEAK_TEST_DATA "/tuning-v1.json"), "\n", "\r\n"));
  CHECK(tuning_entries(database.options).size() == 1);
  CHECK(contains(refusal(Status::io, [&] { tuning_entries({.database = database.folder}); }),
                 "it is a folder"));
}

}  // namespace clpeak::test
