/* The contract between compiled code and the runtime. The compiler includes this file too.

   An array's PE memory is one arena, and a pointer to plural data is a byte offset into one PE's
   share of it. With S the array's stride, the bytes at `offset` have one of three layouts:

     words   byte b of PE p is at memory + (b & ~3) * S + 4 * p + (b & 3). This is C memory, byte
             for byte, and what every pointer that a program can see refers to.
     typed   a scalar of n bytes on PE p is at memory + offset * S + n * p. For n = 4 at an aligned
             offset this equals the word layout.
     bits    a set of PEs: PE p is bit p % 64 of the uint64_t at memory + offset * S + p / 64 * 8.
             In an active set the bits from nproc up to a multiple of 64 are zero.

   Calls. Singular arguments and results follow the platform's C convention, as if the plural ones
   were absent. Plural ones travel in slots from the array's stack_top upward: the result first,
   then the arguments in order, each slot rounded up to MPL_SLOT_ALIGN bytes. Scalars are typed,
   structs and unions are words. A slot holds garbage on inactive PEs. The callee may overwrite its
   slots and must leave `active` and `stack_top` as it found them. */
#ifndef MPL_ABI_ABI_H
#define MPL_ABI_ABI_H

#include <stdint.h>

/* Raise the number with any change to what compiled code may count on: here, or in the records of
   --check and --profile. It ends the name of libmpl.so, and every object file that uses the runtime
   has it in this section, as an int32_t, and passes it to mpl_require_abi before anything else.
   The section and the function stay the same in all versions. See also MPL_ABI_BACKEND_UNIT. */
#define MPL_ABI_VERSION 1
#define MPL_ABI_SECTION ".mpl.abi"
void mpl_require_abi(int32_t number, const char *source);

enum {
    MPL_GRAIN = 64,            /* kernels get ranges of PEs that start and end at multiples */
    MPL_REDUCE_SECTION = 1024, /* see MPL_KERNEL_ORDERED */
    MPL_MARGIN = 64,           /* bytes on either side of all plural objects that may be read */
    MPL_EDGE = 2 * MPL_GRAIN,
    MPL_SLOT_ALIGN = 8,
    MPL_FRAME_ALIGN = 16,                              /* stack_top is always a multiple */
    MPL_EVERYONE = MPL_MARGIN,                         /* the offset of the set of all PEs */
    MPL_FIRST_OBJECT = MPL_EVERYONE + MPL_FRAME_ALIGN, /* no other has a lower offset */
    MPL_MAX_PES = 1 << 30,
};

/* Planes a power of two apart would fight over the same cache sets, and a store would be mistaken
   for a load from the next plane. So neighbouring planes start about a third of a page apart: of
   ints on a small array, and of any type on one large enough to afford the padding. */
static inline int64_t mpl_stride(int64_t nproc)
{
    int64_t grains = (nproc + MPL_GRAIN - 1) / MPL_GRAIN;
    int64_t period = grains < 16 ? 2 : grains < 256 ? 16 : 64;
    return (grains + ((21 - grains) & (period - 1))) * MPL_GRAIN;
}

typedef struct MplSite {
    const char *file;
    int64_t line;
} MplSite;

/* What code compiled with --check keeps; see abi/check.h. */
typedef struct MplChecker {
    struct MplShadow *shadow; /* NULL in a program without checked code */
    int64_t last;             /* the index of an entry that stands for all higher addresses */
    int64_t automatic;        /* the bytes of plural variables in the calls under way */
    int64_t room;             /* how many of those the PE memory size allows */
} MplChecker;

/* An array of PEs. It starts with its MplMachine, and the rest is the runtime's. Each thread has a
   current one, in the initial-exec thread-local `MplArray *mpl_current`, which is the same when a
   call returns as when it was made. A routine here that is given no array means that one. */
typedef struct MplArray MplArray;

/* In the IR and in the library's MPL, an extern of this name is the current array's MplMachine. */
#define MPL_MACHINE_NAME "mpl_this_machine"

