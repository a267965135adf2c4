/* docs/profile.md gives the source of each figure, or the reasoning behind it. */
#include "profile/models.h"

const MplModelInfo mpl_models[MPL_MODEL_COUNT] = {
    [MPL_MP1] = {"mp1", "MasPar MP-1", false},
    [MPL_MP2] = {"mp2", "MasPar MP-2", false},
    [MPL_PARIS] = {"cm2-paris", "CM-2 Paris", true},
    [MPL_CMIS] = {"cm2-cmis", "CM-2 CMIS", true},
    [MPL_MULTIWIRE] = {"cm2-multiwire", "CM-2 multi-wire", true},
};

// clang-format off
#define P(value) {value, MPL_PUBLISHED}
#define D(value) {value, MPL_DERIVED}
#define E(value) {value, MPL_ESTIMATED}
#define CLOCKS(name, ...) {name, "clocks", {__VA_ARGS__}}

const MplFigureRow mpl_figures[MPL_FIGURE_COUNT] = {
    /*                                                             MP-1      MP-2      Paris     CMIS      multi-wire */
    [MPL_PES]             = {"processors", "PEs",                 {P(16384), P(16384), P(65536), P(65536), P(65536)}},
    [MPL_MEGAHERTZ]       = {"clock", "MHz",                      {P(12.5),  P(12.5),  E(7),     E(7),     E(7)}},
    [MPL_PE_BYTES]        = {"memory of a PE", "bytes",           {P(65536), P(65536), P(8192),  P(8192),  P(8192)}},
    [MPL_ACU_STEP]        = CLOCKS("singular operation",           D(1.04),  D(1.04),  E(1),     E(1),     E(1)),
    [MPL_INT_ADD]         = CLOCKS("int add",                      D(8),     E(3),     E(96),    E(32),    E(16)),
    [MPL_INT_MULTIPLY]    = CLOCKS("int multiply",                 E(240),   E(40),    E(1536),  E(32),    E(16)),
    [MPL_INT_DIVIDE]      = CLOCKS("int divide",                   E(450),   E(75),    E(3072),  E(256),   E(128)),
    [MPL_FLOAT_ADD]       = CLOCKS("float add",                    E(125),   E(25),    E(141),   E(32),    E(16)),
    [MPL_FLOAT_MULTIPLY]  = CLOCKS("float multiply",               E(225),   E(40),    E(141),   E(32),    E(16)),
    [MPL_FLOAT_DIVIDE]    = CLOCKS("float divide",                 E(325),   E(75),    E(365),   E(256),   E(128)),
    [MPL_DOUBLE_ADD]      = CLOCKS("double add",                   E(190),   E(45),    E(282),   E(64),    E(32)),
    [MPL_DOUBLE_MULTIPLY] = CLOCKS("double multiply",              E(555),   E(125),   E(282),   E(64),    E(32)),
    [MPL_DOUBLE_DIVIDE]   = CLOCKS("double divide",                E(1000),  E(250),   E(730),   E(512),   E(256)),
    [MPL_MEMORY_WORD]     = CLOCKS("32-bit load or store",         E(75),    E(38),    E(0),     E(64),    E(32)),
    [MPL_LOCAL_WORD]      = CLOCKS("the same in a local array",    E(75),    E(38),    E(0),     E(0),     E(0)),
    [MPL_INDEXED_WORD]    = CLOCKS("the same at a plural address", E(225),   E(114),   E(192),   E(192),   E(96)),
    [MPL_NEW_SET]         = CLOCKS("change of the active set",     E(16),    E(16),    E(32),    E(32),    E(32)),
    [MPL_BUS_WORD]        = CLOCKS("32 bits between ACU and PEs",  E(40),    E(40),    E(70),    E(70),    E(70)),
    [MPL_HOP]             = CLOCKS("32 bits to a neighbour",       D(36),    D(36),    E(875),   E(875),   E(109.375)),
    [MPL_HOP_START]       = CLOCKS("start-up, within that",        E(4),     E(4),     E(0),     E(0),     E(0)),
    [MPL_PIPELINE_STEP]   = CLOCKS("each step of xnetp or xnetc",  E(1),     E(1),     E(0),     E(0),     E(0)),
    [MPL_ROUTE]           = CLOCKS("32 bits by router, 16 rounds", D(630),   D(630),   E(5250),  E(5250),  E(5250)),
    [MPL_ROUTE_START]     = CLOCKS("start-ups, within that",       E(118),   E(118),   E(0),     E(0),     E(0)),
};
// clang-format on
