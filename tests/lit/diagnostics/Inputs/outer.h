#include "inner.inc"
