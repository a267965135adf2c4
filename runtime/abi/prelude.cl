/* What precedes all of mplc's OpenCL C. `nvcc -x cu` takes the same text.

   A work-item takes a run of PARTS neighbouring PEs. It loads what it can for them all at once,
   takes them through the work together, and stores their results at once. The runtime sets
   MPL_GROUP, the size of a work-group; MPL_ON_CPU; MPL_IS_ALIGNED, if no run can cross the end of
   a row; and MPL_IS_MASKED, if some PEs may have been inactive when the function was called. */
#ifndef MPL_GROUP
#define MPL_GROUP 256
#define MPL_ON_CPU 0
#define MPL_IS_ALIGNED 1
#define MPL_IS_MASKED 0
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
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define as_double __longlong_as_double
#define as_ulong __double_as_longlong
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
#define mpl_saturate(T, x) ((x) == (x) ? convert_##T##_sat(x) : (T)0)
#endif

/* `a` is the earlier value. PoCL's first compilation cannot see into its own `min`. */
#define mpl_add(a, b) ((a) + (b))
#define mpl_mul(a, b) ((a) * (b))
#define mpl_min(a, b) ((b) < (a) ? (b) : (a))
#define mpl_max(a, b) ((b) > (a) ? (b) : (a))
#define mpl_and(a, b) ((a) & (b))
#define mpl_or(a, b) ((a) | (b))

/* ---- The array ---- */

/* A program may read PE memory as another type than it wrote. */
#define MPL_ANY(T) typedef T __attribute__((may_alias)) mpl_any_##T;
MPL_ANY(uchar) MPL_ANY(ushort) MPL_ANY(uint) MPL_ANY(int) MPL_ANY(ulong) MPL_ANY(float)
#if MPL_HAS_DOUBLES
MPL_ANY(double)
#endif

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
#define mpl_plane(T, offset) ((MPL_GLOBAL mpl_any_##T *)mpl_start(MPL_ARRAY, (uint)(offset)))
#define mpl_all_are_active (!MPL_IS_MASKED || machine.active == MPL_EVERYONE)
#define mpl_is_active(pe) (mpl_all_are_active || mpl_plane(uchar, machine.active)[pe])

