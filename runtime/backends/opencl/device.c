#include "backends/opencl/device.h"

#include "host/fault.h"
#include "host/numbers.h"
#include "host/signals.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 64, LARGEST_GROUP = 256, SMALLEST_GROUP = 64 };

MplDevice mpl_device;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool has_lock;
static _Thread_local sigset_t usual_signals;

void mpl_device_lock(void)
{
    if (has_lock)
        mpl_fail(NULL,
                 "a signal handler jumped out of the OpenCL driver, which cannot go on; let it "
                 "set a flag or call mpl_interrupt instead");
    mpl_signals_hold(&usual_signals);
    has_lock = true;
    pthread_mutex_lock(&lock);
}

/* It does nothing on a thread that has no lock. */
void mpl_device_unlock(void)
{
    if (!has_lock)
        return;
    pthread_mutex_unlock(&lock);
    has_lock = false;
    pthread_sigmask(SIG_SETMASK, &usual_signals, NULL);
}

void mpl_device_check(int32_t status, const char *what)
{
    if (!status)
        return;
    mpl_device_unlock();
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
        status == CL_INVALID_BUFFER_SIZE)
        mpl_fail(NULL,
                 "out of memory: the device '%s' could not %s; end what else uses it, or choose a "
                 "smaller array or another MPL_DEVICE",
                 mpl_device.name, what);
    mpl_fail(NULL,
             "the device '%s' could not %s (OpenCL error %d); try another MPL_DEVICE, or compile "
             "without --gpu",
             mpl_device.name, what, status);
}

/* ---- Finding it ---- */

typedef struct Choice {
    MplClHandle devices[MOST_DEVICES];
    uint32_t count;
    char problem[4096]; /* why none can be had */
} Choice;

#define REFUSE(choice, ...) \
    (snprintf((choice)->problem, sizeof(choice)->problem, __VA_ARGS__), false)

static const char remedy[] = "install the OpenCL driver of the GPU's maker, or pocl-opencl-icd to "
                             "run on the CPU, or compile without --gpu";

