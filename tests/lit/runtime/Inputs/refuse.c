/* Linked with --wrap=pthread_create: a host that has room for $GRANTED more threads. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

int real_create(pthread_t *, const pthread_attr_t *, void *(*)(void *),
                void *) __asm__("__real_pthread_create");
int limited_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) __asm__("__wrap_pthread_create");

int limited_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    static long made;
    const char *granted = getenv("GRANTED");

    if (granted && made++ >= strtol(granted, NULL, 10))
        return EAGAIN;
    return real_create(thread, attributes, run, argument);
}