/* In the word layout, a scalar that lies within one word. */
#define mpl_in_word(T, offset, pe) \
    (*(MPL_GLOBAL mpl_any_##T *)((MPL_GLOBAL uchar *)(mpl_plane(uint, (offset) & ~3) + (pe)) + ((offset) & 3)))

MPL_FUNCTION ulong mpl_load_words(MPL_PARAMETERS, uint offset, int pe)
{
    return mpl_plane(uint, offset)[pe] | (ulong)mpl_plane(uint, offset)[machine.stride + pe] << 32;
}

MPL_FUNCTION void mpl_store_words(MPL_PARAMETERS, uint offset, int pe, ulong bits)
{
    mpl_plane(uint, offset)[pe] = (uint)bits;
    mpl_plane(uint, offset)[machine.stride + pe] = (uint)(bits >> 32);
}

/* These two take any alignment. A processor's vectors have no branches, and move only whole words
   well, so there each takes all the words that the scalar may lie in. */
#if MPL_ON_CPU
#define MPL_EACH_WORD(size) _Pragma("unroll") for (uint at = 0; at < (size) + 3; at += 4)
#define mpl_word_near(offset, size, at) mpl_plane(uint, ((offset) + mpl_min(at, (size) - 1)) & ~3)[pe]

MPL_FUNCTION ulong mpl_load_bytes(MPL_PARAMETERS, uint offset, int pe, uint size)
{
    uint skip = 8 * (offset % 4), words[3] = {0};
    MPL_EACH_WORD(size)
        words[at / 4] = mpl_word_near(offset, size, at);
    uint low = words[0] >> skip | words[1] << 1 << (31 - skip);
    uint high = words[1] >> skip | words[2] << 1 << (31 - skip);
    return (low | (ulong)high << 32) & ~0ul >> (64 - 8 * size);
}

/* The part of `bits` that goes `at` bytes into the first word. */
MPL_FUNCTION uint mpl_part_for(ulong bits, uint at, uint skip)
{
    uint own = at < 8 ? (uint)(bits >> 8 * at) : 0, before = at ? (uint)(bits >> (8 * at - 32)) : 0;
    return own << skip | before >> 1 >> (31 - skip);
}

/* A word that is met twice gets the same value both times. */
MPL_FUNCTION void mpl_store_bytes(MPL_PARAMETERS, uint offset, int pe, uint size, ulong bits)
{
    uint skip = 8 * (offset % 4), words[3], last = 0;
    MPL_EACH_WORD(size) {
        uint old = mpl_word_near(offset, size, at);
        uint mask = mpl_part_for(~0ul >> (64 - 8 * size), at, skip);
        uint word = (old & ~mask) | (mpl_part_for(bits, at, skip) & mask);
        words[at / 4] = last = mask ? word : last;
    }
    MPL_EACH_WORD(size)
        mpl_word_near(offset, size, at) = words[at / 4];
}
#else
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
#endif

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
#define mpl_row_of(pe) ((int)((ulong)(uint)(pe) * machine.reciprocal >> machine.shift))
#define mpl_some_pe(pe) ((int)mpl_min((uint)(pe), (uint)machine.nproc - 1))

/* ---- Runs ---- */

/* On a GPU, a work-item has one short run, which is unrolled. On a processor it has a whole
   section, and is alone in its group. Its runs stay loops, for the compiler to make vectors of
   WIDTH PEs from. A run that is one such vector stays in registers. */
#if MPL_ON_CPU
#ifdef __AVX512F__
#define MPL_VECTOR 64
#else
#define MPL_VECTOR 32
#endif
#define MPL_PLAN(on_gpu, on_cpu, width) enum { WIDTH = (width), PARTS = (on_cpu) }
#define MPL_RUNS (MPL_SECTION / PARTS)
#define MPL_UNROLLED _Pragma("clang loop unroll(disable) vectorize_width(WIDTH)")
#define MPL_INDEPENDENT _Pragma("clang loop unroll(disable) vectorize(assume_safety) vectorize_width(WIDTH)")
#define MPL_AS_SCALARS _Pragma("unroll 1")
#else
#define MPL_PLAN(on_gpu, on_cpu, width) enum { PARTS = (on_gpu) }
#define MPL_RUNS 1
#define MPL_UNROLLED _Pragma("unroll")
#define MPL_INDEPENDENT _Pragma("unroll")
#define MPL_AS_SCALARS _Pragma("unroll")
#endif

/* Each takes the bytes of the kernel's widest access. */
#define MPL_LIGHT_PLAN(bytes) MPL_PLAN(16 / (bytes), MPL_LANES, MPL_VECTOR / (bytes))
#define MPL_LONG_PLAN(bytes) MPL_PLAN(1, WIDTH, MPL_VECTOR / ((bytes) < 4 ? (bytes) : 4))
#define MPL_LOOPING_PLAN(bytes) MPL_PLAN(1, WIDTH, 2 * MPL_VECTOR / ((bytes) > 2 ? (bytes) : 2))
#define MPL_FOLDING_PLAN(bytes) MPL_PLAN(MPL_SECTION / MPL_GROUP, MPL_LANES, MPL_VECTOR / (bytes))

#define MPL_ROLLED _Pragma("unroll 1")
#define MPL_EACH_PART for (int part = 0; part < PARTS; part++)
#define MPL_EACH_RUN \
    MPL_ROLLED for (int run = 0, first = mpl_across * MPL_RUNS * PARTS; \
                    run < MPL_RUNS && first < machine.nproc; run++, first += PARTS)

#define MPL_PLACE_RUN \
    const int first_y = mpl_row_of(first), first_x = first - first_y * machine.nxproc; \
    const bool is_inner = (first_x >= 16) & (first_x + PARTS + 16 <= machine.nxproc)
#define MPL_PLACE_PE \
    const int pe = first + part; \
    const int y = MPL_IS_ALIGNED ? first_y : mpl_row_of(pe); \
    const int x = MPL_IS_ALIGNED ? first_x + part : pe - y * machine.nxproc; \
    const bool is_pe = MPL_IS_ALIGNED || pe < machine.nproc

#define MPL_AT_MOST_16(n) ((n) < 16 ? (n) : 16)

/* Declares a value for each PE of the run. Planes are padded, so the last run is whole too. */
#define MPL_RUN(T, name) \
    typedef struct __attribute__((may_alias, aligned(MPL_ON_CPU ? sizeof(T) : MPL_AT_MOST_16(PARTS * sizeof(T))))) { \
        T at[PARTS]; \
    } name##_run; \
    name##_run name
#define MPL_CLEAR(name) MPL_UNROLLED MPL_EACH_PART name.at[part] = 0
#define mpl_run_at(name, plane, pe) (*(MPL_GLOBAL name##_run *)((plane) + (pe)))

/* Each MPL_LOAD gets a run ready, if the plane exists. With one PE to a work-item, a load stays where the
   program has it, to spare registers. A processor has one memory, so there a pointer leads either
   to the plane itself or to a copy. */
#if MPL_ON_CPU
constant ulong mpl_zeros[MPL_LANES] = {0};
#define MPL_AHEAD(name, exists) \
    MPL_GLOBAL const name##_run *name##_place = (MPL_GLOBAL const name##_run *)(ulong)mpl_zeros; \
    if (exists)
#define MPL_TAKE(name, plane, pe) name##_place = &mpl_run_at(name, plane, pe);
#define MPL_TAKE_ALIGNED MPL_TAKE
#define mpl_ahead(name, load) name##_place->at[part]
#else
#define MPL_AHEAD(name, exists) \
    if (PARTS > 1 && !(exists)) { \
        MPL_CLEAR(name); \
    } else if (PARTS > 1)
#define MPL_TAKE(name, plane, pe) MPL_UNROLLED MPL_EACH_PART name.at[part] = ((plane) + (pe))[part];
#define MPL_TAKE_ALIGNED(name, plane, pe) name = mpl_run_at(name, plane, pe);
#define mpl_ahead(name, load) (PARTS > 1 ? name.at[part] : (load))
#endif

#define MPL_LOAD(name, plane, exists) MPL_AHEAD(name, exists) MPL_TAKE_ALIGNED(name, plane, first)

#define MPL_LOAD_ACTIVE(name) \
    if (MPL_IS_MASKED) \
        name = mpl_run_at(name, mpl_plane(uchar, machine.active), first);
#define mpl_was_called (!MPL_IS_MASKED || callers.at[part])

/* Takes from a neighbour of each PE of the run, in as many pieces as the edges make. */
#if MPL_ON_CPU
static __attribute__((noinline)) ulong mpl_find_run(uchar *room, MPL_GLOBAL const uchar *plane,
                                                    int left, int size, int x, int y, int width,
                                                    int height, int east, int south)
{
    uchar *to = room;
    if (!plane)
        return (ulong)mpl_zeros;
    for (int count; left && y < height; left -= count, to += count * size) {
        int start = mpl_onward(x, east, width);
        MPL_GLOBAL const uchar *from =
            plane + (mpl_onward(y, south, height) * (long)width + start) * size;
        count = min(left, width - max(x, start));
        if (count == left && to == room)
            return (ulong)from;
        __builtin_memcpy(to, from, count * size);
        x += count;
        y += x == width;
        x = x == width ? 0 : x;
    }
    return (ulong)room;
}
#define MPL_AT_EDGE(name, plane, east, south) \
    name##_place = (MPL_GLOBAL const name##_run *)mpl_find_run( \
        (uchar *)name.at, (MPL_GLOBAL const uchar *)(plane), PARTS, sizeof *name.at, first_x, \
        first_y, machine.nxproc, machine.nyproc, east, south);
#else
#define MPL_AT_EDGE(name, plane, east, south) \
    MPL_UNROLLED MPL_EACH_PART { \
        MPL_PLACE_PE; \
        if (is_pe) \
            name.at[part] = (plane)[mpl_onward(y, south, machine.nyproc) * machine.nxproc + \
                                    mpl_onward(x, east, machine.nxproc)]; \
    }
#endif

#define MPL_FROM_AFAR(name, plane, east, south) \
    { \
        int start = mpl_onward(first_x, east, machine.nxproc); \
        int source = mpl_onward(first_y, south, machine.nyproc) * machine.nxproc + start; \
        if (max(start, first_x) + PARTS <= machine.nxproc) { \
            MPL_TAKE(name, plane, source) \
        } else { \
            MPL_AT_EDGE(name, plane, east, south) \
        } \
    }

/* A branch for each of very many fetches would take a processor's compiler minutes. */
#define MPL_BY_XNET(name, plane, exists, east, south) \
    MPL_AHEAD(name, (MPL_ON_CPU && FETCHES > 32) || (exists)) \
    if (MPL_ON_CPU && FETCHES > 32) { \
        MPL_AT_EDGE(name, (exists) ? (plane) : 0, east, south) \
    } else

/* By the xnet, with both distances wrapped. */
#define MPL_LOAD_FAR(name, plane, exists, east, south) \
    MPL_BY_XNET(name, plane, exists, east, south) MPL_FROM_AFAR(name, plane, east, south)

/* The same, where `east` comes from a constant of at most 16 columns either way. A GPU has wide loads
   only where they are aligned, so it takes the run and then the PEs beyond its end. */
#define MPL_LOAD_NEAR(name, plane, exists, east, south, columns) \
    MPL_BY_XNET(name, plane, exists, east, south) { \
        if (MPL_IS_ALIGNED && !MPL_ON_CPU) { \
            int row = mpl_onward(first_y, south, machine.nyproc) * machine.nxproc; \
            name##_run whole = mpl_run_at(name, plane, row + first_x); \
            MPL_UNROLLED MPL_EACH_PART { \
                int place = part + (columns), column = first_x + place; \
                column += place < 0 && column < 0 ? machine.nxproc : 0; \
                column -= place > 0 && column >= machine.nxproc ? machine.nxproc : 0; \
                name.at[part] = place >= 0 && place < PARTS ? whole.at[place & (PARTS - 1)] \
                                                            : (plane)[row + column]; \
            } \
        } else if (MPL_ON_CPU && is_inner) { \
            MPL_TAKE(name, plane, mpl_onward(first_y, south, machine.nyproc) * machine.nxproc + first_x + (columns)) \
        } else \
            MPL_FROM_AFAR(name, plane, east, south) \
    }

/* From iproc ^ by, which is a run too, in another order. */
#if MPL_ON_CPU
#define MPL_IN_EIGHTS(name, whole, by, low) \
    MPL_ROLLED for (int block = 0; block < PARTS; block += 8) \
        _Pragma("unroll") for (int i = 0; i < 8; i++) \
            name.at[block + i] = ((whole).at + (block ^ ((by) & (PARTS - 8))))[i ^ (low)];
#define MPL_EXCHANGE(name, plane, source, by) \
    name##_place = (MPL_GLOBAL const name##_run *)(ulong)&name; \
    switch ((by) % PARTS ? (by) % 8 : 8) { \
    case 8: MPL_TAKE(name, plane, source) break; \
    case 0: MPL_IN_EIGHTS(name, mpl_run_at(name, plane, source), by, 0) break; \
    case 1: MPL_IN_EIGHTS(name, mpl_run_at(name, plane, source), by, 1) break; \
    case 2: MPL_IN_EIGHTS(name, mpl_run_at(name, plane, source), by, 2) break; \
    case 4: MPL_IN_EIGHTS(name, mpl_run_at(name, plane, source), by, 4) break; \
    default: MPL_IN_EIGHTS(name, mpl_run_at(name, plane, source), by, (by) % 8) \
    }
#else
#define MPL_EXCHANGE(name, plane, source, by) \
    name = mpl_run_at(name, plane, source); \
    MPL_UNROLLED for (int bit = 1; bit < PARTS; bit *= 2) { \
        name##_run whole = name; \
        MPL_UNROLLED MPL_EACH_PART name.at[part] = (by) & bit ? whole.at[part ^ bit] : whole.at[part]; \
    }
#endif
#define MPL_LOAD_PARTNERS(name, plane, exists, by) \
    MPL_AHEAD(name, exists) { \
        int source = mpl_some_pe((first ^ (by)) & -PARTS) & -PARTS; \
        MPL_EXCHANGE(name, plane, source, by) \
    }

/* A processor makes a vector of a plain store where it is. */
#define mpl_stores_whole (PARTS > 1 && !MPL_ON_CPU)
#define mpl_stores_some (PARTS > 1)

#define MPL_STORE(name, plane) \
    if (mpl_stores_whole) \
        mpl_run_at(name, plane, first) = name

/* Only on the PEs that are due. No other work-item looks at these, so the rest may be rewritten. */
#define MPL_STORE_SOME(name, plane, due) \
    if (mpl_stores_some) { \
        uchar count = 0; \
        MPL_UNROLLED MPL_EACH_PART count += due.at[part]; \
        if (count && count < PARTS) { \
            name##_run old = mpl_run_at(name, plane, first); \
            MPL_UNROLLED MPL_EACH_PART name.at[part] = due.at[part] ? name.at[part] : old.at[part]; \
        } \
        if (count) \
            mpl_run_at(name, plane, first) = name; \
    }

/* An element of a PE's own array. A stray subscript stays within it. */
#define mpl_element(array, T, offset) \
    (array)[min((uint)(offset) / (uint)sizeof(T), (uint)(sizeof(array) / sizeof *(array)) - 1)]

/* Round some statements that each PE of the run does. */
#define MPL_TOGETHER \
    MPL_INDEPENDENT MPL_EACH_PART { \
        MPL_PLACE_PE; \
        if (is_pe) {
#define MPL_END }}

/* Ends a turn of the program's own loop. If a loop over the run did, LLVM could merge the two and
   lose the hints. */
#if MPL_ON_CPU
#define MPL_AGAIN { volatile uchar turn = 0; }
#else
#define MPL_AGAIN
#endif

/* ---- Arithmetic ---- */

MPL_FUNCTION ulong mpl_swap_bytes(ulong bits, uint size)
{
    ulong swapped = 0;
#pragma unroll
    for (uint i = 0; i < size; i++)
        swapped = swapped << 8 | (bits >> 8 * i & 255);
    return swapped;
}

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

/* A PE notes its failure. The run then reports it, and stores nothing more. */
#define MPL_MAY_FAIL \
    MPL_RUN(uint, failed_check); \
    MPL_RUN(uint, failed_pe); \
    MPL_RUN(ulong, failed_value); \
    uint has_failed = 0; \
    MPL_CLEAR(failed_check)
#define MPL_FAIL(check, culprit, value) \
    { \
        has_failed |= 1, failed_check.at[part] = (check) + 1; \
        failed_pe.at[part] = (culprit), failed_value.at[part] = (value); \
    }
#define MPL_REPORT \
    if (has_failed) { \
        MPL_AS_SCALARS MPL_EACH_PART \
            if (failed_check.at[part]) \
                mpl_fail(mail, machine, failed_check.at[part] - 1, failed_pe.at[part], \
                         failed_value.at[part]); \
        break; \
    }

/* Leaves in `total`, on work-item 0, the combination of the work-group's `count` values each. The
   order is that of MPL_KERNEL_ORDERED. `shared` has room for them all. */
#define MPL_FOLD_GROUP(T, combine, identity, values, count, total) \
    { \
        MPL_LOCAL T *lanes = (MPL_LOCAL T *)shared; \
        _Pragma("unroll") for (int i = 0; i < (count); i++) \
            lanes[mpl_item * (count) + i] = (values)[i]; \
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

/* The same for a kernel's `terms`. On a processor they are the lanes already. */
#if MPL_ON_CPU
#define MPL_FOLD(T, combine, identity, terms) \
    _Pragma("unroll") for (int gap = MPL_LANES / 2; gap; gap /= 2) \
        for (int i = 0; i < gap; i++) \
            terms[i] = combine(terms[i], terms[i + gap]);
#else
#define MPL_FOLD(T, combine, identity, terms) MPL_FOLD_GROUP(T, combine, identity, terms, PARTS, terms[0])
#endif

/* ---- Kernels ---- */

#define MPL_KERNEL(name, words) \
    typedef struct { \
        ulong word[words]; \
    } name##_captures; \
    MPL_ENTRY void name(MPL_PARAMETERS, MPL_GLOBAL const uchar *tables, MPL_GLOBAL MplMail *mail, \
                        name##_captures captures)
