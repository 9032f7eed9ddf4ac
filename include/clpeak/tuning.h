/* libclpeak's parameters for CLBlast: suggested from a profile, or kept in a database. The library
 * does not link CLBlast; <clpeak/clblast.h> applies them to it.
 * <clpeak/clpeak.h> includes this file, and its rules hold here. */
#ifndef CLPEAK_TUNING_H
#define CLPEAK_TUNING_H

#ifndef CLPEAK_CLPEAK_H
#error "include <clpeak/clpeak.h> instead"
#endif

/* NOLINTBEGIN(modernize-*): this header is C99. */
#ifdef __cplusplus
extern "C" {
#endif

/* The values are CLBlast's. */
typedef int32_t clpeak_precision;
enum {
  CLPEAK_PRECISION_HALF = 16,             /* H */
  CLPEAK_PRECISION_SINGLE = 32,           /* S */
  CLPEAK_PRECISION_DOUBLE = 64,           /* D */
  CLPEAK_PRECISION_COMPLEX_SINGLE = 3232, /* C */
  CLPEAK_PRECISION_COMPLEX_DOUBLE = 6464  /* Z */
};

/* "S" and so on; empty for a value that is no precision. */
CLPEAK_API const char* clpeak_precision_name(clpeak_precision precision);

typedef struct clpeak_tuning_options {
  uint32_t struct_size;
  uint32_t no_database;   /* a look-up gives suggestions alone */
  const char* database;   /* default: clpeak/tuning.json in the user's data folder */
  const char* kernels;    /* with commas, such as "Xgemm,Copy"; default: all of CLBlast's */
  const char* precisions; /* with commas, such as "S,H" or "32,16"; default: all */
  /* All that the program will call, such as "GEMM,GEMV"; default: all. A look-up gives no set that
   * spoils one of them, so naming fewer can admit a faster imported set. */
  const char* routines;
  /* Such as "1.7.0". Default: that of the shared CLBlast in this process, where its file's name
   * tells; otherwise only sets that suit every release are given. */
  const char* clblast_version;
  /* The one product that a look-up's sets are for; null means products of every shape. */
  const clpeak_gemm_shape* shape;
} clpeak_tuning_options;

/* Parameters --------------------------------------------------------------------------------- */

/* What answered a look-up, in the order that they are asked. */
typedef int32_t clpeak_origin;
enum {
  CLPEAK_ORIGIN_NONE = 0, /* there is no set, so CLBlast's own should stay */
  CLPEAK_ORIGIN_DEVICE = 1,
  CLPEAK_ORIGIN_ARCHITECTURE = 2,
  CLPEAK_ORIGIN_VENDOR = 3, /* and type of device */
  CLPEAK_ORIGIN_SUGGESTION = 4,
  CLPEAK_ORIGIN_GLOBAL = 5
};

/* "device" and so on. */
CLPEAK_API const char* clpeak_origin_name(clpeak_origin origin);

/* All of one kernel's parameters: legal on the device, and harmless to the answers. */
typedef struct clpeak_parameter_set {
  uint32_t struct_size;
  clpeak_precision precision;
  const char* kernel;
  const char* parameters; /* "VW=4 WGS=256 WPT=1" */
  const char* const* names;
  const uint32_t* values;
  uint32_t parameter_count;
  clpeak_origin origin;
  const char* reason;       /* why there is no set */
  double predicted_seconds; /* of a call, for a set that is for a shape */
  /* Whether this threshold may only raise the one in force. CLBlast's indirect GEMMSTRIDEDBATCHED
   * ignores offsets and strides, so a lower threshold would spoil calls that were right. */
  uint32_t must_not_fall;
} clpeak_parameter_set;

typedef struct clpeak_parameter_list clpeak_parameter_list;

/* One set for each kernel and precision. This measures nothing: make `profile` with
 * CLPEAK_FIELDS_TUNING. For a device known only by name, fill one in yourself, and leave its
 * device's max_work_group_size 0. */
CLPEAK_API clpeak_status clpeak_tuning_look_up(clpeak_context* context,
                                               const clpeak_profile* profile,
                                               const clpeak_tuning_options* options,
                                               clpeak_parameter_list** list);

/* Up to `limit` (100) sets for an autotuner to try, the likeliest first. They start with the
 * suggestion or, if `around` gives a set's parameters, with the sets nearest to that one. */
CLPEAK_API clpeak_status clpeak_tuning_candidates(clpeak_context* context,
                                                  const clpeak_profile* profile, const char* kernel,
                                                  clpeak_precision precision, const char* around,
                                                  uint32_t limit, clpeak_parameter_list** list);

CLPEAK_API size_t clpeak_parameter_list_size(const clpeak_parameter_list* list);
CLPEAK_API const clpeak_parameter_set* clpeak_parameter_list_at(const clpeak_parameter_list* list,
                                                                size_t index);
CLPEAK_API clpeak_status clpeak_parameter_list_to_json(clpeak_context* context,
                                                       const clpeak_parameter_list* list,
                                                       clpeak_text** text);
CLPEAK_API void clpeak_parameter_list_destroy(clpeak_parameter_list* list);

/* The database ------------------------------------------------------------------------------- */

/* A missing database is empty. A damaged one fails every call with CLPEAK_ERROR_BAD_FILE, and is
 * never written. */

typedef struct clpeak_trial {
  uint32_t struct_size;
  const char* parameters;
  double seconds;      /* 0 if it failed */
  const char* failure; /* and why */
} clpeak_trial;

/* What one tuner found for one device, kernel, precision and size. */
typedef struct clpeak_tuning_entry {
  uint32_t struct_size;
  clpeak_precision precision;
  const char* kernel;     /* one of CLBlast's, or any other name for a kernel of your own */
  const char* tuner;      /* times are compared only among one tuner's trials at one size */
  uint64_t size;          /* the routine's n, or 0. A look-up takes the device's largest entry */
  const char* parameters; /* the set to use: one of the trials */
  const clpeak_trial* const* trials;
  uint32_t trial_count;
  /* The device as CLBlast names it. clpeak_tuning_store reads these only without a `device`. */
  const char* device_name;
  const char* device_architecture;
  const char* device_vendor;
  const char* device_type;        /* "CPU", "GPU" or "accelerator" */
  const clpeak_gemm_shape* shape; /* that was timed, or null */
} clpeak_tuning_entry;

/* Merges the entry into the database, which is replaced atomically. Processes take turns. */
CLPEAK_API clpeak_status clpeak_tuning_store(clpeak_context* context, const clpeak_device* device,
                                             const clpeak_tuning_entry* entry,
                                             const clpeak_tuning_options* options);

typedef struct clpeak_tuning_entry_list clpeak_tuning_entry_list;

/* The entries of `device`, or with null of all devices, the newest last. */
CLPEAK_API clpeak_status clpeak_tuning_entries(clpeak_context* context, const clpeak_device* device,
                                               const clpeak_tuning_options* options,
                                               clpeak_tuning_entry_list** list);

/* Stores what the JSON files of CLBlast's tuners hold, all or nothing, and lists it. */
CLPEAK_API clpeak_status clpeak_tuning_import(clpeak_context* context, const char* const* paths,
                                              size_t path_count,
                                              const clpeak_tuning_options* options,
                                              clpeak_tuning_entry_list** list);

typedef int32_t clpeak_export_format;
enum {
  CLPEAK_EXPORT_TUNER_JSON = 0,    /* as CLBlast's tuners write it */
  CLPEAK_EXPORT_DATABASE_ENTRY = 1 /* C++, as in CLBlast's src/database/kernels */
};

/* Writes files into `folder`, and gives their paths, one a line. */
CLPEAK_API clpeak_status clpeak_tuning_entry_list_export(clpeak_context* context,
                                                         const clpeak_tuning_entry_list* list,
                                                         clpeak_export_format format,
                                                         const char* folder, clpeak_text** paths);
CLPEAK_API size_t clpeak_tuning_entry_list_size(const clpeak_tuning_entry_list* list);
CLPEAK_API const clpeak_tuning_entry* clpeak_tuning_entry_list_at(
    const clpeak_tuning_entry_list* list, size_t index);
CLPEAK_API void clpeak_tuning_entry_list_destroy(clpeak_tuning_entry_list* list);

/* Routines ----------------------------------------------------------------------------------- */

typedef struct clpeak_routine {
  uint32_t struct_size;
  uint32_t level;         /* 1 for vectors alone, 2 for a pass over a matrix, 3 for products */
  const char* name;       /* "GEMM" */
  const char* precisions; /* "S,D,C,Z,H" */
  const char* kernels;    /* whose parameters it depends on, with commas */
} clpeak_routine;

CLPEAK_API size_t clpeak_routine_count(void);
CLPEAK_API const clpeak_routine* clpeak_routine_at(size_t index);

/* As BLAS names them. A routine ignores those that it does not have. */
typedef struct clpeak_dimensions {
  uint32_t struct_size;
  uint64_t n;
  uint64_t m; /* default: n */
  uint64_t k; /* default: n. A band's diagonals on each side; the side of IM2COL's window */
  uint64_t batch_count; /* default: 1. IM2COL's channels */
} clpeak_dimensions;

/* The least work that a call can do, with beta 0 and the special matrix on the left, for
 * clpeak_profile_estimate. The caller provides `job`, with struct_size set. */
CLPEAK_API clpeak_status clpeak_routine_job(clpeak_context* context, const char* routine,
                                            clpeak_precision precision,
                                            const clpeak_dimensions* dimensions, clpeak_job* job);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
