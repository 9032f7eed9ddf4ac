add_library(clpeak_cli_shared_parts OBJECT display.cpp session.cpp tuning_choice.cpp)
target_include_directories(clpeak_cli_shared_parts PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(clpeak_cli_shared_parts PUBLIC clpeak::clpeak clpeak_warnings)

add_executable(clpeak_cli arguments.cpp main.cpp profile_display.cpp tuning_command.cpp)
set_target_properties(clpeak_cli PROPERTIES OUTPUT_NAME clpeak)
target_link_libraries(clpeak_cli PRIVATE clpeak_cli_shared_parts CLI11::CLI11)
set_target_properties(clpeak_cli clpeak_cli_shared_parts PROPERTIES
  UNITY_BUILD "${CLPEAK_UNITY_BUILD}")

# Reading options and printing gain nothing from more, and CLI11 takes long to optimise.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
  set(light_optimisation -Og)
endif()
target_compile_options(clpeak_cli PRIVATE ${light_optimisation})

if(NOT CLPEAK_WITHOUT_TUNER)
  add_subdirectory(tune)
endif()
