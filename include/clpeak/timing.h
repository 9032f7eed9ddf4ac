/* Times the caller's own work with the library's sampler. The rules of <clpeak/clpeak.h> hold. */
#ifndef CLPEAK_TIMING_H
#define CLPEAK_TIMING_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include "clpeak.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Does the work `repeats` times, and returns once it is finished. Both return 0, or else cancel. */
typedef int32_t (*clpeak_run_callback)(void* user_data, uint32_t contender, uint64_t repeats);
typedef int32_t (*clpeak_prepare_callback)(void* user_data, uint32_t contender);

/* Ways of doing the same work, numbered from 0. */
typedef struct clpeak_contenders {
  uint32_t struct_size;
  uint32_t count; /* default: 1 */
  clpeak_run_callback on_run;
  clpeak_prepare_callback on_prepare; /* optional. It starts each turn, and is not timed */
  void* user_data;
  uint64_t most_repeats; /* default: as many as fill a millisecond */
  double seconds; /* to spend. Each gets at least five turns, or two if it is the only contender */
  uint32_t no_warm_up; /* by default the first contender runs until its rate levels off */
  /* Optional. It launches the least possible work on the contenders' queue, and waits for it. The
   * time that this takes shows whether another process is using a GPU. */
  clpeak_prepare_callback on_probe;
  /* With both, a timing has its share of the roofline. Either may be null. */
  const clpeak_profile* profile;
  const clpeak_job* job; /* one repeat; may be null */
} clpeak_contenders;

typedef struct clpeak_timing {
  uint32_t struct_size;
  uint32_t turns;
  double seconds;   /* of one repeat, by the host's clock, in the turns that were least disturbed */
  double spread;    /* of the turns, as a share of their median */
  uint32_t is_busy; /* other work was seen, so the time may be too long */
  double roofline_seconds;  /* the least that the job can take; 0 without a profile and a job */
  double share_of_roofline; /* near 1 there is nothing left to gain; above it, a cache helped */
} clpeak_timing;

/* The contenders take turns, so that all meet the same changes of clock and load. One that falls
 * far behind drops out after three. The caller provides a timing for each, with struct_size set.
 * clpeak_cancel stops it between two runs. */
CLPEAK_API clpeak_status clpeak_time_in_turns(clpeak_context* context,
                                              const clpeak_contenders* contenders,
                                              clpeak_timing* const* timings);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
