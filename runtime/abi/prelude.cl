/* What precedes all of mplc's OpenCL C. `nvcc -x cu` takes the same text.

   The runtime sets MPL_GROUP, the size of a work-group; MPL_LIGHT, the PEs that a work-item of a
   short kernel takes; and MPL_IS_WHOLE, if the array is made of whole work-groups. */
#ifndef MPL_GROUP
#define MPL_GROUP 256
#define MPL_LIGHT 4
#define MPL_IS_WHOLE 0
#endif

/* ---- Dialects ---- */

#ifdef __CUDACC__
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define MPL_HAS_DOUBLES 1
#define MPL_ENTRY extern "C" __global__ __launch_bounds__(MPL_GROUP)
#define MPL_FUNCTION static __device__ __forceinline__
#define MPL_GLOBAL
#define MPL_SHARED __shared__
#define MPL_LOCAL
#define mpl_barrier() __syncthreads()
#define mpl_item ((int)threadIdx.x)
#define mpl_group ((int)blockIdx.x)
#define mpl_across ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define mpl_down ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define as_double __longlong_as_double
#define as_ulong __double_as_longlong
#define mul_hi __umulhi
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_add atomicAdd
#define atomic_and atomicAnd
#define atomic_or atomicOr
#define clz(x) (__clzll(x) - 64 + 8 * (int)sizeof(x))
#define popcount(x) __popcll(x)
#define mpl_saturate(T, x) ((T)(x))
#else
#ifndef MPL_CONTRACTS
#pragma OPENCL FP_CONTRACT OFF
#endif
#if defined cl_khr_fp64 && !defined MPL_HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define MPL_HAS_DOUBLES 1
#endif
#define MPL_ENTRY kernel
#define MPL_FUNCTION static inline __attribute__((always_inline))
#define MPL_GLOBAL global
#define MPL_SHARED local
#define MPL_LOCAL local
#define mpl_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define mpl_item ((int)get_local_id(0))
#define mpl_group ((int)get_group_id(0))
#define mpl_across ((int)get_global_id(0))
#define mpl_down ((int)get_global_id(1))
#define mpl_saturate(T, x) ((x) == (x) ? convert_##T##_sat(x) : (T)0)
#endif

/* ---- The array ---- */

enum { MPL_EVERYONE = 64, MPL_FIRST_OBJECT = 80, MPL_SECTION = 1024, MPL_LANES = 64 };

/* `memory` holds the offsets up to stack_end, and then those from heap_start to heap_end. */
typedef struct MplMachine {
    int nproc, nxproc, nyproc, lnproc, lxproc, lyproc;
    uint reciprocal, shift; /* to divide by nxproc */
    uint active, stack_end, heap_start, heap_end;
    uint launch;   /* its number */
    uint captures; /* where they are among the tables, if they are no argument */
    ulong stride;
    ulong self; /* the host's address of the MplDeviceKernel */
} MplMachine;

#define MPL_PARAMETERS MPL_GLOBAL uchar *memory, MplMachine machine
#define MPL_ARRAY memory, machine

MPL_FUNCTION MPL_GLOBAL uchar *mpl_start(MPL_PARAMETERS, uint offset)
{
    uint gap = offset < machine.stack_end ? 0 : machine.heap_start - machine.stack_end;
    return memory + (offset - MPL_FIRST_OBJECT - gap) * machine.stride;
}

/* Whether there is memory for these bytes. Any others read as zero, and are not written. */
MPL_FUNCTION bool mpl_lies_within(MplMachine machine, ulong offset, uint bytes)
{
    return (offset < machine.heap_end) & (offset >= MPL_FIRST_OBJECT) &
           (((uint)offset + bytes <= machine.stack_end) |
            (((uint)offset >= machine.heap_start) & ((uint)offset + bytes <= machine.heap_end)));
}

