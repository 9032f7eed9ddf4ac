set(CLPEAK_WITHOUT_ONEAPI "this version of libclpeak has no such backend")
