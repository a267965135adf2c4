#include "backends/opencl/program.h"

#include "backends/opencl/cache.h"
#include "host/zeroed.h"

#include <errno.h>
#include <stdio.h>

MPL_EMBED(mpl_prelude, MPL_PRELUDE_FILES);

enum { LONGEST_LOG = 2000 };

static void require(bool is_met, const MplDeviceKernel *kernel, const char *lack,
                    const char *remedy)
{
    if (!is_met)
        mpl_fail(kernel->site, "the device '%s' %s; %s, or try another MPL_DEVICE", mpl_device.name,
                 lack, remedy);
}

static void check_needs(const MplDeviceKernel *kernel)
{
    static const char accept[] = "compile with -ffast-math to accept its results";
    bool is_exact = !(kernel->program->flags & MPL_PROGRAM_IS_FAST);

    require(!(kernel->flags & MPL_DEVICE_DOUBLES) || mpl_device.has_doubles, kernel,
            "has no doubles", "use float, with constants such as 0.5f");
    require(!(is_exact && kernel->flags & MPL_DEVICE_DIVIDES) || mpl_device.divides_exactly, kernel,
            "cannot divide floats or take their roots exactly", accept);
    require(!(is_exact && kernel->flags & MPL_DEVICE_ROUNDS) || mpl_device.has_subnormals, kernel,
            "takes the smallest floats for zero", accept);
}

static bool compile(MplClHandle program, const char *options)
{
    return mpl_device.cl.BuildProgram(program, 1, &mpl_device.id, options, NULL, NULL) == 0;
}

static MplClHandle from_cache(const MplCacheEntry *entry, const char *options)
{
    size_t size;
    char *bytes = mpl_cache_load(entry, &size);
    MplClHandle program =
        bytes ? mpl_device.cl.CreateProgramWithBinary(mpl_device.context, 1, &mpl_device.id, &size,
                                                      (const char *[]){bytes}, NULL, NULL)
              : NULL;
    free(bytes);
    if (!program || compile(program, options))
        return program;
    mpl_device.cl.ReleaseProgram(program);
    return NULL;
}

static void to_cache(const MplCacheEntry *entry, MplClHandle program)
{
    size_t size = 0;
    mpl_device.cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    char *bytes = size ? malloc(size) : NULL;
    if (bytes && mpl_device.cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes,
                                              (void *)&bytes, NULL) == 0)
        mpl_cache_save(entry, bytes, size);
    free(bytes);
}

static _Noreturn void fail_build(const MplProgram *source, MplClHandle program)
{
    char log[LONGEST_LOG];
    size_t size = 0;

    mpl_device.cl.GetProgramBuildInfo(program, mpl_device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *whole = calloc(size + 1, 1);
    if (whole)
        mpl_device.cl.GetProgramBuildInfo(program, mpl_device.id, CL_PROGRAM_BUILD_LOG, size, whole,
                                          NULL);
    snprintf(log, sizeof log, "%s", whole ? whole : "");
    free(whole);
    mpl_device.cl.ReleaseProgram(program);
    mpl_device_unlock();
    mpl_fail(NULL,
             "the driver of '%s' could not build the kernels of %s, which 'mplc --emit=opencl' "
             "shows; update the driver, try another MPL_DEVICE, or compile without --gpu. It "
             "says:\n%s",
             mpl_device.name, source->source, log);
}

/* PoCL keeps what it builds, and would build every kernel once more to hand over a binary. */
static bool has_own_cache(void)
{
    return strcasestr(mpl_device.driver, "pocl");
}

static MplClHandle build(const MplProgram *source, int variant)
{
    char options[256];
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -w -DMPL_GROUP=%d -DMPL_ON_CPU=%d -DMPL_IS_ALIGNED=%d "
             "-DMPL_IS_MASKED=%d%s%s%s",
             mpl_device.group, mpl_device.is_processor, variant & MPL_VARIANT_ALIGNED,
             variant & MPL_VARIANT_MASKED, mpl_device.is_oclgrind ? " -cl-opt-disable" : "",
             source->flags & MPL_PROGRAM_CONTRACTS ? " -DMPL_CONTRACTS -cl-mad-enable" : "",
             source->flags & MPL_PROGRAM_IS_FAST ? " -cl-unsafe-math-optimizations"
             : mpl_device.divides_exactly        ? " -cl-fp32-correctly-rounded-divide-sqrt"
                                                 : "");
    const char *texts[] = {mpl_prelude, source->text, options, mpl_device.name, mpl_device.driver};
    MplCacheEntry entry;
    bool is_cached =
        !has_own_cache() && mpl_cache_find(&entry, texts, sizeof texts / sizeof *texts);
    MplClHandle program = is_cached ? from_cache(&entry, options) : NULL;
    if (program)
        return program;

    int32_t status = 0;
    program = mpl_device.cl.CreateProgramWithSource(mpl_device.context, 2, texts, NULL, &status);
    mpl_device_check(status, "take a program");
    if (!compile(program, options))
        fail_build(source, program);
    if (is_cached)
        to_cache(&entry, program);
    return program;
}

MplClHandle mpl_program_kernel(const MplDeviceKernel *kernel, int variant)
{
    void **built = &kernel->built[variant], **program = &kernel->program->built[variant];
    MplClHandle known = __atomic_load_n(built, __ATOMIC_ACQUIRE);
    if (known || mpl_device.is_inherited)
        return known;

    int32_t status = 0, saved = errno;
    check_needs(kernel);
    mpl_device_lock();
    if (!*program)
        *program = build(kernel->program, variant);
    known = *built ? *built : mpl_device.cl.CreateKernel(*program, kernel->name, &status);
    mpl_device_check(status, "prepare a kernel");
    mpl_device.has_new_kernel = true;
    __atomic_store_n(built, known, __ATOMIC_RELEASE);
    mpl_device_unlock();
    errno = saved;
    return known;
}
