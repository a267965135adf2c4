#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void job_run(void)
{
    team_run(peer_work);
}

void *peer_alloc(size_t size)
{
    static size_t blocks;
    size_t stagger = blocks++ % 64 * 17 * 64;
    char *memory =
        mmap(NULL, size + stagger, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
    madvise(memory, size + stagger, MADV_HUGEPAGE);
    return memory + stagger;
}

void *grid_alloc(size_t element_size)
{
    size_t row = grid_pitch(element_size) * element_size;
    return (char *)peer_alloc(row * (array_height + 2) + 64) + row + 64;
}