typedef struct MplMachine {
    /* Compiled code only reads these. */
    int32_t nproc, nxproc, nyproc, lnproc, lxproc, lyproc;
    int64_t stride;
    char *memory;       /* page-aligned */
    int64_t *cells;     /* see MplStatic */
    int64_t memory_end; /* of one PE's share, margin included; less than 2^31 */

    int64_t active;      /* the offset of the set */
    int64_t stack_top;   /* grows upward */
    int64_t stack_limit; /* code that wants to go past it calls mpl_stack_grow first */
    uint64_t signature;  /* set by a caller with plural arguments or result; checked and cleared
                            by such a callee. Bit i % 63 says that argument i is plural */
    const MplSite *call_site; /* where the program last called the library */
    MplChecker checker;
    _Bool is_busy; /* see MPL_ENTRY_NEEDS_REST */
    /* Entry i is for column i - MPL_EDGE, round the torus: how many more lie that way, up to 127.
     */
    int8_t room_east[2 * MPL_EDGE + MPL_GRAIN], room_west[2 * MPL_EDGE + MPL_GRAIN];
} MplMachine;

#define MPL_SIGNATURE_RESULT (UINT64_C(1) << 63)

/* Set in a pointer to ACU memory that is passed for a library parameter of the type "pointer to
   const plural". */
#define MPL_ACU_POINTER (UINT64_C(1) << 63)

/* ---- Faults. Any thread may report one. Each ends the program, or a call of mpl_try. ---- */

typedef enum MplFault {
    MPL_FAULT_DIVIDE,      /* on `pe` */
    MPL_FAULT_ROUTER,      /* `pe` gave the index `value` */
    MPL_FAULT_PROC,        /* proc[value] */
    MPL_FAULT_PROC_ROW,    /* proc[value][...] */
    MPL_FAULT_PROC_COLUMN, /* proc[...][value] */
    MPL_FAULT_SIGNATURE,   /* a call's plural arguments or result are not the function's */
    MPL_FAULT_SHAPE,       /* the code's is another: `value` has the height above the width */
    MPL_FAULT_BIN,         /* `pe` gave reduceBins the index `value` */
} MplFault;

_Noreturn void mpl_fault(const MplSite *site, MplFault fault, int64_t pe, int64_t value);

/* Loops that may be long look at the byte that the initial-exec thread-local `mpl_alarm` points to,
   and call mpl_interrupted unless it is zero. The pointer is the same when a call returns as when
   it was made. */
extern _Thread_local const char *mpl_alarm __attribute__((tls_model("initial-exec")));
_Noreturn void mpl_interrupted(void);

/* Raises stack_limit to `top` or more, or faults. */
void mpl_stack_grow(const MplSite *site, int64_t top);

/* ---- Entries. A function that uses the PEs, or is visible, starts with mpl_enter and ends with
   mpl_leave, which puts back stack_top. Its personality routine is mpl_personality. ---- */

typedef enum MplEntryFlag {
    MPL_ENTRY_TAKES_TURN = 1,
    MPL_ENTRY_MAY_RESHAPE = 2, /* the turn does not stand in the way of mpl_set_shape */
    /* It is a fault if the array is busy. Compiled code says that it is before a kernel or a call
       with slots, and that it is not before any other call or a volatile access. */
    MPL_ENTRY_NEEDS_REST = 4,
} MplEntryFlag;

typedef struct MplEntry {
    uint64_t room[14]; /* the runtime's, in the function's frame */
} MplEntry;

/* Returns the current array. */
MplArray *mpl_enter(MplEntry *room, const MplSite *site, int flags);
void mpl_leave(MplEntry *room);

/* ---- Kernels ---- */

typedef enum MplCombine {
    MPL_COMBINE_ADD,
    MPL_COMBINE_MUL,
    MPL_COMBINE_MIN, /* b < a ? b : a, where a is the earlier value */
    MPL_COMBINE_MAX, /* b > a ? b : a */
    MPL_COMBINE_AND,
    MPL_COMBINE_OR,
} MplCombine;

/* A result fills a uint64_t: integers extended by their sign, a float in the low half. */
typedef enum MplNumber { MPL_SIGNED, MPL_UNSIGNED, MPL_FLOAT, MPL_DOUBLE } MplNumber;

typedef struct MplResult {
    uint8_t combine; /* MplCombine */
    uint8_t number;  /* MplNumber */
} MplResult;

typedef enum MplKernelFlag {
    MPL_KERNEL_SERIAL = 1, /* it scatters: one thread runs the ranges, in ascending order */
    MPL_KERNEL_UNEVEN = 2, /* it has loops, so `cost` is a floor and tiles may differ widely */
    /* It has floating reductions. `run` gets one section of MPL_REDUCE_SECTION PEs at a time (the
       last may be shorter), and the sections' results are combined from first to last. In a
       section, lane j of 64 starts from the identity and takes PEs j, j + 64, ...; then lane j
       takes lane j + 32, then j + 16, and so on down to j + 1. */
    MPL_KERNEL_ORDERED = 4,
    MPL_KERNEL_MAY_FAULT = 8,
    MPL_KERNEL_PHASED = 128, /* it is serial, and starts an MplPhased */
} MplKernelFlag;

