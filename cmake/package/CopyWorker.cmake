# Script: copies WORKER into FOLDER. Two programs of one folder may be linked at once, hence LOCK.

file(LOCK "${LOCK}")
file(COPY_FILE "${WORKER}" "${FOLDER}/clpeak-worker" ONLY_IF_DIFFERENT)
