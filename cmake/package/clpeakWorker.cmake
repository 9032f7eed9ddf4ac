# Puts clpeak-worker beside `target`, a program or a shared library that links clpeak::static,
# whenever that is linked. Call it in the folder that defines the target.
function(clpeak_copy_worker target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "$<TARGET_FILE:clpeak::worker>")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" "-DWORKER=$<TARGET_FILE:clpeak::worker>"
            "-DFOLDER=$<TARGET_FILE_DIR:${target}>"
            "-DLOCK=${CMAKE_BINARY_DIR}/CMakeFiles/clpeak-worker.lock"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyWorker.cmake"
    VERBATIM)
endfunction()
