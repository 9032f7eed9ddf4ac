# Defines clpeak::clpeak, clpeak::static, clpeak::worker and clpeak_copy_worker().

# Found through a link such as /lib, the targets would work out the wrong prefix.
get_filename_component(_clpeak_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_clpeak_folder}/clpeakTargets.cmake")
include("${_clpeak_folder}/clpeakWorker.cmake")
unset(_clpeak_folder)
