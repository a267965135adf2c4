/* What a back end does for an array. Outside a kernel, this table is the only way to PE memory,
   which may lie beyond the ACU's reach. Planes and sets are named by their offsets. */
#ifndef MPL_ARRAY_BACKEND_H
#define MPL_ARRAY_BACKEND_H

#include "abi/remote.h"
#include "array/array.h"
#include "array/families.h"

/* In the word layout, `bytes` at `offset` on each of `count` PEs from `pe` on. */
typedef struct MplStrip {
    int64_t pe, count, offset, bytes;
} MplStrip;

/* The same on a rectangle of PEs. */
typedef struct MplRectangle {
    int64_t x, y, width, height, offset, bytes;
} MplRectangle;

/* The same on every `step`th PE both ways: `width` and `height` count those. */
typedef struct MplLattice {
    int64_t x, y, width, height, offset, bytes, step;
} MplLattice;

/* A plane of pointers, or if that is 0, one pointer for all PEs. */
typedef struct MplPointers {
    int64_t each;
    uint64_t common;
} MplPointers;

/* Bytes go between each active PE and its partner. Only the source may be in ACU memory, and the
   two places do not overlap. Of colliding sends, the highest sender's stays. Where PE memory
   lies elsewhere, bytes from the ACU go only to each PE itself, at a common pointer. */
typedef struct MplMove {
    MplPointers from, to;
    uint64_t bytes;
    bool from_partner, to_partner;
    int64_t
        partners; /* a plane of int32_t, or 0 for the xnet, with these steps within the array: */
    int32_t east, south;
} MplMove;

/* A collective operation on the active PEs' values. All are typed planes. */
typedef struct MplOperands {
    int64_t results, values;
    int64_t control; /* of int32_t: the ends of a scan's segments, or a send's destinations */
    int64_t free;    /* the PE stack is free from here on, for scratch */
} MplOperands;

/* As for mpl_xnet_copy, but the distance is not negative. */
typedef struct MplXnetCopy {
    int64_t to, from, size, east, south, distance;
} MplXnetCopy;

/* As for mpl_deliver. */
typedef struct MplDelivery {
    int64_t inbox, flags, values, destinations, size;
} MplDelivery;

/* If no PE is active, `low` is above `high`. */
typedef struct MplBounds {
    uint64_t low, high;
} MplBounds;

enum { MPL_BITS = 0 }; /* as the size of a plane's elements, for a set */

struct MplBackend {
    /* Supplies zeroed memory for the array's shape, and the set MPL_EVERYONE. They go with its
       MPL_HOLDING_BACKEND. Returns the greatest offset for the heap's top, or 0 if there is no
       room. */
    int64_t (*open)(MplArray *array);
    const char *limit_note; /* for mpl_arena_limit_note, or NULL */
    /* The arena is new, or its stack or its heap has grown. */
    void (*note_growth)(MplArray *array);

    /* Compiled kernels, as abi/abi.h has them. */
    void (*launch)(MplArray *array, const MplKernel *kernel, const void *captures,
                   uint64_t *results);
    void (*defer)(MplArray *array, const MplKernel *kernel, const void *captures);
    void (*flush)(MplArray *array);
    void (*discard)(MplArray *array);
    bool (*is_thin)(MplArray *array,
                    int64_t set); /* kernels may be waiting; false is always safe */
    void (*copy_back)(MplArray *array, int64_t set, int64_t to, int64_t from, int64_t size);
    void (*copy_stretch)(MplArray *array, MplStretch pes, int64_t to, int64_t from, int64_t size);
    /* Launches a kernel that is the runtime's own C, and so runs on the ACU's side. It may use
       views that were made before, `get` and `text_length`. */
    void (*share)(MplArray *array, const MplKernel *kernel, const void *captures,
                  uint64_t *results);

    /* Each PE's bytes lie `pitch` after the last one's in the buffer: at 0, all get the same. */
    void (*get)(MplArray *array, MplStrip from, void *buffer, int64_t pitch);
    void (*put)(MplArray *array, MplStrip to, const void *buffer, int64_t pitch);
    /* The buffer is packed, row by row. */
    void (*get_rectangle)(MplArray *array, MplRectangle from, void *buffer);
    void (*put_rectangle)(MplArray *array, MplRectangle to, const void *buffer);
    /* Fills a strip from one of the same size. They may overlap if they are on the same PEs. */
    void (*copy)(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset);
    /* May be NULL. Fills a lattice from one of the same size, with which it shares no byte. */
    void (*copy_lattice)(MplArray *array, MplLattice to, MplArray *source, MplLattice from);
    /* Clears whole planes of words. */
    void (*zero)(MplArray *array, int64_t offset, int64_t bytes);
    /* Gives every PE one value in a typed plane. */
    void (*fill)(MplArray *array, int64_t plane, const void *value, int64_t size);
    /* strnlen, in a PE's memory. */
    uint64_t (*text_length)(MplArray *array, int64_t pe, int64_t offset, uint64_t limit);

