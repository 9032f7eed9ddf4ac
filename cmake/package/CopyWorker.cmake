# Script: copies WORKER into FOLDER. Two programs of one folder may be linked at once, hence LOCK.

file(LOCK "${LOCK}")
cmake_path(GET WORKER FILENAME name)
file(COPY_FILE "${WORKER}" "${FOLDER}/${name}" ONLY_IF_DIFFERENT)
