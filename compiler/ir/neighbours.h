/* The coordinates and numbers of other PEs, as each PE can compute them. */
#ifndef MPLC_IR_NEIGHBOURS_H
#define MPLC_IR_NEIGHBOURS_H

#include "ir/build.h"

/* The number of the PE in a column and a row that both exist. */
IrValue *ir_pe_at(IrBuilder *builder, IrValue *column, IrValue *row);

/* The column and the row of the PE that `remote` names, by its number or by xnet distances. */
IrValue *ir_column_of(IrBuilder *builder, IrRemote remote);
IrValue *ir_row_of(IrBuilder *builder, IrRemote remote);

/* The number of the PE that an xnet step leads to, from the one that `from` names. */
IrValue *ir_neighbour(IrBuilder *builder, IrRemote from, IrRemote step);

#endif
