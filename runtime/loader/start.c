/* Start-up: collects the object files, settles shapes and makes arrays. */
#include "array/arena.h"
#include "array/entry.h"
#include "array/overflow.h"
#include "array/statics.h"
#include "array/turn.h"
#include "host/attempt.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "loader/census.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <mpl.h>
#include <stdlib.h>
#include <sys/auxv.h>

#pragma weak mpl_choose_shape

typedef struct Shape {
    long width, height; /* zero for none */
} Shape;

typedef void Hook(int argc, char **argv, int *width, int *height);

static const Shape DEFAULT_SHAPE = {64, 64};

static Shape chosen; /* by the program's hook, which runs only once */

static Shape checked(Shape shape, const char *source)
{
    if (shape.width < 1 || shape.height < 1)
        mpl_fail(NULL, "%s gives the shape %ldx%ld, but width and height must be at least 1",
                 source, shape.width, shape.height);
    if (shape.width > MPL_MAX_PES / shape.height)
        mpl_fail(NULL, "%s gives the shape %ldx%ld, but an array has at most %d PEs", source,
                 shape.width, shape.height, MPL_MAX_PES);
    return shape;
}

static Shape agreed(Shape shape, const char *source)
{
    for (const MplModule *module = mpl_modules(); module; module = module->next)
        if (module->width && (module->width != shape.width || module->height != shape.height))
            mpl_fail(NULL,
                     "%s gives the shape %ldx%ld, but the code was compiled with --shape=%dx%d",
                     source, shape.width, shape.height, module->width, module->height);
    return shape;
}

static Shape compiled_shape(void)
{
    for (const MplModule *module = mpl_modules(); module; module = module->next)
        if (module->width)
            return agreed((Shape){module->width, module->height}, "another object file");
    return (Shape){0};
}

static Shape default_shape(void)
{
    Shape shape = compiled_shape();
    const char *text = getenv("MPL_SHAPE");
    if (!text || !*text)
        return shape.width ? shape : DEFAULT_SHAPE;

    char *rest;
    shape.width = strtol(text, &rest, 10);
    bool is_sound = isdigit((unsigned char)text[0]) && (*rest == 'x' || *rest == 'X') &&
                    isdigit((unsigned char)rest[1]);
    if (is_sound)
        shape.height = strtol(rest + 1, &rest, 10);
    if (!is_sound || *rest)
        mpl_fail(NULL, "MPL_SHAPE is '%s', but a shape is WIDTHxHEIGHT, such as 128x64", text);
    return agreed(checked(shape, "MPL_SHAPE"), "MPL_SHAPE");
}

/* Starts the current array afresh. */
static bool try_build(Shape shape)
{
    if (!mpl_array_shape(mpl_current, &mpl_linked_backend, shape.width, shape.height))
        return false;
    if (mpl_current == &mpl_program_array)
        mpl_modules_start();
    mpl_statics_place(true);
    return true;
}

static void build(Shape shape)
{
    if (!try_build(shape))
        mpl_fail(NULL, "out of memory: no room for an array of %ldx%ld PEs%s", shape.width,
                 shape.height, mpl_arena_limit_note(mpl_current));
}

static Hook *find_hook(void)
{
    for (const MplModule *module = mpl_modules(); module; module = module->next)
        if (module->choose_shape)
            return module->choose_shape;
    return mpl_choose_shape;
}

static Shape choose_shape(int argc, char **argv)
{
    Shape shape = default_shape();
    Hook *hook = find_hook();
    if (!hook)
        return shape;

    if (!chosen.width) {
        /* The hook is compiled code and needs an array. The least will do, and always fits. */
        build(compiled_shape().width ? shape : (Shape){1, 1});
        int width = shape.width, height = shape.height;
        hook(argc, argv, &width, &height);
        chosen = checked((Shape){width, height}, "mpl_choose_shape");
    }
    return agreed(chosen, "mpl_choose_shape");
}

