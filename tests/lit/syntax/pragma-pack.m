// RUN: %verify %s
#define SIZE(name, bytes) \
    struct name { char c; long l; }; \
    _Static_assert(sizeof(struct name) == bytes, #name)

#pragma pack(push, outer, 4)
#pragma pack(push, inner, 2)
#pragma pack(push, 1)
SIZE(tightest, 9);
#pragma pack(pop, inner)
SIZE(back_to_outer, 12);
#pragma pack(push, outer, 1)
#pragma pack(pop, outer)
SIZE(nearest_of_a_name, 12);
#pragma pack(push, 3) // warning: the alignment must be
#pragma pack(push)
#pragma pack(2)
#pragma pack(pop, absent) // warning: no push of that name
SIZE(one_undone, 12);
#pragma pack(pop, outer)
SIZE(natural, 16);
#pragma pack(pop) // warning: without a push
#pragma pack(WIDE) // warning: the alignment must be
#pragma scalar_storage_order big-endian // warning: ignoring this pragma
