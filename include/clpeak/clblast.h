/* Gives CLBlast the best parameters that libclpeak knows for a device, and offers GEMM calls that
 * choose them for each shape. A program that includes this links both libraries, and OpenCL. */
#ifndef CLPEAK_CLBLAST_H
#define CLPEAK_CLBLAST_H

#include "clblast/gemm.h"
#include "clblast/parameters.h"

#endif
