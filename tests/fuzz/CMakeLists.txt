set(targets clblast_import database messages profile_cache report selectors)
list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)
list(APPEND sources main.cpp properties.cpp)

if(TARGET clpeak_parsers)
  add_executable(clpeak_fuzz ${sources})
  target_link_options(clpeak_fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Only for the linter's compile commands.
  add_library(clpeak_fuzz OBJECT EXCLUDE_FROM_ALL ${sources})
endif()
target_link_libraries(clpeak_fuzz PRIVATE
  clpeak::static clpeak_internals nlohmann_json::nlohmann_json)
target_include_directories(clpeak_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests)
set_target_properties(clpeak_fuzz PROPERTIES UNITY_BUILD "${CLPEAK_UNITY_BUILD}")
if(CLPEAK_WITHOUT_XML)
  target_compile_definitions(clpeak_fuzz PRIVATE CLPEAK_WITHOUT_XML)
endif()
if(NOT TARGET clpeak_parsers)
  return()
endif()

# Further arguments are patterns of seeds in tests/data.
function(clpeak_add_fuzzer target runs dictionary)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/tests/data/)
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${target}/* ${ARGN})
  list(JOIN seeds , seeds)
  set(inputs -seed_inputs=${seeds} -dict=${CMAKE_CURRENT_SOURCE_DIR}/dictionaries/${dictionary}.dict
             -timeout=60)
  set(choice CLPEAK_FUZZ_TARGET=${target})
  # Comparisons of addresses, which differ from run to run, would steer the mutations.
  add_test(NAME fuzz.${target} COMMAND clpeak_fuzz ${inputs} -seed=1 -runs=${runs} -use_cmp=0)
  set_tests_properties(fuzz.${target} PROPERTIES LABELS fuzz TIMEOUT 300 ENVIRONMENT ${choice})

  add_custom_target(fuzz_${target} USES_TERMINAL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${target}
    COMMAND ${CMAKE_COMMAND} -E env ${choice} $<TARGET_FILE:clpeak_fuzz> ${inputs} corpus/${target})
endfunction()

clpeak_add_fuzzer(clblast_import 2000 json)
clpeak_add_fuzzer(database 2000 json tuning-*.json)
clpeak_add_fuzzer(messages 1000 json)
clpeak_add_fuzzer(profile_cache 2000 json profile-*.json)
clpeak_add_fuzzer(report 500 report results-*)
clpeak_add_fuzzer(selectors 300 selectors)
