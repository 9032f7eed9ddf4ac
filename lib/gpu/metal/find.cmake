set(CLPEAK_WITHOUT_METAL "this version of libclpeak has no such backend")
