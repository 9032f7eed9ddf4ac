file(GLOB sources CONFIGURE_DEPENDS *.cpp child/*.cpp)
# The library's process, deadline and file code, which it does not export.
set(built_in core/text.cpp isolation/channel.cpp os/descriptor.cpp os/files.cpp os/library.cpp
             os/process.cpp os/socket.cpp)
list(TRANSFORM built_in PREPEND ${PROJECT_SOURCE_DIR}/lib/)

add_executable(clpeak_tune ${sources} ${built_in})
set_target_properties(clpeak_tune PROPERTIES OUTPUT_NAME clpeak-tune)
target_include_directories(clpeak_tune PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(clpeak_tune PRIVATE clpeak_cli_shared_parts clpeak_clblast CLI11::CLI11
                      nlohmann_json::nlohmann_json ${CLPEAK_SYSTEM_LIBRARIES})
clpeak_compile_quickly(clpeak_tune)
