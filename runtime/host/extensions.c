/* A program with no plural code takes this file alone from the runtime, so it uses no other. */
#include "abi/extensions.h"

#ifdef __x86_64__
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/platform/x86.h>
#include <unistd.h>

static const struct {
    unsigned index;
    const char *name;
} extensions[] = {
#define X(name, feature) {x86_cpu_##name, #name},
    MPL_EXTENSIONS(X)
#undef X
};

/* glibc's x86_cpu_active shifts an int into its sign bit. */
__attribute__((no_sanitize("undefined"))) void mpl_require_extensions(uint64_t needed)
{
    int missing = 0;
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        if (!(needed >> i & 1) || x86_cpu_active(extensions[i].index))
            continue;
        if (missing++ == 0)
            fprintf(stderr, "%s: error: this processor lacks", program_invocation_short_name);
        fprintf(stderr, " %s", extensions[i].name);
    }
    if (!missing)
        return;
    fputs(", which the program was compiled to use; compile it again here, or with -march=x86-64 "
          "for any processor\n",
          stderr);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}
#else
void mpl_require_extensions(uint64_t needed)
{
    (void)needed; /* code for AArch64 keeps to what every such processor has */
}
#endif