#define mpl_has(offset, bytes) mpl_lies_within(machine, offset, bytes)
#define mpl_plane(T, offset) ((MPL_GLOBAL T *)mpl_start(MPL_ARRAY, (uint)(offset)))
#define mpl_is_active(pe) (machine.active == MPL_EVERYONE || mpl_plane(uchar, machine.active)[pe])

/* In the word layout, a scalar that lies within one word. */
#define mpl_in_word(T, offset, pe) \
    (*(MPL_GLOBAL T *)((MPL_GLOBAL uchar *)(mpl_plane(uint, (offset) & ~3) + (pe)) + ((offset) & 3)))

MPL_FUNCTION ulong mpl_load_words(MPL_PARAMETERS, uint offset, int pe)
{
    return mpl_plane(uint, offset)[pe] | (ulong)mpl_plane(uint, offset)[machine.stride + pe] << 32;
}

MPL_FUNCTION void mpl_store_words(MPL_PARAMETERS, uint offset, int pe, ulong bits)
{
    mpl_plane(uint, offset)[pe] = (uint)bits;
    mpl_plane(uint, offset)[machine.stride + pe] = (uint)(bits >> 32);
}

/* These two take any alignment. */
MPL_FUNCTION ulong mpl_load_bytes(MPL_PARAMETERS, uint offset, int pe, uint size)
{
    if (size >= 4 && offset % 4 == 0)
        return size == 4 ? mpl_plane(uint, offset)[pe] : mpl_load_words(MPL_ARRAY, offset, pe);
    ulong bits = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        bits |= (ulong)mpl_in_word(uchar, offset + i, pe) << 8 * i;
    return bits;
}

MPL_FUNCTION void mpl_store_bytes(MPL_PARAMETERS, uint offset, int pe, uint size, ulong bits)
{
    if (size == 4 && offset % 4 == 0) {
        mpl_plane(uint, offset)[pe] = (uint)bits;
    } else if (size == 8 && offset % 4 == 0) {
        mpl_store_words(MPL_ARRAY, offset, pe, bits);
    } else {
#pragma unroll
        for (uint i = 0; i < size; i++)
            mpl_in_word(uchar, offset + i, pe) = (uchar)(bits >> 8 * i);
    }
}

/* From the copy of an ACU object that has `length` bytes. A stray read stays within it. */
MPL_FUNCTION ulong mpl_look_up(MPL_GLOBAL const uchar *table, ulong length, ulong at, uint size,
                               bool is_aligned)
{
    table += at <= length - size ? (uint)at : 0;
    if (is_aligned && size == 2)
        return *(MPL_GLOBAL const ushort *)table;
    if (is_aligned && size >= 4)
        return *(MPL_GLOBAL const uint *)table |
               (size == 8 ? (ulong)((MPL_GLOBAL const uint *)table)[1] << 32 : 0);
    ulong bits = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        bits |= (ulong)table[i] << 8 * i;
    return bits;
}

/* ---- Places ---- */

/* Modulo, never negative. A distance is seldom far out of range. */
MPL_FUNCTION long mpl_wrap(long distance, long size)
{
    if (distance < -size || distance >= size)
        distance %= size;
    return distance < 0 ? distance + size : distance;
}

/* One step round a ring, in a direction that is known when compiling; or any that is wrapped. */
#define mpl_next(at, size) ((at) == (size) - 1 ? 0 : (at) + 1)
#define mpl_previous(at, size) ((at) == 0 ? (size) - 1 : (at) - 1)
#define mpl_onward(at, step, size) ((at) + (step) - ((at) >= (size) - (step) ? (size) : 0))
#define mpl_row_of(pe) ((int)(mul_hi(2 * (uint)(pe), machine.reciprocal) >> machine.shift))
#define mpl_some_pe(pe) ((int)min((uint)(pe), (uint)machine.nproc - 1))

