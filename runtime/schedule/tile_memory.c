/* Each thread's room for the arrays that a kernel has to itself. A C stack may be too small. */
#include "host/fault.h"
#include "host/numbers.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_key_t room_key;
static _Thread_local void *room;
static _Thread_local int64_t capacity;

static void release(void *own)
{
    free(own);
    room = NULL;
    capacity = 0;
}

static void create_key(void)
{
    pthread_key_create(&room_key, release);
}

void *mpl_tile_memory(int64_t bytes)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    if (bytes > capacity) {
        pthread_once(&once, create_key);
        room = mpl_resize(room, bytes + MPL_GRAIN);
        capacity = bytes;
        pthread_setspecific(room_key, room);
    }
    return (void *)mpl_round_up((intptr_t)room, MPL_GRAIN);
}
