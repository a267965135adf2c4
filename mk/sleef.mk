# The names of SLEEF's entry points differ between its versions, so the installed header decides.

SLEEF_HAS_PREFIXES = $(call once,SLEEF_HAS_PREFIXES,$(CC) -E -include sleef.h -x c /dev/null | \
    grep -c -m 1 Sleef_finz_)
COMPILER_FLAGS += -DMPLC_SLEEF_HAS_PREFIXES=$(SLEEF_HAS_PREFIXES)
