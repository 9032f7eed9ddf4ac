# What a child computes, apart so that the tests can link it.
add_library(clpeak_tune_problems OBJECT
  child/array.cpp child/calls.cpp child/operands.cpp child/queue.cpp child/reference.cpp)
target_link_libraries(clpeak_tune_problems PUBLIC clpeak::clpeak clpeak_clblast clpeak_warnings)
set_target_properties(clpeak_tune_problems PROPERTIES UNITY_BUILD "${CLPEAK_UNITY_BUILD}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(clpeak_tune ${sources} child/serve.cpp child/shaped.cpp)
set_target_properties(clpeak_tune PROPERTIES OUTPUT_NAME clpeak-tune)
target_link_libraries(clpeak_tune PRIVATE clpeak_cli_shared_parts clpeak_tune_problems CLI11::CLI11
                      nlohmann_json::nlohmann_json Threads::Threads)
target_compile_options(clpeak_tune PRIVATE ${light_optimisation})
clpeak_compile_quickly(clpeak_tune)