    /* A typed plane of `size`-byte scalars, or a set, where the ACU can read it, rounded up to
       MPL_GRAIN PEs. It lasts until the runtime returns to the program, or the plane is written. */
    const void *(*view)(MplArray *array, int64_t plane, int64_t size);
    /* The same for writing too. What is written reaches the PEs by the next `commit`. */
    void *(*edit)(MplArray *array, int64_t plane, int64_t size);
    void (*commit)(MplArray *array);
    /* Either, for some PEs only, but still indexed by iproc. Those of a set start at a grain. Such
       parts are committed, and end, when one of other PEs is asked for. */
    void *(*view_part)(MplArray *array, int64_t plane, int64_t size, MplStretch pes, bool edits);

    /* Collectives. Destinations and partners have been checked. */
    void (*scan)(MplArray *array, MplCombination combination, MplOperands operands);
    /* All destinations are below `limit`. */
    void (*send)(MplArray *array, MplCombination combination, MplOperands operands, int64_t limit);
    void (*rank)(MplArray *array, MplScalar type, MplOperands operands);
    void (*sort)(MplArray *array, MplScalar type, MplOperands operands);
    void (*enumerate)(MplArray *array, MplOperands operands);
    void (*move)(MplArray *array, const MplMove *move);
    void (*xnet_copy)(MplArray *array, MplXnetCopy copy);

    /* Only where PE memory lies elsewhere; see abi/remote.h. These two take some PEs' scalars in a
       typed plane, and are never given a set to write. A set is read from a multiple of MPL_GRAIN
       on, as whole words of bits. What lies outside the arena reads as zero, and is not written. */
    void (*read)(MplArray *array, int64_t plane, int64_t size, MplStretch pes, void *buffer);
    void (*write)(MplArray *array, int64_t plane, int64_t size, MplStretch pes, const void *buffer);
    void (*copy_planes)(MplArray *array, int64_t to, int64_t from, int64_t bytes);
    void (*deliver)(MplArray *array, MplDelivery delivery);
    void (*finish)(MplArray *array);
    /* Of the active PEs' unsigned numbers, which have 4 or 8 bytes. */
    MplBounds (*bounds)(MplArray *array, int64_t plane, int64_t size);
    int64_t (*first_active)(MplArray *array);
    /* NULL, or a quicker way to do mpl_gather_acu, which returns false if it does not apply. */
    bool (*gather_near)(MplArray *array, int64_t values, int64_t addresses, int64_t size);
};

/* Each runtime library has one, and an mpl_linked_kind beside it. */
extern const MplBackend mpl_linked_backend;

/* The collectives are large, and few programs use them all. So a table names them weakly, and a
   static link takes the file that provides one only along with a file that needs it. */
#define MPL_PROVIDES(collective) const char mpl_provides_##collective = 0
#define MPL_NEEDS(collective) \
    extern const char mpl_provides_##collective; \
    static const char *const needs_##collective __attribute__((used)) = &mpl_provides_##collective

/* Calls an operation for the current array. */
#define MPL_ON_PES(operation, ...) mpl_current->backend->operation(mpl_current, ##__VA_ARGS__)

/* Defines `static void name(MplArray *, const Context *)`, which has the back end share
   body(context, begin, end) over the array. `end` may pass nproc, up to a multiple of MPL_GRAIN. */
#define MPL_KERNEL(name, Context, body, kernel_flags) \
    static void name##_range(MplArray *array __attribute__((unused)), const void *context, \
                             int64_t begin, int64_t end, \
                             uint64_t *results __attribute__((unused))) \
    { \
        body((const Context *)context, begin, end); \
    } \
    static void name(MplArray *array, const Context *context) \
    { \
        static const MplKernel kernel = { \
            .run = name##_range, .cost = 16, .flags = (kernel_flags)}; \
        array->backend->share(array, &kernel, context, 0); \
    }

/* A read-only parameter may point into ACU memory. The compiler marks such a pointer, but one that
   has been through a cast is still known by its size, as no offset is that large. */
static inline bool mpl_is_acu(uint64_t pointer)
{
    return pointer > INT32_MAX;
}

static inline char *mpl_acu(uint64_t pointer)
{
    return (char *)(pointer & ~MPL_ACU_POINTER);
}

#endif
