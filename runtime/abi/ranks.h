/* What --mpi adds to the contract of abi/remote.h. The compiler includes this file too.

   Kernels are those of the threads, and every rank runs them on the true numbers of its PEs. The
   ACU knows the base and the distances of each access to other PEs before the launch, and its map
   is MPL_MAP_XNET, MPL_MAP_XOR or MPL_MAP_PLUS. */
#ifndef MPL_ABI_RANKS_H
#define MPL_ABI_RANKS_H

#include "runtime/abi/remote.h"

/* Planes whose scalars have different sizes lie in different regions, so that a byte is always the
   same PE's, and no halo can land on a rank's own data. Region r starts at memory + r * memory_end
   * stride. Words have the size 4, and sets the size 0. */
enum { MPL_REGIONS = 6 };

static inline int64_t mpl_region_of(int64_t size)
{
    return size == 4 ? 0 : size == 0 ? 3 : __builtin_ctzll(size) + 1;
}

/* Each kernel is one of these. The runtime sends its tables along with it, and replaces the
   address at each one's `capture` with that of the copy. */
typedef struct MplRankKernel {
    MplKernel kernel;
    const MplTable *tables;
    int64_t table_count;
} MplRankKernel;

/* A kernel's fault, for the ACU to report. `fault` is an MplFault at the MplSite `subject`, or
   else this, with an MplSubject. */
enum { MPL_FAULT_OF_CHECKER = -1 };
_Noreturn void mpl_kernel_fault(const void *subject, int32_t fault, int64_t pe, int64_t value);

/* Each active PE gets in `inbox` the value of the PE in `sources`, of int32_t. All are typed. */
void mpl_fetch(int64_t inbox, int64_t values, int64_t sources, int64_t size);

/* The same, but each gives its own pointer to the scalar. */
void mpl_fetch_through(int64_t inbox, int64_t pointers, int64_t sources, int64_t size,
                       int32_t is_typed);

#endif
