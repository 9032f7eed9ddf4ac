add_executable(clpeak_cli arguments.cpp display.cpp main.cpp profile_display.cpp)
set_target_properties(clpeak_cli PROPERTIES OUTPUT_NAME clpeak)
target_include_directories(clpeak_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(clpeak_cli PRIVATE clpeak::clpeak clpeak_warnings CLI11::CLI11)
