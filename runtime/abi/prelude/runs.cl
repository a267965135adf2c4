/* A work-item takes a run of PARTS neighbouring PEs. It loads what it can for them all at once,
   takes them through the work together, and stores their results at once. */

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

/* Makes what follows read memory anew. LLVM 15 would reuse a masked vector of integers as one of
   floats, and then crash or hang. */
#if MPL_ON_CPU
#define MPL_FORGET __atomic_signal_fence(__ATOMIC_SEQ_CST);
#else
#define MPL_FORGET
#endif
