# The same lines serve an installed libclpeak and a fetched one.

add_executable(with_shared ${CMAKE_CURRENT_LIST_DIR}/measure.c)
target_link_libraries(with_shared PRIVATE clpeak::clpeak)

add_executable(with_static ${CMAKE_CURRENT_LIST_DIR}/measure.c)
target_link_libraries(with_static PRIVATE clpeak::static)
# A folder of its own, so that the other program cannot use its worker.
set_target_properties(with_static PROPERTIES RUNTIME_OUTPUT_DIRECTORY_DEBUG static)
clpeak_copy_worker(with_static)