/* The name of the shared library that holds a module, or NULL if the executable does. */
static const char *library_of(const MplModule *module)
{
    Dl_info own, executable;
    bool is_known = dladdr(module, &own) && dladdr((void *)getauxval(AT_PHDR), &executable);
    return is_known && own.dli_fbase != executable.dli_fbase ? own.dli_fname : NULL;
}

void mpl_add_module(MplModule *module)
{
    /* The list points into the library, so dlclose must not unload it. */
    const char *library = library_of(module);
    if (library)
        dlopen(library, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);

    MPL_VISIT(&mpl_program_array);
    mpl_modules_append(module);
}

static void start_program_array(int argc, char **argv)
{
    MPL_VISIT(&mpl_program_array);
    mpl_overflow_watch();
    const MplModule *fresh = mpl_modules();
    while (fresh && fresh->is_started)
        fresh = fresh->next;

    /* The executable starts after the libraries that it was linked with, and has the last word on
       the shape. A library that comes later must take the array as it is, and if its --shape
       differs, can run only on other arrays. */
    if (!mpl_current->backend || (fresh && !library_of(fresh))) {
        build(choose_shape(argc, argv));
    } else if (fresh) {
        mpl_modules_start();
        mpl_entry_catch_up();
    }
}

/* Arrays that are not this thread's get the new statics at their next entry. */
void mpl_start(int argc, char **argv)
{
    start_program_array(argc, argv);
    MPL_HOLD_TURN();
    if (!mpl_statics_are_placed(mpl_current))
        mpl_entry_catch_up();
}

typedef struct Order {
    MplArray *array;
    Shape shape;
} Order;

static void build_beside(void *argument)
{
    const Order *order = argument;

    MPL_VISIT(order->array);
    build(order->shape);
}

MplArray *mpl_array_new(int width, int height)
{
    if (width < 1 || height < 1 || width > MPL_MAX_PES / height) {
        errno = EINVAL;
        return NULL;
    }
    Order order = {mpl_array_allocate(), {width, height}};
    if (order.array && mpl_try(build_beside, &order, NULL) == 0) {
        mpl_census_add(order.array);
        return order.array;
    }
    if (order.array)
        mpl_array_destroy(order.array);
    mpl_poll();
    errno = ENOMEM;
    return NULL;
}

void mpl_array_free(MplArray *array)
{
    if (!array)
        return;
    if (array == &mpl_program_array)
        mpl_fail(NULL, "mpl_array_free was given the program's own array");
    if (mpl_turn_holder(array) != MPL_TURN_FREE)
        mpl_fail(NULL, "mpl_array_free was given an array that is in use");
    mpl_census_remove(array);
    mpl_array_destroy(array);
}

/* A caller that survives the lack of room is left with an array of the old shape. */
void mpl_set_shape(int width, int height)
{
    MPL_HOLD_TURN();
    if (mpl_turn_has_entered() ||
        mpl_machine()->stack_top > mpl_current->arena.stack_base + mpl_current->arena.lent)
        mpl_fail(NULL, "mpl_set_shape was called while an MPL function runs");
    Order order = {mpl_current, checked((Shape){width, height}, "mpl_set_shape")};
    Shape old = {mpl_max(mpl_machine()->nxproc, 1), mpl_max(mpl_machine()->nyproc, 1)};
    MplFailure failure;

    if (mpl_current == &mpl_program_array)
        agreed(order.shape, "mpl_set_shape");
    if (mpl_try(build_beside, &order, &failure) != 0) {
        build(old);
        mpl_fail(NULL, "%s", failure.message);
    }
}

void mpl_get_shape(int *width, int *height)
{
    MPL_HOLD_TURN();
    if (mpl_current == &mpl_program_array)
        mpl_start(0, (char *[]){NULL});
    *width = mpl_machine()->nxproc;
    *height = mpl_machine()->nyproc;
}