enum { MPL_MAX_RESULTS = 16 };

/* A number in a kernel's record: a constant, plus the captured value at that byte if there is one.
 */
typedef struct MplOperand {
    int64_t constant;
    int32_t capture; /* or MPL_NO_CAPTURE */
    int32_t size;    /* of the capture: 4 or 8 */
} MplOperand;

enum { MPL_NO_CAPTURE = -1 };

/* From a PE to the one whose data it means. */
typedef enum MplMap {
    MPL_MAP_OWN,
    MPL_MAP_XNET, /* `by` columns east and `south` rows south, round the torus */
    MPL_MAP_ROW,  /* some PE of the row that is `south` rows south */
    MPL_MAP_XOR,  /* iproc ^ by */
    MPL_MAP_PLUS, /* iproc + by */
    MPL_MAP_ONE,  /* the PE numbered `by` */
    MPL_MAP_ANY,
} MplMap;

typedef enum MplAccessFlag {
    MPL_ACCESS_WRITES = 1,
    MPL_ACCESS_ON_ACU = 2,
    MPL_ACCESS_POINTED = 4,  /* through a pointer, which may differ from launch to launch */
    MPL_ACCESS_UNPLACED = 8, /* `base` is not known before the launch */
    MPL_ACCESS_COVERS = 16,  /* it writes all its bytes on every PE; said only with --mpi */
} MplAccessFlag;

typedef struct MplAccess {
    MplOperand base, by, south;
    int64_t bytes; /* from the base on */
    int16_t map;   /* MplMap */
    int16_t size;  /* with --mpi, of the planes' scalars: 4 for words, and 0 for sets */
    int32_t flags;
} MplAccess;

/* A kernel is a constant. Each array keeps its own history of one, by its address. */
typedef struct MplKernel {
    /* Answers for the PEs from `begin` up to `end` (never none), and overwrites `results` with
       theirs. Where nproc is a multiple of MPL_GRAIN, a kernel that is neither ordered nor uneven
       may instead run the whole rows that start in that range: so perhaps none, and up to nxproc -
       1 PEs past `end`. Ranges that divide the array still run each PE once. */
    void (*run)(MplArray *array, const void *captures, int64_t begin, int64_t end,
                uint64_t *results);
    const MplAccess *accesses; /* all that it reads and writes, in order of their bases */
    int32_t access_count, capture_bytes;
    uint32_t cost; /* roughly, 64-byte vector operations for each MPL_GRAIN PEs */
    uint16_t flags;
    uint16_t result_count;
    MplResult results[MPL_MAX_RESULTS];
} MplKernel;

/* A serial kernel, and the phases that threads may run in its place: in this order, each over the
   whole array and with the same captures. Any may be NULL. */
typedef struct MplPhased {
    MplKernel kernel;
    /* Makes only the router sends that go to the PEs from results[0] up to results[1]. Each thread
       runs it over all the senders. */
    const MplKernel *sends;
    /* Has no effect. Its results are what each scan or packed send of `rest` adds up in a range. */
    const MplKernel *totals;
    /* Does all else. Unless its range is the first, `results` comes with the totals before that. */
    const MplKernel *rest;
} MplPhased;

/* Runs a kernel over nproc PEs, rounded up to MPL_GRAIN, and combines its results. Kernels may be
   waiting only if it has results, and is otherwise fit for mpl_defer. */
void mpl_launch(MplArray *array, const MplKernel *kernel, const void *captures, uint64_t *results);

enum { MPL_MAX_REACH = 8, MPL_SMALL_ARRAY = 4096 /* PEs; too few to put kernels off for */ };

/* Launches a kernel that has no results, by the next mpl_flush at the latest. */
void mpl_defer(MplArray *array, const MplKernel *kernel, const void *captures);
void mpl_flush(MplArray *array);

/* Forgets the kernels that were waiting when a signal handler jumped away from them. */
void mpl_discard(MplArray *array);

/* For a kernel that skips where its set is empty: the first run of PEs in a range whose grains all
   have members, but for gaps of up to `gap` grains. If there is none, both its ends are `end`. */
typedef struct MplStretch {
    int64_t begin, end;
} MplStretch;
MplStretch mpl_first_stretch(const uint64_t *set, int64_t begin, int64_t end, int64_t gap);

