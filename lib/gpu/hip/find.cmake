set(CLPEAK_WITHOUT_HIP "this version of libclpeak has no such backend")
