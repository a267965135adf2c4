// A cluster's port takes one message a round, whichever of its 16 PEs they are for.
// RUN: %profiled %mplc run --profile %s
// RUN: %counts %s
// RUN: %expect 'near(clocks("mp1", "router"), (4096 + 1024 + 16 + 16 + 1) * 630 / 16)' \
// RUN:     'max(router["cells"]) == router["cells"][2 * 16 + 1] == 4096 + 1024 + 16 + 16 + 1' \
// RUN:     'sum(router["cells"]) == 3 * 4096 + 1024 + 256' \
// RUN:     'sum(queueing["cells"]) == queueing["cells"][2 * 16 + 1] == 4080 + 1008'
int main(void)
{
    plural int v = iproc;
    plural int in_one_cluster = (8 + iproc / 4 % 4) * nxproc + 4 + iproc % 4;
    plural int transposed = ixproc * nxproc + iyproc, self = iproc;

    router[in_one_cluster].v = v; //= 1 router i32 rounds=4096 jammed=4080 100%
    if (iproc % 4 == 0)
        v = router[in_one_cluster].v; //= 1 router i32 rounds=1024 jammed=1008 25%

    /* These are spread evenly, and only have to leave their own clusters. */
    v = router[transposed].v; //= 1 router i32 rounds=16 100%
    v = router[self].v;       //= 1 router i32 rounds=16 100%
    if (ixproc % 4 == 0 && iyproc % 4 == 1)
        v = router[transposed].v; //= 1 router i32 rounds=1 6.25%
    return 0;
}
