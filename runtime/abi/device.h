/* The contract between code compiled with --gpu and the runtime. The compiler includes it too.
   abi/prelude is the device's side of it. There, a set of PEs has a byte for each. */
#ifndef MPL_ABI_DEVICE_H
#define MPL_ABI_DEVICE_H

#include "runtime/abi/remote.h"

/* Makes a string of files. The makefile must know of the dependency. */
#define MPL_FILE(path) ".incbin \"runtime/" path ".cl\"\n"
#define MPL_EMBED(name, files) \
    extern const char name[] __attribute__((visibility("hidden"))); \
    __asm__(".pushsection .rodata\n" #name ":\n" files ".byte 0\n.popsection")
#define MPL_PRELUDE_FILES \
    MPL_FILE("abi/prelude/dialects") \
    MPL_FILE("abi/prelude/memory") MPL_FILE("abi/prelude/runs") MPL_FILE("abi/prelude/kernels")

typedef enum MplProgramFlag { MPL_PROGRAM_CONTRACTS = 1, MPL_PROGRAM_IS_FAST = 2 } MplProgramFlag;

/* A program is built for each of these cases that arises: MPL_IS_ALIGNED and MPL_IS_MASKED. */
enum { MPL_VARIANT_ALIGNED = 1, MPL_VARIANT_MASKED = 2, MPL_VARIANTS = 4 };

/* The OpenCL C of an object file, less the prelude. */
typedef struct MplProgram {
    const char *text, *source;
    int64_t flags;
    void *built[MPL_VARIANTS]; /* the runtime's */
} MplProgram;

typedef enum MplDeviceFlag {
    MPL_DEVICE_FOLDS = 1, /* a work-group takes one MPL_REDUCE_SECTION, and posts its results */
    MPL_DEVICE_ROUNDS = 2,
    MPL_DEVICE_DOUBLES = 4,
    MPL_DEVICE_DIVIDES = 8,    /* floats, or takes their roots */
    MPL_DEVICE_READS_SET = 16, /* the active one */
} MplDeviceFlag;

/* A kernel gets its captures as 8-byte words, and after them the place of each table. More than
   this many do not fit among its arguments, and lie with the tables. */
enum { MPL_MOST_ARGUMENTS = 100 };

/* What a failed check reports: the MplSubject if there is one, or else the fault. */
typedef struct MplCheckSite {
    const MplSite *site;
    const struct MplSubject *subject;
    int64_t fault;
} MplCheckSite;

typedef struct MplDeviceKernel {
    MplKernel kernel; /* with no `run` and no accesses */
    MplProgram *program;
    void **built; /* for each variant; the runtime's */
    const char *name;
    const MplSite *site;
    const MplTable *tables;
    const MplCheckSite *checks;
    int32_t table_count, check_count;
    int32_t export_count; /* the last capture is the address of 16 bytes for each */
    uint8_t flags;
    uint8_t parts;  /* the PEs that a work-item takes on a GPU, unless it folds */
    uint16_t tests; /* a bit for each result that only says whether a set has members */
} MplDeviceKernel;

#endif
