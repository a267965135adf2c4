/* An arena on the device. Only its two ends are in use, so one buffer holds just those, end to end,
   and is replaced as they grow. */
#include "backends/opencl/state.h"
#include "host/numbers.h"

#include <string.h>

/* Either end has a quarter to spare, within these bytes of all PEs together. */
enum { LEAST_SLACK = 256 << 10, MOST_SLACK = 256 << 20, WORD = 4, SET_PIECE = 1 << 16 };

static int64_t position_of(const MplDeviceMachine *machine, int64_t offset)
{
    int64_t gap = offset < machine->stack_end ? 0 : machine->heap_start - machine->stack_end;
    return (offset - MPL_FIRST_OBJECT - gap) * (int64_t)machine->stride;
}

static bool has(const MplDeviceMachine *machine, int64_t offset, int64_t bytes)
{
    return offset >= MPL_FIRST_OBJECT &&
           (offset + bytes <= machine->stack_end ||
            (offset >= machine->heap_start && offset + bytes <= machine->heap_end));
}

static int64_t slack_for(int64_t used, int64_t stride, int64_t free)
{
    return mpl_min(mpl_clamp(used / 4, LEAST_SLACK / stride, MOST_SLACK / stride), free / 2) &
           -WORD;
}

/* Whatever lies between the stack's limit and the heap is zero. */
static void move_house(const MplArray *array, MplOnDevice *state)
{
    const MplDeviceMachine *old = &state->machine;
    MplDeviceMachine new = *old;
    int64_t stride = array->machine.stride, top = array->arena.heap_top;
    int64_t limit = mpl_round_up(array->machine.stack_limit, WORD), floor = array->arena.heap_floor;

    new.stack_end = limit + slack_for(limit - MPL_FIRST_OBJECT, stride, floor - limit);
    new.heap_start = floor - slack_for(top - floor, stride, floor - limit);
    new.heap_end = top;
    MplBuffer memory = mpl_buffer_new(mpl_max(position_of(&new, top), 1));
    int64_t stack_kept = 0, heap_kept = 0;
    if (state->memory.handle) {
        stack_kept = (mpl_min(old->stack_end, limit) - MPL_FIRST_OBJECT) * stride;
        heap_kept = (top - mpl_max(old->heap_start, floor)) * stride;
        mpl_buffer_copy(memory, 0, state->memory, 0, stack_kept);
        mpl_buffer_copy(memory, memory.bytes - heap_kept, state->memory,
                        state->memory.bytes - heap_kept, heap_kept);
    }
    mpl_buffer_clear(memory, stack_kept, memory.bytes - heap_kept - stack_kept);
    mpl_buffer_free(&state->memory);
    state->memory = memory;
    state->machine = new;
}

static MplOnDevice *covered(MplArray *array)
{
    MplOnDevice *state = mpl_on_device(array);

    if (!state->memory.handle || array->machine.stack_limit > state->machine.stack_end ||
        array->arena.heap_floor < state->machine.heap_start)
        move_house(array, state);
    return state;
}

MplOnDevice *mpl_device_prepare(MplArray *array)
{
    mpl_remote_settle(array);
    return covered(array);
}

static void read_set(MplArray *array, int64_t set, MplStretch pes, uint64_t *bits)
{
    int64_t count = pes.end - pes.begin;
    char flags[SET_PIECE];

    memset(bits, 0, mpl_pieces(count, 64) * sizeof *bits);
    for (int64_t done = 0; done < count; done += SET_PIECE) {
        int64_t piece = mpl_min(count - done, SET_PIECE), first = pes.begin + done;
        if (set == MPL_EVERYONE)
            memset(flags, 1, piece);
        else
            mpl_device_read(array, set, 1, (MplStretch){first, first + piece}, flags);
        for (int64_t i = 0; i < piece; i++)
            bits[(done + i) / 64] |= (uint64_t)(flags[i] != 0) << i % 64;
    }
}

void mpl_device_read(MplArray *array, int64_t plane, int64_t size, MplStretch pes, void *buffer)
{
    const MplOnDevice *state = covered(array);
    int64_t bytes = (pes.end - pes.begin) * size;

    if (size == MPL_BITS)
        read_set(array, plane, pes, buffer);
    else if (has(&state->machine, plane, size))
        mpl_buffer_read(state->memory, position_of(&state->machine, plane) + pes.begin * size,
                        bytes, buffer);
    else
        memset(buffer, 0, bytes);
}

void mpl_device_write(MplArray *array, int64_t plane, int64_t size, MplStretch pes,
                      const void *buffer)
{
    const MplOnDevice *state = covered(array);

    if (has(&state->machine, plane, size))
        mpl_buffer_write(state->memory, position_of(&state->machine, plane) + pes.begin * size,
                         (pes.end - pes.begin) * size, buffer);
}

void mpl_device_zero(MplArray *array, int64_t offset, int64_t bytes)
{
    const MplOnDevice *state = mpl_device_prepare(array);

    mpl_buffer_clear(state->memory, position_of(&state->machine, offset),
                     bytes * array->machine.stride);
}

void mpl_device_fill(MplArray *array, int64_t plane, const void *value, int64_t size)
{
    const MplOnDevice *state = mpl_device_prepare(array);

    mpl_buffer_fill(state->memory, position_of(&state->machine, plane), array->machine.nproc * size,
                    value, size);
}

void mpl_device_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes)
{
    const MplOnDevice *state = mpl_device_prepare(array);
    const MplDeviceMachine *machine = &state->machine;

    if (has(machine, to, bytes) && has(machine, from, bytes) &&
        (to + bytes <= from || from + bytes <= to))
        mpl_buffer_copy(state->memory, position_of(machine, to), state->memory,
                        position_of(machine, from), bytes * array->machine.stride);
}
