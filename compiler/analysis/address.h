/* What can be told about an address from the way it is computed. */
#ifndef MPLC_ANALYSIS_ADDRESS_H
#define MPLC_ANALYSIS_ADDRESS_H

#include "ir/ir.h"

/* The address is root + from_root. If `object` is known, it is also the object's address plus
   from_object plus some multiple of `stride`. */
typedef struct Address {
    IrValue *root;
    int64_t from_root;
    IrObject *object;
    int64_t from_object, stride;
} Address;

Address address_of(IrValue *value);
bool address_same_root(const Address *a, const Address *b);

/* The bytes that a load or store moves. */
IrType address_access_type(const IrInst *access);

bool address_is_inside_object(const IrInst *access);

/* Whether it is a singular operation that may end the program. */
bool address_may_trap(const IrInst *inst);

int64_t address_gcd(int64_t a, int64_t b);

#endif
