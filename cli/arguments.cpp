#include "arguments.hpp"

#include "flags.hpp"
#include "manual.hpp"

namespace clpeak::cli {
namespace {

// CLI11 has no short flags of two letters, which upstream 1.x had.
constexpr std::array two_letter_flags{std::pair{"-pn", "--platformName"},
                                      std::pair{"-dn", "--deviceName"},
                                      std::pair{"-tn", "--testName"}};

void add_flags(CLI::App& app, const CommandFlags& command, Arguments& arguments) {
  app.name("clpeak");
  app.option_defaults()->group(*command.name == '\0' ? "Help" : "Flags");
  add_help_and_version(app);
  // As upstream does, so that a script may override what it has set.
  app.option_defaults()->take_last();
  command.add(app, arguments);
}

CommandPage page_of(const CommandFlags& command) {
  Arguments unused;
  CLI::App app;
  add_flags(app, command, unused);
  CommandPage page{command.name, command.operands, command.summary, {}, app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    FlagPage flag{{}, option->get_option_text(), option->get_description(), option->get_group()};
    for (const auto& [two_letters, name] : two_letter_flags) {
      if (option->check_name(name)) {
        flag.names.emplace_back(two_letters);
      }
    }
    for (const std::string& name : option->get_snames()) {
      flag.names.push_back('-' + name);
    }
    for (const std::string& name : option->get_lnames()) {
      flag.names.push_back("--" + name);
    }
    page.flags.push_back(flag);
  }
  return page;
}

std::string generated(const std::string& what) {
  std::vector<CommandPage> pages;
  for (const CommandFlags& command : command_flags()) {
    pages.push_back(page_of(command));
  }
  return what == "man"    ? man_page(pages)
         : what == "bash" ? bash_completion(pages)
                          : zsh_completion(pages);
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word) {
  const std::string guess = nearest_flag(app, word);
  uint32_t selected = 0;
  std::string flag = "--devices " + word;
  const auto commands = command_flags().subspan(1);
  const auto command = std::ranges::find_if(commands, [&word](const CommandFlags& one) {
    return word.starts_with(std::string(one.name, 3));
  });
  if (clpeak_test_is_selected(nullptr, word.c_str(), clpeak_test_at(0)->name, &selected) ==
      CLPEAK_OK) {
    flag = "--tests " + word;
  } else if (command != commands.end()) {
    flag = std::string("clpeak ") + command->name;
  } else if (guess.find(word) != std::string::npos) {
    flag = guess;
  }
  throw Stop(bad_input, "unexpected argument '" + word + "'; did you mean '" + flag + "'?");
}

void take_operands(const CLI::App& app, const CommandFlags& command, Arguments& arguments) {
  const size_t count = arguments.inputs.size();
  if (command.command == Command::compare && count != 2) {
    throw Stop(bad_input, "compare takes two files, OLD and NEW, not " + std::to_string(count));
  }
  if (command.command == Command::report && count == 0) {
    throw Stop(bad_input, "report needs at least one file or folder");
  }
  if (const auto extras = extras_of(app); !extras.empty()) {
    refuse_extra(app, extras.front());
  }
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  const CommandFlags* command = command_flags().data();
  for (const CommandFlags& other : command_flags().subspan(1)) {
    command = command == command_flags().data() && take_command(other.name, count, words) ? &other
                                                                                          : command;
  }
  std::vector<const char*> spelled(words, words + count);
  for (const auto& [two_letters, name] : two_letter_flags) {
    std::ranges::replace(spelled, std::string_view(two_letters), name);
  }

  Arguments arguments{.command = command->command};
  CLI::App app;
  add_flags(app, *command, arguments);
  if (*command->operands != '\0') {
    app.add_option("files", arguments.inputs)->take_all();
  }
  app.formatter_fn([command](auto...) { return help_text(page_of(*command), true); });
  if (auto answer = parse(app, count, spelled.data())) {
    return {.answer = std::move(answer)};
  }
  take_operands(app, *command, arguments);
  if (command->command != Command::measure) {
    return arguments;
  }
  if (app.count("--help-all") > 0) {
    return {.answer = help_text(page_of(*command), false)};
  }
  if (app.count("--generate") > 0) {
    return {.answer = generated(app.get_option("--generate")->as<std::string>())};
  }
  Selection& selection = arguments.selection;
  selection.is_legacy = std::ranges::any_of(app.get_options(), [](const CLI::Option* option) {
    return option->count() > 0 && option->get_group() == legacy_group();
  });
  if (arguments.measuring.sustained_seconds > 0 && !selection.names_tests()) {
    selection.tests = "compute.fp32";
  }
  return arguments;
}

}  // namespace clpeak::cli