/* If few of the set's grains seem to have members, flushes and returns it; else MPL_EVERYONE. */
int64_t mpl_set_if_thin(MplArray *array, int64_t set);

/* Flushes, and copies a typed plane of `size`-byte scalars in the grains where a set has members.
 */
void mpl_copy_back(MplArray *array, int64_t to, int64_t from, int64_t size, int64_t set);

/* The same in the rows from `first` up to `end`, if there are any. No kernel may be waiting. */
void mpl_copy_rows(MplArray *array, int64_t to, int64_t from, int64_t size, int64_t first,
                   int64_t end);

/* Room for a kernel's own arrays, aligned to MPL_GRAIN, until this thread asks again. */
void *mpl_tile_memory(int64_t bytes);

/* ---- Object files ---- */

/* A plural static. Its symbol holds the number of its cell, which the runtime gives it at load and
   which is negative. On each array its offset is cells[number], and compiled code may exchange the
   offsets in two cells. Tentative definitions give several entries for one symbol: the largest size
   and the one image count. */
typedef struct MplStatic {
    int64_t *symbol;
    int64_t size, align;
    int64_t unit;      /* 0 for the word layout; else typed, all scalars having this size */
    const void *image; /* the first value on every PE, or NULL for zero */
} MplStatic;

/* A static pointer to plural data: *where = the offset of `symbol` + addend. */
typedef struct MplFixup {
    void *where; /* 8 bytes, perhaps misaligned */
    const int64_t *symbol;
    int64_t addend;
    int64_t is_singular; /* then all arrays share the pointer; else `where` is in an image */
} MplFixup;

typedef struct MplModule {
    struct MplModule *next;                                               /* the runtime's */
    int64_t is_started;                                                   /* the runtime's */
    int32_t width, height;                                                /* from --shape, or 0 */
    void (*choose_shape)(int argc, char **argv, int *width, int *height); /* or NULL */
    const MplStatic *statics;
    int64_t static_count;
    const MplFixup *fixups;
    int64_t fixup_count;
    /* NULL, or called when any statics are placed on the current array; `is_new` if its own are. */
    void (*observer)(const struct MplModule *, _Bool is_new);
    const void *observed; /* the observer's own */
    int64_t slot_bytes;   /* the most that the slots of any of its calls take */
} MplModule;

/* At load, all object files of an executable or shared library register; then each calls mpl_start,
   which sets up the program's array if need be and gives memory to the statics that have none. */
void mpl_add_module(MplModule *module);
void mpl_start(int argc, char **argv);

/* ---- Helpers that compiled code calls ---- */

/* A function marked mpl_mixed gets (int64_t count, const MplArgument *arguments) for its `...`.
   Their slots follow those of its named parameters, and the signature leaves them out. */
typedef enum MplArgumentKind {
    MPL_ARGUMENT_INT32,
    MPL_ARGUMENT_INT64,
    MPL_ARGUMENT_DOUBLE,
    MPL_ARGUMENT_LONG_DOUBLE,
    MPL_ARGUMENT_ACU_POINTER,
    MPL_ARGUMENT_PE_POINTER,
} MplArgumentKind;

typedef struct MplArgument {
    int32_t kind; /* MplArgumentKind */
    int32_t is_plural;
    union {
        const void *value; /* a singular one */
        int64_t plane;     /* the offset of a plural one, typed */
    };
} MplArgument;

/* Copies the misaligned scalars at `offset`, for `count` PEs from `first` on, each taking that of
   the PE `east` and `south` of it. Returns what to use for `memory` so that the copies are at
   `offset` rounded down to their alignment. They last until the next call for these PEs. */
char *mpl_realign(int64_t offset, int64_t size, int64_t first, int64_t count, int64_t east,
                  int64_t south);
void mpl_realign_back(int64_t offset, int64_t size, int64_t first, int64_t count);

/* reduceBinsOpT calls mpl_bins_OpT(T *bins, int count, int64_t indices, int index_size,
   int64_t values, T common). The indices, which are in range, are a typed plane. So are the
   values, or else they are 0 and every PE has `common`, which is at least as wide as an int. */

/* The xnetc store, on typed planes of `size`-byte scalars at the offsets `to` and `from`. A PE that
   has an active PE 1 to `distance` steps upstream gets the nearest one's value; the others get
   zero. (east, south) is one step downstream; a negative distance goes the other way, and at 0 each
   active PE gets its own value. */
void mpl_xnet_copy(int64_t to, int64_t from, int64_t size, int32_t east, int32_t south,
                   int64_t distance);

#endif
