# Script: compiles those of FOLDER's sources that have changed, by the command in its command.txt.

file(READ ${FOLDER}/command.txt command)
file(GLOB sources ${FOLDER}/*.cl)
foreach(source IN LISTS sources)
  cmake_path(REPLACE_EXTENSION source .spv OUTPUT_VARIABLE module)
  if(${source} IS_NEWER_THAN ${module} OR ${FOLDER}/command.txt IS_NEWER_THAN ${module})
    execute_process(COMMAND ${command} ${source} -o ${module} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
