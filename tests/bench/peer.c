#include "peer.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* One thread pays nothing for OpenMP. */
void job_run(void)
{
    if (omp_get_max_threads() == 1) {
        peer_work();
        return;
    }
#pragma omp parallel
    peer_work();
}

int team_member(void)
{
    return omp_get_thread_num();
}

Range team_share(int count)
{
    long member = omp_get_thread_num(), members = omp_get_num_threads();
    return (Range){(int)(count * member / members), (int)(count * (member + 1) / members)};
}

void team_wait(void)
{
    if (omp_get_num_threads() > 1) {
#pragma omp barrier
    }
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
