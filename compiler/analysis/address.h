/* What can be told about an address from the way it is computed. */
#ifndef MPLC_ANALYSIS_ADDRESS_H
#define MPLC_ANALYSIS_ADDRESS_H

#include "ir/kernel.h"

IrAddress address_of(IrValue *value);
bool address_same_root(const IrAddress *a, const IrAddress *b);

/* The bytes that a load or store moves. */
IrType address_access_type(const IrInst *access);

int64_t address_gcd(int64_t a, int64_t b);

/* Whether it is that of `table[iproc]`, for elements of that size. */
bool address_is_by_pe(const IrValue *address, int64_t size);

#endif