static bool load(Choice *choice)
{
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return REFUSE(choice, "cannot load OpenCL (%s); %s", dlerror(), remedy);
    /* A tool such as Oclgrind puts its own functions first. */
    void *scope = dlsym(RTLD_DEFAULT, "clGetPlatformIDs") ? RTLD_DEFAULT : library;
#define X(Result, name, parameters) \
    if (!(mpl_device.cl.name = (Result(*) parameters)dlsym(scope, "cl" #name))) \
        return REFUSE(choice, "libOpenCL.so.1 is older than OpenCL 1.2; %s", remedy);
    MPL_CL_FUNCTIONS(X)
#undef X
    return true;
}

static bool list_devices(Choice *choice)
{
    MplClHandle platforms[MOST_DEVICES];
    uint32_t count = 0;

    mpl_device.cl.GetPlatformIDs(MOST_DEVICES, platforms, &count);
    for (uint32_t i = 0; i < count && i < MOST_DEVICES; i++) {
        uint32_t room = MOST_DEVICES - choice->count, more = 0;
        mpl_device.cl.GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room,
                                   choice->devices + choice->count, &more);
        choice->count += mpl_min(more, room);
    }
    return choice->count ||
           REFUSE(choice, "no OpenCL driver with a device is named in /etc/OpenCL/vendors; %s",
                  remedy);
}

static uint64_t number_of(MplClHandle device, uint32_t property)
{
    uint64_t number = 0;
    mpl_device.cl.GetDeviceInfo(device, property, sizeof number, &number, NULL);
    return number;
}

static char *text_of(MplClHandle device, uint32_t property, char text[MPL_DEVICE_TEXT])
{
    memset(text, 0, MPL_DEVICE_TEXT);
    mpl_device.cl.GetDeviceInfo(device, property, MPL_DEVICE_TEXT - 1, text, NULL);
    return text;
}

/* A number within the list counts from 0. Anything else is part of a name, such as 4090. */
static bool take_named(Choice *choice, const char *wanted)
{
    char *rest, name[MPL_DEVICE_TEXT];
    unsigned long number = strtoul(wanted, &rest, 10);
    bool is_number = isdigit((unsigned char)*wanted) && !*rest && strlen(wanted) <= 2;

    for (uint32_t i = 0; i < choice->count; i++)
        if (is_number
                ? i == number
                : strcasestr(text_of(choice->devices[i], CL_DEVICE_NAME, name), wanted) != NULL)
            return (mpl_device.id = choice->devices[i]);
    size_t used = snprintf(choice->problem, sizeof choice->problem,
                           "MPL_DEVICE is '%.100s', but no OpenCL device has that number or name; "
                           "choose from",
                           wanted);
    for (uint32_t i = 0; i < choice->count && used < sizeof choice->problem; i++)
        used += snprintf(choice->problem + used, sizeof choice->problem - used, "\n  %u: %s", i,
                         text_of(choice->devices[i], CL_DEVICE_NAME, name));
    return false;
}

static bool take_one(Choice *choice)
{
    const char *wanted = getenv("MPL_DEVICE");
    char name[MPL_DEVICE_TEXT];

    if (wanted && *wanted)
        return take_named(choice, wanted);
    for (uint32_t i = 0; i < choice->count; i++)
        if (number_of(choice->devices[i], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU)
            return (mpl_device.id = choice->devices[i]);
    mpl_device.id = choice->devices[0];
    fprintf(stderr,
            "%s: note: there is no GPU, so the PEs run on '%s'; MPL_DEVICE=0 hides this note\n",
            program_invocation_short_name, text_of(mpl_device.id, CL_DEVICE_NAME, name));
    return true;
}

/* ---- Opening it ---- */

/* An arena is copied as it grows, so two must fit. */
static bool describe(Choice *choice)
{
    MplDevice *device = &mpl_device;
    char version[MPL_DEVICE_TEXT], driver[MPL_DEVICE_TEXT];
    uint64_t floats = number_of(device->id, CL_DEVICE_SINGLE_FP_CONFIG);
    uint64_t largest_group = number_of(device->id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    uint64_t type = number_of(device->id, CL_DEVICE_TYPE);

    text_of(device->id, CL_DEVICE_NAME, device->name);
    snprintf(device->driver, sizeof device->driver, "%s %s",
             text_of(device->id, CL_DEVICE_VERSION, version),
             text_of(device->id, CL_DRIVER_VERSION, driver));
    device->memory = mpl_min((int64_t)number_of(device->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                             (int64_t)number_of(device->id, CL_DEVICE_GLOBAL_MEM_SIZE) / 2);
    device->has_doubles = number_of(device->id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
    device->has_subnormals = floats & CL_FP_DENORM;
    device->is_oclgrind = strstr(device->name, "Oclgrind");
    /* Oclgrind uses the host's arithmetic, but does not say so. */
    device->divides_exactly = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT || device->is_oclgrind;
    device->is_processor = type & CL_DEVICE_TYPE_CPU && !(type & CL_DEVICE_TYPE_GPU);
    device->group = largest_group >= LARGEST_GROUP ? LARGEST_GROUP : SMALLEST_GROUP;
    return largest_group >= SMALLEST_GROUP ||
           REFUSE(choice,
                  "the device '%s' cannot run %d work-items together; try another MPL_DEVICE",
                  device->name, SMALLEST_GROUP);
}

static bool connect(Choice *choice)
{
    MplDevice *device = &mpl_device;
    int32_t status = 0;

    device->context = device->cl.CreateContext(NULL, 1, &device->id, NULL, NULL, &status);
    if (device->context)
        device->queue = device->cl.CreateCommandQueue(device->context, device->id, 0, &status);
    return device->queue ||
           REFUSE(choice,
                  "cannot open the device '%s' (OpenCL error %d); end what else uses it, or try "
                  "another MPL_DEVICE",
                  device->name, status);
}

static void note_fork(void)
{
    mpl_device.is_inherited = true;
}

/* The program's signals stay its own: the driver's threads take none, and its handlers go. */
static bool open_apart(Choice *choice)
{
    struct sigaction actions[NSIG];
    sigset_t all, mask;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    for (int number = 1; number < SIGSYS; number++)
        sigaction(number, NULL, &actions[number]);
    bool is_open = load(choice) && list_devices(choice) && take_one(choice) && describe(choice) &&
                   connect(choice);
    for (int number = 1; number < SIGSYS; number++)
        sigaction(number, &actions[number], NULL);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (is_open)
        pthread_atfork(NULL, NULL, note_fork);
    return is_open;
}

void mpl_device_open(void)
{
    Choice choice = {0};
    int saved = errno;

    mpl_device_lock();
    bool is_open = mpl_device.queue || open_apart(&choice);
    mpl_device_unlock();
    if (!is_open)
        mpl_fail(NULL, "%s", choice.problem);
    errno = saved;
}