/* These declare a work-item's PE for one of its parts. */
#define MPL_IN_LINE \
    const int pe = (mpl_group * PARTS + part) * MPL_GROUP + mpl_item; \
    const int y = mpl_row_of(pe), x = pe - y * machine.nxproc; \
    const bool is_pe = MPL_IS_WHOLE || pe < machine.nproc
#define MPL_IN_GRID \
    const int x = mpl_across, y = mpl_down * PARTS + part, pe = y * machine.nxproc + x; \
    const bool is_pe = MPL_IS_WHOLE || ((x < machine.nxproc) & (y < machine.nyproc))

/* ---- Arithmetic ---- */

MPL_FUNCTION ulong mpl_swap_bytes(ulong bits, uint size)
{
    ulong swapped = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        swapped = swapped << 8 | (bits >> 8 * i & 255);
    return swapped;
}

/* `a` is the earlier value. */
#define mpl_add(a, b) ((a) + (b))
#define mpl_mul(a, b) ((a) * (b))
#define mpl_min(a, b) ((b) < (a) ? (b) : (a))
#define mpl_max(a, b) ((b) > (a) ? (b) : (a))
#define mpl_and(a, b) ((a) & (b))
#define mpl_or(a, b) ((a) | (b))

/* ---- What goes back to the ACU ---- */

enum { MPL_MAX_RESULTS = 16, MPL_GATES = 64, MPL_LOG_LENGTH = 1024 };

typedef struct MplFailed {
    ulong kernel_address, value;
    uint launch, check, pe, unused;
} MplFailed;

/* The exports follow it, and then each work-group's results. */
typedef struct MplMail {
    MplFailed log[MPL_LOG_LENGTH];
    uint gates[MPL_GATES]; /* by check: the complement of the lowest PE that has failed */
    uint failures, unused;
    uint tests[MPL_MAX_RESULTS]; /* the last launch in which the set had members */
} MplMail;

#define mpl_posts ((MPL_GLOBAL ulong *)(mail + 1))

MPL_FUNCTION void mpl_fail(MPL_GLOBAL MplMail *mail, MplMachine machine, uint check, uint pe,
                           ulong value)
{
    if (atomic_max(&mail->gates[check % MPL_GATES], ~pe) >= ~pe)
        return;
    uint entry = atomic_add(&mail->failures, 1);
    if (entry < MPL_LOG_LENGTH) {
        MplFailed failed = {machine.self, value, machine.launch, check, pe, 0};
        mail->log[entry] = failed;
    }
}

/* Leaves in `total`, on work-item 0, the combination of the work-group's `count` values each. The
   order is that of MPL_KERNEL_ORDERED. `shared` has room for them all. */
#define MPL_FOLD(T, combine, identity, values, count, total) \
    { \
        MPL_LOCAL T *lanes = (MPL_LOCAL T *)shared; \
        _Pragma("unroll") for (int i = 0; i < (count); i++) \
            lanes[i * MPL_GROUP + mpl_item] = (values)[i]; \
        mpl_barrier(); \
        if (mpl_item < MPL_LANES) { \
            T lane = identity; \
            _Pragma("unroll") for (int i = 0; i < (count) * MPL_GROUP; i += MPL_LANES) \
                lane = combine(lane, lanes[i + mpl_item]); \
            lanes[mpl_item] = lane; \
        } \
        mpl_barrier(); \
        if (mpl_item == 0) { \
            _Pragma("unroll") for (int gap = MPL_LANES / 2; gap; gap /= 2) \
                _Pragma("unroll") for (int i = 0; i < gap; i++) \
                    lanes[i] = combine(lanes[i], lanes[i + gap]); \
            total = lanes[0]; \
        } \
    }

/* ---- Kernels ---- */

#define MPL_KERNEL(name, words) \
    typedef struct { \
        ulong word[words]; \
    } name##_captures; \
    MPL_ENTRY void name(MPL_PARAMETERS, MPL_GLOBAL const uchar *tables, MPL_GLOBAL MplMail *mail, \
                        name##_captures captures)
