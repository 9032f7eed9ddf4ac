/* libclpeak's model of a tiled matrix product (GEMM): which tiles suit a device and a shape.
 * <clpeak/clpeak.h> includes this file, and its rules hold here. */
#ifndef CLPEAK_TILES_H
#define CLPEAK_TILES_H

#ifndef CLPEAK_CLPEAK_H
#error "include <clpeak/clpeak.h> instead"
#endif

/* NOLINTBEGIN(modernize-*): this header is C99. */
#ifdef __cplusplus
extern "C" {
#endif

/* A product of an m by k matrix A and a k by n matrix B. No size may pass 2^31 - 1. */
typedef struct clpeak_gemm_shape {
  uint32_t struct_size;
  uint64_t m;
  uint64_t n;
  uint64_t k;
  uint64_t batch_count; /* default: 1 */
  uint32_t a_is_transposed;
  uint32_t b_is_transposed;
  uint32_t is_row_major;
} clpeak_gemm_shape;

/* From `sizes` such as "512x512x64" or "64x64x64x1024", and `transposes` such as "nt". The caller
 * provides `shape`, with struct_size set. */
CLPEAK_API clpeak_status clpeak_gemm_shape_parse(clpeak_context* context, const char* sizes,
                                                 const char* transposes, clpeak_gemm_shape* shape);

/* The part of a product that one work-group computes, and how it does so. */
typedef struct clpeak_tile {
  uint32_t struct_size;
  uint32_t tile_m;
  uint32_t tile_n;
  uint32_t tile_k;  /* how much of k it takes in one step */
  uint32_t threads; /* in the work-group; on a CPU, those that share the product */
  uint32_t stages;  /* how many steps' operands the scratchpad holds; 1 overlaps no loads */
  uint32_t split_k; /* how many work-groups share the tile's k; their sums are then added */
  uint32_t index;   /* its place among the caller's tiles */
  double seconds;   /* predicted, for the whole product and its launch */
  /* For a CPU: the tile that stays in registers, with its vectors along m, */
  uint32_t mr;
  uint32_t nr;
  /* and the blocks that are packed for the caches. These equal tile_m, tile_n and tile_k. */
  uint32_t mc;
  uint32_t nc;
  uint32_t kc;
} clpeak_tile;

typedef struct clpeak_tile_options {
  uint32_t struct_size;
  clpeak_data_type type;       /* of A and B */
  uint32_t uses_matrix_engine; /* where the device has one for the type */
  uint32_t no_split;           /* for a kernel that cannot split k */
  uint32_t limit;              /* default: all of the caller's tiles, or 20 of the library's */
  uint32_t among_count;
  /* The caller's own tiles, at most 100,000. The model reads their first six members. It chooses a
   * value for any that is 0, but for split_k, which is then 1. */
  const clpeak_tile* const* among;
  const char* among_file; /* or a CSV file with any of those six as columns */
} clpeak_tile_options;

/* The fields that the model can use for these options. It guesses those that a profile lacks, but
 * for fp32 and memory. */
CLPEAK_API clpeak_status clpeak_tile_fields(clpeak_context* context,
                                            const clpeak_tile_options* options,
                                            clpeak_fields* fields);

typedef struct clpeak_tile_list clpeak_tile_list;

/* The tiles in the order of their predicted times. This measures nothing. Those of the caller's
 * that the device cannot run are left out, with a warning. */
CLPEAK_API clpeak_status clpeak_profile_tiles(clpeak_context* context,
                                              const clpeak_profile* profile,
                                              const clpeak_gemm_shape* shape,
                                              const clpeak_tile_options* options,
                                              clpeak_tile_list** list);
CLPEAK_API size_t clpeak_tile_list_size(const clpeak_tile_list* list);
CLPEAK_API const clpeak_tile* clpeak_tile_list_at(const clpeak_tile_list* list, size_t index);
CLPEAK_API clpeak_status clpeak_tile_list_to_json(clpeak_context* context,
                                                  const clpeak_tile_list* list, clpeak_text** text);
CLPEAK_API void clpeak_tile_list_destroy(clpeak_tile_list* list);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
